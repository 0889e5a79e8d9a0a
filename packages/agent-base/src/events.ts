import type { Json, JsonObject } from './json.js';
import type { Approval, ApprovalAnswer } from './log/approval.js';
import type { Question, ToolStatus } from './log/entry.js';
import type { RunEnd } from './log/result.js';
import type { Part } from './model/message.js';
import type { Delta, Finish, ReplyMeta, Usage } from './model/provider.js';
import type { ToolCall } from './model/reply.js';

/** `parentCall` is set on a nested call, and `answer` on one that someone allowed or denied. */
type CallEvent = { id: string; name: string; parentCall?: string; answer?: ApprovalAnswer };

export type EventBody = Readonly<
  | Delta
  /** An attempt failed or middleware rejected it. `text` is what it had streamed: drop that. */
  | { type: 'attempt-discarded'; text: string; reason: string }
  | {
      type: 'reply';
      text: string;
      reasoning: string;
      toolCalls: ToolCall[];
      finish: Finish;
      usage: Usage;
      model?: string;
      meta?: ReplyMeta;
    }
  /** `args` is what runs, after the schema's defaults, an approver's edit and middleware. */
  | ({ type: 'tool-started'; args: JsonObject } & CallEvent)
  | { type: 'tool-progress'; id: string; name: string; progress: Json }
  /** Sent for every call. `args` is what ran, or if nothing did, what was asked for, unless that was unreadable. */
  | ({ type: 'tool-finished'; args?: JsonObject; status: ToolStatus; content: readonly Part[] } & CallEvent)
  | { type: 'approval-requested'; approval: Approval; callId?: string }
  | { type: 'question-asked'; question: Question }
  | { type: 'warning'; code: string; message: string }
  /** An add-on's own event. */
  | { type: 'custom'; name: string; data: Json }
  | ({ type: 'run-finished' } & RunEnd)
>;

/** Something that happened in a run. `path` is set when a child sent it, as in `root/researcher`. */
export type AgentEvent = EventBody & { readonly session: string; readonly path?: string };
