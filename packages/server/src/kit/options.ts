import type { Json, Question } from '@x/agent-base';

/** What a request may use. `context` is required when the agent needs one. */
export type Access<Context = unknown> = {
  /** Build it from the signed-in user as well as the client's id, or give `owner`, or look up that it is theirs. */
  readonly session: string;
  /** Becomes the owner of a new session. A session of another owner is refused. Lists need it. */
  readonly owner?: string;
  /** Who the log says gave an approval. Default: `owner`. */
  readonly by?: string;
  /** Whether this user may give this answer, which for an approval is its decision. Default: they may. */
  readonly mayAnswer?: (question: Question, answer: Json) => boolean | Promise<boolean>;
  /** Whether this caller may send this event, or end a wait for it. Default: they may not. */
  readonly maySend?: (name: string, data: Json) => boolean | Promise<boolean>;
} & (undefined extends Context ? { readonly context?: Context } : { readonly context: Context });

/** Options for `agentHandler`, which `chatHandler` takes too. */
export interface HandlerOptions<Context = unknown> {
  /**
   * Decides whose session a request is for. Returning nothing refuses the request.
   * `id` is the client's own choice, and is empty for a list.
   */
  readonly authorize: (
    request: Request,
    id: string,
  ) => Access<Context> | undefined | Promise<Access<Context> | undefined>;
  /** Default 32 MiB. */
  readonly maxBodyBytes?: number;
  /** How many responses may stream at once. Default 10,000. */
  readonly maxStreams?: number;
  /** Whether the client gets the model's reasoning, which may quote the instructions. Default false. */
  readonly sendReasoning?: boolean;
  /** Called with each failure in full, of which the client gets only the code. Default: `console.error`. */
  readonly onError?: (error: unknown) => void;
  /** Gets each run's promise, for a host that would otherwise stop the run when its response ends. */
  readonly waitUntil?: (run: Promise<void>) => void;
}
