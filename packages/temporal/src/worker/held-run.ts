import { type Action, type Agent, AgentError, cutText, drive, type RunHandle, type Session } from '@x/agent-base';
import { serial } from '@x/agent-base/kit';
import type { EventChannel } from '../events/channel.js';
import { Publisher } from '../events/publisher.js';
import type { Ending, Job } from '../protocol.js';
import { readInput } from '../stored-input.js';

/** How many heartbeat timeouts a worker waits for the next activity, before it releases the run. */
const IDLE_TIMEOUTS = 3;
const MAX_MESSAGE = 1000;

/** The next action, or how the run ended, or nothing if this worker has released the run. */
export type StepResult = Action['type'] | Ending | undefined;

/**
 * A run whose lease this worker holds. The handle stays open from one activity to the next, so that middleware and
 * children see one unbroken run, as they do in process.
 */
export class HeldRun {
  readonly #agent: Agent;
  readonly #job: Job;
  readonly #events: Publisher | undefined;
  readonly #onClose: () => void;
  readonly #controller = new AbortController();
  readonly #serial = serial();
  #handle: RunHandle | undefined;
  #last: StepResult;
  #idle: NodeJS.Timeout | undefined;
  #isReleased = false;

  constructor(agent: Agent, job: Job, channel: EventChannel | undefined, onClose: () => void) {
    this.#agent = agent;
    this.#job = job;
    this.#events = channel && new Publisher(channel, job);
    this.#onClose = onClose;
  }

  /** Waits for the lease, then begins or resumes the run. */
  begin(): Promise<StepResult> {
    return this.#attempt(async () => {
      const { session: id, input, owner, begun } = this.#job;
      // Under the run's key, a retried activity joins the run and does not record the input again.
      const key = begun ? undefined : (this.#job.key ?? input);
      const { signal } = this.#controller;
      const handle = await this.#agent.open({ session: id, key, owner, signal, onEvent: this.#events?.send });
      this.#handle = handle;
      const { session } = handle.scope;
      const { end } = session.findRun(key) ?? {};
      if ((begun || key) && end && isAtRest(session, handle.plan())) return this.#ending(end.error, key);
      const isNew = input && !begun && !session.findRun(key);
      await handle.begin(isNew ? await readInput(this.#agent.store, input) : undefined);
      return end && key && end.outcome !== 'paused' ? { key } : handle.plan().type;
    });
  }

  /** Performs what is due, up to the next request to the model. */
  step(): Promise<StepResult> {
    return this.#attempt(async () => {
      const handle = this.#handle;
      if (!handle || this.#isReleased) return typeof this.#last === 'object' ? this.#last : undefined;
      return drive<Action, StepResult>({
        plan: handle.plan,
        perform: async (action) => {
          if (await handle.perform(action)) return this.#ending();
          return handle.plan().type === 'model' && !this.#isReleased ? 'model' : undefined;
        },
      });
    });
  }

  /** Lets the requests and calls in flight finish, then leaves the run to another worker. */
  async release(): Promise<void> {
    const isOpening = !this.#handle && !this.#isReleased;
    if (isOpening) this.#controller.abort(new AgentError('released', 'This worker has left the run to another.'));
    this.#isReleased = true;
    // If the store is away, the lease runs out instead.
    await Promise.allSettled([this.#handle?.release(), this.step()]);
  }

  /** Runs one piece of work at a time, and keeps the lease only if the work gives a next action. */
  #attempt(work: () => Promise<StepResult>): Promise<StepResult> {
    return this.#serial(async () => {
      clearTimeout(this.#idle);
      let result: StepResult;
      try {
        result = await work().catch((thrown) => {
          // After these, the run goes on elsewhere.
          if (!(thrown instanceof AgentError) || ['store', 'lease_lost', 'newer_format'].includes(thrown.code))
            throw thrown;
          return thrown.code === 'released' ? undefined : this.#ending(thrown);
        });
        return result;
      } finally {
        this.#last = result;
        if (typeof result !== 'string') await this.#close();
        else this.#idle = setTimeout(() => this.release(), IDLE_TIMEOUTS * this.#job.heartbeatTimeoutMs).unref();
      }
    });
  }

  #ending(error?: AgentError, key?: string): Ending {
    const run = this.#handle?.scope.session.findRun(key);
    if (!error) return { key: run?.key };
    const { code, retryable, retryAfterMs, status } = error;
    const message = run?.end?.error?.message === error.message ? undefined : cutText(error.message, MAX_MESSAGE);
    return { key: run?.key, error: { code, retryable, retryAfterMs, status, message } };
  }

  async #close(): Promise<void> {
    const handle = this.#handle;
    this.#handle = undefined;
    await this.#events?.close();
    await (this.#isReleased ? handle?.release() : handle?.close());
    this.#onClose();
  }
}

function isAtRest({ status }: Session, { type }: Action): boolean {
  if (status === 'completed') return type === 'complete';
  return status === 'paused' ? type === 'pause' : status !== 'running';
}
