import type { Json, Question } from '@x/agent-base';

/** The session that a request may use. `context` is required when the agent needs one. */
export type ChatAccess<Context = unknown> = {
  /** Build it from the signed-in user as well as the chat id, or look up that the chat is theirs. */
  readonly session: string;
  /** Whether this user may give this answer. Default: they may answer all that their session asks. */
  readonly mayAnswer?: (question: Question, answer: Json) => boolean | Promise<boolean>;
} & (undefined extends Context ? { readonly context?: Context } : { readonly context: Context });

/** Options for `chatHandler`. */
export interface ChatHandlerOptions<Context = unknown> {
  /** Decides whose session a request is for. `chatId` is the client's own choice. Returning nothing refuses it. */
  readonly authorize: (
    request: Request,
    chatId: string,
  ) => ChatAccess<Context> | undefined | Promise<ChatAccess<Context> | undefined>;
  /** Default 32 MiB. */
  readonly maxBodyBytes?: number;
  /** Whether the browser gets the model's reasoning, which may quote the instructions. Default false. */
  readonly sendReasoning?: boolean;
  /** Hears each failure in full, of which the browser gets only the code. Default: `console.error`. */
  readonly onError?: (error: unknown) => void;
  /** Gets each run's promise, for a host that would otherwise stop the run when its response ends. */
  readonly waitUntil?: (run: Promise<void>) => void;
}
