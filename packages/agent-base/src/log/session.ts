import type { Json } from '../json.js';
import type { Part, ToolCallPart } from '../model/message.js';
import type { Usage } from '../model/provider.js';
import type { Approval, ApprovalAnswer } from './approval.js';
import type { ViewMessage } from './edit.js';
import type { Entry, EntryOf, Outcome, Question } from './entry.js';
import type { RunCounts } from './progress.js';
import type { RunEnd } from './result.js';

/** State that follows from a log, one entry at a time. Keep the state plain JSON, so that it can be saved. */
export interface Reducer<State> {
  /** Reducers with one name share one state. Begin it with your own name, and change it when the state's shape changes. */
  readonly name: string;
  initial(): State;
  /** Changes the state in place. It may depend on nothing but its arguments. */
  apply(state: State, entry: Entry, position: number): void;
}

/** What `load` fetches. */
export interface Needs {
  /** The entries from this position on. */
  readonly from?: number | undefined;
  /** The end of the run with this key. */
  readonly run?: string | undefined;
  /** The output of the call with this id. */
  readonly output?: string | undefined;
  /** The states of these reducers. */
  readonly reducers?: readonly Reducer<unknown>[];
}

/** One run of a session. */
export interface RunRecord {
  readonly key: string | undefined;
  /** The position of its first `start` entry, or if it has not begun, of the entry that queued or dropped it. */
  readonly position: number;
  /** Not set while it is queued or runs. A run that gave way to new input before it ended counts as cancelled. */
  readonly end: RunEnd | undefined;
}

/**
 * A session's log, and what follows from it. Inside a run it is live: it shows each entry once that is committed.
 * There, and from `openSession`, a long session has only its recent entries. Asking for more without `load` throws `not_loaded`.
 */
export interface Session {
  readonly id: string;
  /** Whether the id was generated, so that the session is deleted when its run ends. */
  readonly temporary: boolean;
  /** Whose it is. The first run that names an owner sets it, and a child has its parent's. */
  readonly owner: string | undefined;
  /** The id of the parent's session, if this is a child's. */
  readonly parent: string | undefined;
  /** The name of the agent that last began a run in it, or whose queued run is next. */
  readonly agent: string | undefined;
  /** `running` also describes a run whose process has died. */
  readonly status: Outcome | 'new' | 'running';
  /** The whole log. Reading it in a run makes every later process read the whole session, so prefer `reduce`. */
  readonly entries: readonly Entry[];
  /** The number of entries, which is the position of the next. */
  readonly length: number;
  /** What the model sees. A reply with calls joins it once all its results are in. */
  readonly messages: readonly ViewMessage[];
  /** The estimated size of the next request, corrected by the usage that the provider last reported. */
  readonly tokens: number;
  /** Every request so far, with retries, side requests and children. */
  readonly usage: Usage;
  /** The current or last run. */
  readonly run: Readonly<RunCounts>;
  /** The user's newest input, and the model's answer to it so far. */
  readonly input: readonly Part[];
  readonly text: string;
  /** The newest value of each note. */
  readonly notes: ReadonlyMap<string, Json>;
  /** The model's calls that have no result yet. */
  readonly openCalls: readonly (ToolCallPart & { readonly started: boolean })[];
  /** How many steering messages and follow-ups the model has yet to see. */
  readonly queued: number;
  /** Runs that a worker has yet to begin, oldest first. */
  readonly queuedRuns: readonly EntryOf<'queued-run'>[];
  /**
   * From when on a worker has something to do here, in epoch milliseconds: carry on a run that is running or was
   * answered, settle a question, or begin a queued run. A run that failed or was cancelled is never due.
   */
  readonly dueAt: number | undefined;
  /** Whether the work that is due now carries the newest run on, and does not begin a queued one. */
  readonly resumes: boolean;
  /** Pending approvals, and pending questions of every other kind. */
  readonly approvals: readonly Approval[];
  readonly questions: readonly Question[];
  /** Whether an `allow-always` covers this tool and scope. */
  allows(tool: string, scope?: string): boolean;
  /** That `allow-always`, with who gave it. */
  grant(tool: string, scope?: string): ApprovalAnswer | undefined;
  /** The answer to the question with this id: nothing while it is pending, and `null` if it ended without one. */
  answerTo(id: string): Json | undefined;
  /** The entries between two positions. By default it gives those that are loaded, which include the newest run. */
  slice(from?: number, to?: number): readonly Entry[];
  /** Fetches what a long session has left out, or with no argument, all of it. */
  load(needs?: Needs): Promise<void>;
  /** The text of a call's result before it was cut, also when an edit has hidden it. */
  output(callId: string): string | undefined;
  /** The run that a key began, or with no key, the newest run. */
  findRun(key?: string): RunRecord | undefined;
  /** The key of the run that began at a position. */
  keyAt(position: number): string | undefined;
  /** A reducer's state for the log as it stands. Each entry is applied once, however often this is called. */
  reduce<State>(reducer: Reducer<State>): State;
}
