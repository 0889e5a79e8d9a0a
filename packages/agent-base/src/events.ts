import type { AgentError } from './error.js';
import type { Json, JsonObject } from './json.js';
import type { Approval } from './log/approval.js';
import type { Outcome, Question, ToolStatus } from './log/entry.js';
import type { Part } from './model/message.js';
import type { Delta, Finish, ReplyMeta, Usage } from './model/provider.js';
import type { ToolCall } from './model/reply.js';

/** How a run that did not fail came to rest. */
export type RunResult =
  | { readonly status: 'completed'; readonly text: string; readonly usage: Usage }
  | {
      readonly status: 'paused';
      readonly session: string;
      readonly approvals: readonly Approval[];
      readonly questions: readonly Question[];
      readonly usage: Usage;
      /** A paused run has no answer. Declared so that `const { text } = await agent.run(…)` compiles. */
      readonly text?: undefined;
    };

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
  | { type: 'tool-started'; id: string; name: string; args: JsonObject }
  | { type: 'tool-progress'; id: string; name: string; progress: Json }
  /** Sent for every call, also one that never started. */
  | { type: 'tool-finished'; id: string; name: string; status: ToolStatus; content: readonly Part[] }
  | { type: 'approval-requested'; approval: Approval; callId?: string }
  | { type: 'question-asked'; question: Question }
  | { type: 'warning'; code: string; message: string }
  /** An add-on's own event. */
  | { type: 'custom'; name: string; data: Json }
  | { type: 'run-finished'; outcome: Outcome; result?: RunResult; error?: AgentError }
>;

/** Something that happened in a run. `path` is set when a child sent it, as in `root/researcher`. */
export type AgentEvent = EventBody & { readonly session: string; readonly path?: string };
