import { type Action, type Agent, AgentError, drive, openSession, type RunHandle, type Session } from '@x/agent-base';
import { serial } from '@x/agent-base/kit';
import type { Publisher } from '@x/runner/driver';
import type { Job } from '../protocol.js';

/** How many heartbeat timeouts a worker waits for the next activity, before it releases the run. */
const IDLE_TIMEOUTS = 3;

/** The run's next action, or why this worker no longer holds it. */
export type StepResult = Action['type'] | 'ended' | 'released';

/**
 * A run whose lease this worker holds. The handle stays open from one activity to the next, so that middleware and
 * children see one unbroken run, as they do in process.
 */
export class HeldRun {
  readonly #agent: Agent<never>;
  readonly #job: Job;
  readonly #events: Publisher;
  readonly #onClose: () => void;
  readonly #opening = new AbortController();
  readonly #serial = serial();
  #handle: RunHandle | undefined;
  #idle: NodeJS.Timeout | undefined;
  #isReleased = false;
  /** The length of the log before this worker wrote to it. */
  #from = 0;

  constructor(agent: Agent<never>, job: Job, events: Publisher, onClose: () => void) {
    this.#agent = agent;
    this.#job = job;
    this.#events = events;
    this.#onClose = onClose;
  }

  /** Waits for the session's lease, then begins or resumes the run that is due. */
  begin(log: Session): Promise<StepResult> {
    this.#from = log.length;
    return this.#attempt(async () => {
      // `due` compares names, and would refuse a named agent the runs that were begun before it had a name.
      const due = log.agent !== undefined || this.#agent.name === undefined;
      const options = { session: log.id, agent: log.agent, due, signal: this.#opening.signal };
      this.#handle = await this.#agent.open({ ...options, onEvent: this.#events.send });
      this.#events.log = this.#handle.scope.session;
      await this.#handle.begin();
      return this.#handle.plan().type;
    });
  }

  /** Performs what is due, up to the next request to the model. */
  step(): Promise<StepResult> {
    return this.#attempt(async () => {
      const handle = this.#handle;
      if (!handle || this.#isReleased) return 'released';
      return drive<Action, StepResult>({
        plan: handle.plan,
        perform: async (action) => {
          if (await handle.perform(action)) return 'ended';
          if (handle.plan().type === 'model') return this.#isReleased ? 'released' : 'model';
        },
      });
    });
  }

  /** Lets the requests and calls in flight finish, then leaves the run to another worker. */
  async release(): Promise<void> {
    const isOpening = !this.#handle && !this.#isReleased;
    if (isOpening) this.#opening.abort(new AgentError('released', 'This worker has left the run to another.'));
    this.#isReleased = true;
    // If the store is away, the lease runs out instead.
    await Promise.allSettled([this.#handle?.release(), this.step()]);
  }

  /** Runs one piece of work at a time, and keeps the lease only if the work gives a next action. */
  #attempt(work: () => Promise<StepResult>): Promise<StepResult> {
    return this.#serial(async () => {
      clearTimeout(this.#idle);
      let result: StepResult = 'released';
      try {
        result = await work().catch((thrown) => this.#resultOf(thrown));
        return result;
      } finally {
        if (result === 'ended' || result === 'released') await this.#close();
        else this.#idle = setTimeout(() => this.release(), IDLE_TIMEOUTS * this.#job.heartbeatTimeoutMs).unref();
      }
    });
  }

  /** A failure that the log does not record is thrown, so that Temporal tries the run again after a delay. */
  async #resultOf(thrown: AgentError): Promise<StepResult> {
    if (thrown.code === 'released') return 'released';
    if (thrown.code === 'not_due') return 'ended';
    const log = await openSession(this.#agent.store, this.#job.session, { from: this.#from });
    if (log.slice(this.#from).some(({ type }) => type === 'stop' || type === 'dropped')) return 'ended';
    throw thrown;
  }

  async #close(): Promise<void> {
    const handle = this.#handle;
    this.#handle = undefined;
    await (this.#isReleased ? handle?.release() : handle?.close());
    await this.#events.close();
    this.#onClose();
  }
}
