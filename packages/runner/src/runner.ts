import type { Agent, AgentEvent, Entry, Input, LoggedEvent, RunResult } from '@x/agent-base';

/** Which run to begin. */
export interface StartOptions {
  readonly session: string;
  /** Names the run within its session, such as a request's id. One key begins one run, and a repeat joins it. */
  readonly key?: string | undefined;
  /** Whose session this is. It is set once, and another owner is refused with `wrong_owner`. */
  readonly owner?: string | undefined;
  /** If it has aborted already, nothing begins. */
  readonly signal?: AbortSignal | undefined;
  /** Only for an `onDemand` runner. Any other gets the context from the agent's `context` function. */
  readonly context?: unknown;
}

/** Options of `run` and `stream`. Aborting `signal` cancels the run. */
export interface RunnerRunOptions extends StartOptions {
  readonly onEvent?: ((event: AgentEvent) => void) | undefined;
}

/** Options of `join`. Aborting `signal` ends only the wait. */
export type JoinOptions = Pick<RunnerRunOptions, 'key' | 'signal' | 'onEvent'>;

/** Options of `subscribe`. */
export interface SubscribeOptions {
  /** The `position` of the last event received, or a number of log entries to skip. Default: from the beginning. */
  readonly after?: string | number | undefined;
  /** Ends the subscription, with no error. */
  readonly signal?: AbortSignal | undefined;
  /** Gives every log entry: on the event that it causes, or else on an event of the type `entry`. */
  readonly entries?: boolean | undefined;
}

/** An event of a subscription. */
export type SessionEvent = (LoggedEvent | (AgentEvent & { readonly key?: string }) | { readonly type: 'entry' }) & {
  readonly session: string;
  /** Set when a child sent it. */
  readonly path?: string;
  /** Pass it as `after` to go on from here, in any process. It is short, and fit for a header or a URL. */
  readonly position: string;
  /** With the option `entries`, the log entry that the event stands for, and its index in the log. */
  readonly entry?: Entry;
  readonly index?: number;
};

/** A run that begins at set times. */
export interface Schedule {
  /** Five fields, or six with the seconds first. */
  readonly cron: string;
  /** An IANA name, such as `Europe/Paris`. Default `UTC`. */
  readonly timezone?: string | undefined;
  readonly input: Input;
  readonly owner?: string | undefined;
  /** The session in which every firing is queued. Default: a new one each time. */
  readonly session?: string | undefined;
}

/** An agent whose runs take place in whichever process is working, and outlive the process that asked for them. */
export interface Runner<Output = unknown> extends Pick<Agent, 'steer' | 'followUp' | 'send' | 'session' | 'store'> {
  /**
   * Resolves once the run is stored. It begins when the session's earlier runs have ended or paused.
   * With no input and no key, it tries a failed or cancelled run again.
   */
  start(input: Input | undefined, options: StartOptions): Promise<void>;
  /** `start`, and then as `agent.run`: the result when the run completes or pauses, or its error. */
  run(input: Input | undefined, options: RunnerRunOptions): Promise<RunResult<Output>>;
  /** As `agent.stream`: leaving it early cancels the run. */
  stream(input: Input | undefined, options: RunnerRunOptions): AsyncIterableIterator<AgentEvent>;
  /** Waits until a run has ended or paused: the one with the `key`, or else the last that was started. */
  join(session: string, options?: JoinOptions): Promise<RunResult<Output>>;
  /** Records an answer. A worker carries the paused run on. */
  answer(
    session: string,
    id: string,
    answer: Parameters<Agent['answer']>[2],
    options?: Pick<StartOptions, 'context'>,
  ): Promise<void>;
  /** Cancels a session's run, its queued runs and its waits, or with a `key`, that run alone. */
  cancel(session: string, options?: Pick<StartOptions, 'key'>): Promise<void>;
  /** A session's events, past and then live, through all its runs. It ends when it is left, aborted or stopped. */
  subscribe(session: string, options?: SubscribeOptions): AsyncIterableIterator<SessionEvent>;
  /** Stores a schedule, in place of any of that name. Each firing begins one run, however many processes work. */
  schedule(name: string, schedule: Schedule): Promise<void>;
  /** Removes a schedule, if there is one. Runs that it began go on. */
  unschedule(name: string): Promise<void>;
  /** Drives runs in this process, and resolves after `stop`. Without it, the process is only a client. */
  work(): Promise<void>;
  /** Lets the requests and calls in flight finish, leaves their runs to other processes, and ends subscriptions. */
  stop(): Promise<void>;
}
