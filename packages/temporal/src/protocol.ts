// What passes through Temporal, and so stays in its history: ids, times and codes, but no content.
import type { Action } from '@x/agent-base';

export const PROTOCOL_VERSION = 2;
export const WORKFLOW = 'agentRun';
export const SCHEDULE_WORKFLOW = 'agentSchedule';
/** Tells a workflow that its session's log has changed. */
export const WAKE = 'wake';

/** What all workflows of one client have in common. */
export interface Settings {
  readonly v: number;
  readonly heartbeatTimeoutMs: number;
  /** The name that the client records on its runs. Format 1 had none. */
  readonly agent?: string;
}

/** The work of one session. */
export interface Job extends Settings {
  readonly session: string;
  /** Set once a worker has read the session. */
  readonly begun?: boolean;
  /** In format 1, the id under which the run's input waits in the store. Without one, the run resumes. */
  readonly input?: string;
}

/** One firing of a schedule. */
export interface Firing extends Settings {
  readonly schedule: string;
}

/** What to do next, and the task queue of the worker that holds the run. */
export interface Planned {
  readonly action: Action['type'];
  readonly queue: string;
}

/** The state of a session in which no run is being driven. */
export interface Ending {
  /** Why the last run failed. `message` is set only where the log has no record of the failure. */
  readonly error?: { readonly code: string; readonly message?: string };
  /** How long until the session has work again, if it will with no further call. */
  readonly dueInMs?: number;
}

/** With neither field, the worker no longer holds the run. */
export interface Report {
  readonly next?: Planned;
  readonly ending?: Ending;
}

export interface Activities {
  /** Begins or resumes the run that is due, on any worker, and decides what comes next. */
  plan(job: Job): Promise<Report>;
  /** Takes one step, on the worker that holds the run. */
  perform(job: Job): Promise<Report>;
  /** Cancels the session's runs. */
  cancel(job: Job): Promise<Ending>;
  /** Queues the run of a schedule's firing at `time`, in epoch milliseconds. Gives the code of a refusal. */
  fire(firing: Firing, time: number): Promise<string | undefined>;
}
