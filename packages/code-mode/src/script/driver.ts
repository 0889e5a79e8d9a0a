import { setImmediate as nextTurn } from 'node:timers/promises';
import { AgentError, abortable, messageOf, sleep, type ToolContext, textOf } from '@x/agent-base';
import { startTimer } from '@x/agent-base/kit';
import type { CallRequest, Ending, Input, Settle, Start, Turn } from '../sandbox/protocol.js';
import { type Journal, Sandbox } from '../sandbox/sandbox.js';
import { type CallQueue, type EndedCall, isUnknown } from './call-queue.js';
import { type Timer, Timers } from './timers.js';

/** A sleeping script holds its process, so long waits belong in a tool that asks. */
const MAX_SLEEP_MS = 5 * 60_000;
/** The log cuts a result to just under 10 million characters, and a script must not take that for the whole. */
const MAX_RESULT = 9_999_000;

/** How one entry into a script ended. */
export type Outcome =
  | { readonly type: 'ended'; readonly ending: Ending }
  | { readonly type: 'unknown'; readonly call: EndedCall }
  | { readonly type: 'diverged' }
  | { readonly type: 'waits' };

const OVERSLEPT: Outcome = {
  type: 'ended',
  ending: {
    ok: false,
    text: `The script would sleep for more than ${MAX_SLEEP_MS / 1000} s in all. Return, and check again later.`,
  },
};

/**
 * Runs a script from the top, and feeds it results and timers one at a time. Their order and the script's clock follow
 * from the positions and times in the log, so a replay sees what the first entry saw.
 */
export class Driver {
  readonly logs: string[] = [];
  readonly #context: ToolContext;
  readonly #calls: CallQueue;
  readonly #timers = new Timers();
  /** What each denied call was told, by its tool and arguments. A retry loop must not put it to a person again. */
  readonly #denials = new Map<string, string>();
  readonly #refusals: Settle[] = [];
  #now = 0;
  /** Where the log has the last result that the script was given. */
  #position = -1;
  #sleptMs = 0;
  /** When the last timer that was fired early is really due. */
  #notBefore = 0;

  constructor(context: ToolContext, calls: CallQueue) {
    this.#context = context;
    this.#calls = calls;
  }

  async run(start: Start, journal: Journal): Promise<Outcome> {
    const sandbox = new Sandbox(start, journal);
    this.#now = start.now;
    try {
      let next: Input | Outcome = start;
      while (next.type === 'start' || next.type === 'settle' || next.type === 'finish') {
        next = await this.#afterTurn(await abortable(sandbox.send(next), this.#context.signal));
      }
      return next;
    } catch (error) {
      if (this.#context.signal.aborted || this.#calls.failure) throw error;
      if (error instanceof AgentError && error.code === 'diverged') return { type: 'diverged' };
      return { type: 'ended', ending: { ok: false, text: messageOf(error) } };
    } finally {
      sandbox.close();
    }
  }

  async #afterTurn(turn: Turn): Promise<Input | Outcome> {
    for (const line of turn.logs) this.logs.push(line);
    for (const call of turn.calls) this.#request(call);
    if (turn.ending) return { type: 'ended', ending: turn.ending };
    this.#timers.add(turn.timers.map(({ id, ms }) => ({ id, dueAt: this.#now + ms })));
    for (const id of turn.cleared) this.#timers.clear(id);
    if (this.#calls.unstarted > 0) {
      if (this.#sleptMs > MAX_SLEEP_MS) return OVERSLEPT;
      if (this.#notBefore > Date.now()) await sleep(this.#notBefore - Date.now(), this.#context.signal);
    }
    this.#calls.start();
    const refusal = this.#refusals.shift();
    if (refusal) return refusal;
    return turn.hasReturned && this.#calls.isEmpty ? this.#afterReturn() : this.#nextEvent();
  }

  /**
   * A timer that is left may be the loser of a race, or lead to more calls. So it fires at once, and only a call that
   * follows it waits for its time.
   */
  #afterReturn(): Input {
    const timer = this.#timers.next;
    if (!timer) return { type: 'finish' };
    this.#notBefore = timer.dueAt;
    return this.#fire(timer);
  }

  #request(call: CallRequest): void {
    const text = this.#denials.size > 0 ? this.#denials.get(call.tool + call.args) : undefined;
    if (text === undefined) this.#calls.add(call);
    else this.#refusals.push({ type: 'settle', now: this.#now, id: call.id, status: 'denied', text });
  }

  async #nextEvent(): Promise<Input | Outcome> {
    const calls = this.#calls;
    const timer = calls.holdsTimers ? undefined : this.#timers.next;
    if (timer && this.#sleptMs + this.#sleepFor(timer) > MAX_SLEEP_MS) return OVERSLEPT;
    let isTimerDue = false;
    for (;;) {
      // Results that are in the log reach the queue within this turn of the event loop, in any order.
      if (calls.inFlight > 0 && (calls.next || timer)) await nextTurn();
      if (calls.failure) throw calls.failure.error;
      const call = calls.next;
      if (call) return timer && timer.dueAt <= call.result.at ? this.#fire(timer) : this.#deliver(call);
      if (timer && isTimerDue) return this.#fire(timer);
      if (calls.inFlight === 0 && calls.waits) return { type: 'waits' };
      if (calls.inFlight === 0 && !timer) return { type: 'finish' };
      if (timer) isTimerDue = await this.#wait(timer);
      else await abortable(calls.changed(), this.#context.signal);
    }
  }

  /** Waits for a call or the timer. Resolves to whether every result still to come will be later than the timer. */
  async #wait(timer: Timer): Promise<boolean> {
    const { signal, commit } = this.#context;
    if (Date.now() >= timer.dueAt) {
      // An earlier result may be on its way into the log.
      if (this.#calls.inFlight > 0) await commit();
      return true;
    }
    let stop: (() => void) | undefined;
    const woken = new Promise<void>((resolve) => {
      this.#calls.changed().then(resolve);
      stop = startTimer(timer.dueAt - Date.now(), resolve);
    });
    await abortable(woken, signal).finally(stop);
    return false;
  }

  #sleepFor({ dueAt }: Timer): number {
    return this.#calls.isEmpty ? Math.max(0, dueAt - this.#now) : 0;
  }

  #fire(timer: Timer): Settle {
    this.#sleptMs += this.#sleepFor(timer);
    this.#timers.clear(timer.id);
    this.#now = Math.max(this.#now, timer.dueAt);
    return { type: 'settle', now: this.#now, id: timer.id, status: 'ok', text: '' };
  }

  #deliver(call: EndedCall): Settle | Outcome {
    const { status, value, content, at, position } = call.result;
    // A lower `concurrency`, or a tool that has become serial, keeps a replay from the order of the first run.
    if (position < this.#position) return { type: 'diverged' };
    this.#position = position;
    // The script must not hear of it, or a retry loop would repeat the effect.
    if (isUnknown(call)) return { type: 'unknown', call };
    if (typeof value === 'string' && value.length > MAX_RESULT) {
      const text = `The result of ${call.tool} is too large for a script. Ask the tool for less data.`;
      return { type: 'ended', ending: { ok: false, text } };
    }
    if (this.#calls.holdsTimers) this.#timers.delay(Math.max(0, at - this.#now));
    this.#calls.shift();
    this.#now = Math.max(this.#now, at);
    const text = status === 'ok' ? (JSON.stringify(value) ?? '') : textOf(content).replace(/^Error: /, '');
    if (status === 'denied') this.#denials.set(call.tool + call.args, text);
    return { type: 'settle', now: this.#now, id: call.id, status, text };
  }
}
