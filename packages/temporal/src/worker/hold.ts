import {
  type Action,
  type Agent,
  AgentError,
  type AgentEvent,
  drive,
  onAbort,
  type RunHandle,
  type RunResult,
  type Session,
} from '@x/agent-base';
import type { EventChannel } from '../events/channel.js';
import { Publisher } from '../events/publisher.js';
import { deliver, wasDelivered } from '../parcel.js';
import type { Ending, Job } from '../protocol.js';
import { CallsInHand } from './calls-in-hand.js';
import { endingOf, failureOf } from './ending.js';

/** How many heartbeat timeouts a worker waits for the next activity, before it lets another have the run. */
const IDLE_TIMEOUTS = 3;

/** The next action, or how the run ended, or nothing if this worker has let the run go. */
export type Standing = Action['type'] | Ending | undefined;

/**
 * A worker's hold on one run. It lasts from one activity to the next, with the lease, so that middleware and children
 * see one unbroken run, as they do in process.
 */
export class Hold {
  readonly #agent: Agent;
  readonly #job: Job;
  readonly #events: Publisher | undefined;
  readonly #onClose: () => void;
  readonly #controller = new AbortController();
  readonly #calls = new CallsInHand();
  #handle: RunHandle | undefined;
  #ending: Ending | undefined;
  #tail: Promise<unknown> = Promise.resolve();
  #idle: NodeJS.Timeout | undefined;
  #isLeaving = false;

  constructor(agent: Agent, job: Job, channel: EventChannel | undefined, onClose: () => void) {
    this.#agent = agent;
    this.#job = job;
    this.#events = channel && new Publisher(channel, job);
    this.#onClose = onClose;
  }

  /** Waits for the lease, unless `signal` aborts, then begins the run or takes it up again. */
  take(signal: AbortSignal): Promise<Standing> {
    return this.#inTurn(async () => {
      const handle = await this.#open(signal);
      const { input, begun } = this.#job;
      const { session } = handle.scope;
      if (input && !begun && !wasDelivered(session, input)) await deliver(handle, this.#agent.store, input);
      else if ((input || begun) && isAtRest(session, handle.plan())) return endingOf(session);
      else await handle.begin();
      return handle.plan().type;
    });
  }

  /** Performs what is due, up to the next request to the model. */
  step(): Promise<Standing> {
    return this.#inTurn(async () => {
      const handle = this.#handle;
      if (!handle || this.#isLeaving) return this.#ending;
      const isDone = () => this.#isLeaving || handle.plan().type === 'model';
      const result = await drive<Action, RunResult | null>({
        plan: handle.plan,
        perform: async (action) => (await handle.perform(action)) ?? (isDone() ? null : undefined),
      });
      if (result) return endingOf(handle.scope.session);
      return this.#isLeaving ? undefined : handle.plan().type;
    });
  }

  /** Cancels the run that this holds. */
  cancel(): Promise<Standing> {
    this.#controller.abort();
    return this.step();
  }

  /** Records the cancellation of a run that no worker holds. */
  cancelUnheld(signal: AbortSignal): Promise<Standing> {
    return this.#inTurn(async () => {
      const handle = await this.#open(signal);
      const { input, begun } = this.#job;
      const { session } = handle.scope;
      const hasBegun = begun || (input !== undefined && wasDelivered(session, input));
      if (hasBegun && isAtRest(session, handle.plan())) return endingOf(session);
      if (hasBegun || (!input && session.status === 'running')) {
        this.#controller.abort();
        await handle.perform(handle.plan());
      }
      throw new AgentError('cancelled', 'The run was cancelled.');
    });
  }

  /** Lets the action in hand finish, so that no call is cut short, then leaves the run to another worker. */
  async leave(): Promise<void> {
    this.#isLeaving = true;
    // A lease that cannot be given up in good order runs out.
    await this.#inTurn(async () => undefined).catch(() => {});
  }

  async #open(signal: AbortSignal): Promise<RunHandle> {
    const unsubscribe = onAbort(signal, () => this.#controller.abort(handedOver()));
    const onEvent = (event: AgentEvent): void => {
      this.#calls.hear(event);
      this.#events?.send(event);
    };
    const options = { session: this.#job.session, signal: this.#controller.signal, onEvent };
    this.#handle = await this.#agent.open(options).finally(unsubscribe);
    return this.#handle;
  }

  #inTurn(work: () => Promise<Standing>): Promise<Standing> {
    const turn = this.#tail.then(() => this.#attempt(work));
    this.#tail = turn.catch(() => {});
    return turn;
  }

  /** Keeps the run only if the work gives a next action. */
  async #attempt(work: () => Promise<Standing>): Promise<Standing> {
    clearTimeout(this.#idle);
    let standing: Standing;
    try {
      standing = await work().catch((thrown) => failureOf(thrown, this.#handle?.scope.session));
      if (standing === undefined) await this.#handOver();
      if (typeof standing === 'object') this.#ending = standing;
      return standing;
    } finally {
      if (typeof standing !== 'string') await this.#close();
      else this.#idle = setTimeout(() => this.leave(), IDLE_TIMEOUTS * this.#job.heartbeatTimeoutMs).unref();
    }
  }

  /** The kernel records nothing for a lost lease, but it stops children and tells middleware. */
  async #handOver(): Promise<void> {
    const handle = this.#handle;
    if (!handle) return;
    try {
      await handle.scope.commit();
      await this.#calls.ended(handle.scope.signal);
    } finally {
      this.#events?.stop();
      this.#controller.abort(handedOver());
      await handle.perform(handle.plan()).catch(() => {});
    }
  }

  async #close(): Promise<void> {
    const handle = this.#handle;
    this.#handle = undefined;
    await this.#events?.close();
    await handle?.close();
    this.#onClose();
  }
}

function handedOver(): AgentError {
  return new AgentError('lease_lost', 'This worker has left the run to another.');
}

function isAtRest({ status }: Session, { type }: Action): boolean {
  if (status === 'completed') return type === 'complete';
  return status === 'paused' ? type === 'pause' : status !== 'running' && status !== 'new';
}
