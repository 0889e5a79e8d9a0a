import { abortError, onAbort } from '../abort.js';
import type { AgentError } from '../error.js';
import { backoffMs } from '../kit/retry.js';
import { nextPace, type Pace, type Round, takenIn } from './pace.js';

interface Waiter {
  readonly retries: number;
  admit(round: Round): void;
  reject(error: AgentError): void;
}

// A burst starts this wide and doubles at each step, so that a limit shows before every request has hit it.
const FIRST_WIDTH = 32;
const WIDEN_MS = 200;
// A step takes several turns of the event loop, so that a busy process reads its replies first.
const WIDEN_TICKS = 4;
// A tick this late, with replies coming in, shows a process that could not use more requests. It counts for less.
const LATE_MS = 5;
const LATE_WEIGHT = 1 / 16;
// Vendors count by the minute, so a server that took a request this recently is expected to take more.
const RECENT_MS = 65_000;
const FIRST_ROUND_MS = 10_000;
const JITTER = 0.05;

/**
 * Makes the calls that share a provider back off together. A rate limit pauses them all. They then leave a queue at the
 * rate that the server has shown, which grows until the server refuses again or the queue is empty.
 */
export class Limiter {
  #queue = new Set<Waiter>();
  #inFlight = 0;
  #width = FIRST_WIDTH;
  #ticks = 0;
  #tickedAt = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #round: Round = { start: performance.now(), sent: 0, refused: 0 };
  #pause: { readonly at: number; until: number; readonly error: AgentError } | undefined;
  #pace: Pace | undefined;
  #nextAt = 0;
  #acceptedAt = -Infinity;
  /** Pauses in a row with nothing taken between them. */
  #dryPauses = 0;

  /** Whether calls are queueing for a server that does take some, so that a refusal is no one call's own fault. */
  get isContended(): boolean {
    return this.#queue.size > 0 && performance.now() - this.#acceptedAt < RECENT_MS;
  }

  /** Waits for a turn to send, if need be. Every turn ends with `leave`. */
  enter(retries: number, signal: AbortSignal | undefined): Round | Promise<Round> {
    const now = performance.now();
    if (this.#queue.size === 0 && now >= (this.#pause?.until ?? 0)) {
      // Nobody waits, so the calls are within the limit by themselves.
      if (this.#pause || this.#pace || now - this.#round.start > FIRST_ROUND_MS) this.#reset(now);
      if (this.#inFlight < this.#width) return this.enterNow();
    }
    return new Promise((resolve, reject) => {
      const waiter: Waiter = {
        retries,
        admit: (round) => resolve(leaveQueue(round)),
        reject: (error) => reject(leaveQueue(error)),
      };
      let unsubscribe: (() => void) | undefined;
      const leaveQueue = <T>(outcome: T): T => {
        unsubscribe?.();
        this.#queue.delete(waiter);
        // No timer may outlive the last waiter, or it would hold the process open.
        if (this.#queue.size === 0) this.#wakeIn(undefined);
        return outcome;
      };
      this.#queue.add(waiter);
      if (signal) unsubscribe = onAbort(signal, () => waiter.reject(abortError(signal)));
      if (!this.#timer) this.#drain();
    });
  }

  /** Takes a turn without waiting, for a call that has another model to go to. */
  enterNow(): Round {
    this.#inFlight++;
    this.#round.sent++;
    return this.#round;
  }

  /** Ends a turn: with a reply, with the rate limit that refused it, or with any other failure. */
  leave(round: Round, outcome: 'accepted' | 'failed' | AgentError): void {
    this.#inFlight--;
    if (typeof outcome === 'object') this.#refuse(round, outcome);
    else if (outcome === 'accepted') this.#accept(performance.now());
    if (this.#queue.size > 0 && !this.#pause && !this.#pace) this.#fillWidth();
  }

  /**
   * Fails the waiting calls whose retries the server has used up by taking nothing, and says whether there were any.
   * One request at a time tries for all, so a closed server fails many calls as soon as it would fail one.
   */
  failHopeless(): boolean {
    if (!this.#pause || this.isContended) return false;
    const { error } = this.#pause;
    const hopeless = [...this.#queue].filter(({ retries }) => this.#dryPauses > Math.max(1, retries));
    for (const waiter of hopeless) waiter.reject(error);
    return hopeless.length > 0;
  }

  #accept(at: number): void {
    this.#acceptedAt = Math.max(this.#acceptedAt, at);
    this.#dryPauses = 0;
  }

  #refuse(round: Round, error: AgentError): void {
    const now = performance.now();
    const asked = (error.retryAfterMs ?? 0) * (1 + Math.random() * JITTER);
    round.refused++;
    if (this.#pause) this.#pause.until = Math.max(this.#pause.until, now + asked);
    else {
      // One request probes for a whole queue, so that can be done more often.
      const mostMs = this.isContended ? Math.max(1000, (now - this.#acceptedAt) / 6) : undefined;
      // A wait of zero would only bring the next refusal sooner.
      const firstMs = asked > 0 ? 50 : this.#pace && this.isContended ? 200 : 500;
      const floor = backoffMs(this.#dryPauses++, firstMs, mostMs);
      this.#pause = { at: now, until: now + Math.max(asked, floor), error };
    }
  }

  #reset(now: number): void {
    if (this.#pause || this.#pace) this.#width = Math.max(FIRST_WIDTH, this.#inFlight);
    this.#pause = this.#pace = undefined;
    this.#dryPauses = 0;
    this.#round = { start: now, sent: 0, refused: 0 };
  }

  /** Admits every waiter whose turn has come, and sets the timer for the next. */
  #drain(): void {
    const now = performance.now();
    if (this.#pause && now >= this.#pause.until) this.#resume(now, this.#pause);
    const pace = this.#pause ? undefined : this.#pace;
    if (pace) {
      // A late timer is made up for, but not with a burst.
      this.#nextAt = Math.max(this.#nextAt, now - 50);
      for (const waiter of this.#queue) {
        if (this.#nextAt > now) break;
        if (this.#round.sent + 1 >= pace.burst) this.#nextAt += 1 / pace.rateAt(now - this.#round.start);
        waiter.admit(this.enterNow());
      }
    } else if (!this.#pause) {
      this.#widen(now);
      this.#fillWidth();
    }
    const wakeAt = this.#pause?.until ?? (pace ? this.#nextAt : now + WIDEN_MS / WIDEN_TICKS);
    this.#wakeIn(this.#queue.size > 0 ? wakeAt - now : undefined);
  }

  #widen(now: number): void {
    const isBusy = now - this.#tickedAt > WIDEN_MS / WIDEN_TICKS + LATE_MS && this.#acceptedAt > this.#tickedAt;
    this.#tickedAt = now;
    this.#ticks += isBusy ? LATE_WEIGHT : 1;
    if (this.#ticks < WIDEN_TICKS) return;
    this.#ticks = 0;
    this.#width *= 2;
  }

  #fillWidth(): void {
    for (const waiter of this.#queue) {
      if (this.#inFlight >= this.#width) break;
      waiter.admit(this.enterNow());
    }
  }

  #wakeIn(ms: number | undefined): void {
    clearTimeout(this.#timer);
    this.#timer = ms === undefined ? undefined : setTimeout(() => this.#drain(), Math.ceil(ms));
  }

  /** Ends a pause, and sets the next round's rate by what the server took. */
  #resume(now: number, { at, error }: { at: number; error: AgentError }): void {
    if (takenIn(this.#round) > 0) this.#accept(at);
    this.#pace = nextPace(this.#pace, this.#round, { from: at, to: now, wasNamed: Boolean(error.retryAfterMs) });
    this.#nextAt = now;
    this.#pause = undefined;
    this.#round = { start: now, sent: 0, refused: 0 };
  }
}
