// What passes through Temporal, and so stays in its history: ids, positions and codes, but no content.
import type { Action } from '@x/agent-base';

export const PROTOCOL_VERSION = 2;
export const WORKFLOW = 'agentRun';
/** Tells a workflow that the log has a new answer or new queued input. */
export const WAKE = 'wake';

export type WakeReason = 'answer' | 'steer' | 'follow-up' | 'resume';

/** One run of one session. */
export interface Job {
  readonly v: number;
  readonly session: string;
  readonly heartbeatTimeoutMs: number;
  /** The id under which the run's input waits in the store. Without one, the run resumes. */
  readonly input?: string;
  /** The run's key, if that is not `input`. */
  readonly key?: string;
  readonly owner?: string;
  /** Set once the run is under way. From then on, a run that has failed or was cancelled stays so. */
  readonly begun?: boolean;
}

/** What to do next, and the task queue of the worker that holds the run. */
export interface Planned {
  readonly action: Action['type'];
  readonly queue: string;
}

/** How a run ended. Its result is in the log, under `key`. */
export interface Ending {
  readonly key?: string;
  readonly error?: {
    readonly code: string;
    /** Only where the log has no record of the failure. */
    readonly message?: string;
    readonly retryable?: boolean;
    readonly retryAfterMs?: number;
    readonly status?: number;
  };
}

/** With neither field, the worker no longer holds the run. */
export interface Report {
  readonly next?: Planned;
  readonly ending?: Ending;
}

export interface Activities {
  /** Takes the run, on any worker, and decides what comes next. */
  plan(job: Job): Promise<Report>;
  /** Takes one step, on the worker that holds the run. */
  perform(job: Job): Promise<Report>;
  /** Stops the run and records that. */
  cancel(job: Job): Promise<Ending>;
}
