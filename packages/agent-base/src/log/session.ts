import type { Json } from '../json.js';
import type { Part, ToolCallPart } from '../model/message.js';
import type { Usage } from '../model/provider.js';
import type { Approval } from './approval.js';
import type { ViewMessage } from './edit.js';
import type { Entry, Outcome, Question } from './entry.js';
import type { RunCounts } from './progress.js';

/** A session's log, and what follows from it. Inside a run it is live: it shows each entry once that is committed. */
export interface Session {
  readonly id: string;
  /** Whether the id was generated, so that the session is deleted when its run ends. */
  readonly temporary: boolean;
  /** `running` also describes a run whose process has died. */
  readonly status: Outcome | 'new' | 'running';
  readonly entries: readonly Entry[];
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
  /** Calls that have no result yet. */
  readonly openCalls: readonly (ToolCallPart & { readonly started: boolean })[];
  /** How many steering messages and follow-ups the model has yet to see. */
  readonly queued: number;
  /** Pending approvals, and pending questions of every other kind. */
  readonly approvals: readonly Approval[];
  readonly questions: readonly Question[];
  /** Whether an `allow-always` covers this tool and scope. */
  allows(tool: string, scope?: string): boolean;
  /** The text of a call's result before it was cut, also when an edit has hidden it. */
  output(callId: string): string | undefined;
}
