import type { JsonObject, JsonSchema } from '../json.js';
import type { Message, ReplyPart } from './message.js';

/** Token counts. `input` includes cache reads and writes, and `output` includes reasoning. */
export interface Usage {
  readonly input: number;
  readonly output: number;
  readonly cachedInput: number;
  /** Tokens written to the cache, where the provider prices them apart. */
  readonly cacheWrite?: number;
  /** The part of `cacheWrite` that is kept for an hour, at a higher price. */
  readonly cacheWrite1h?: number;
  /** The part of `output` that was reasoning, where the provider counts it. */
  readonly reasoning?: number;
}

/** A tool as the model sees it. */
export interface ToolSpec {
  readonly name: string;
  readonly description: string;
  /** Always has `type: 'object'` at its root. */
  readonly parameters: JsonSchema;
}

/** How to generate. Nothing is sent for a setting that is left out. */
export interface ModelSettings {
  readonly maxOutputTokens?: number;
  readonly temperature?: number;
  readonly reasoning?: 'none' | 'low' | 'medium' | 'high';
  readonly toolChoice?: 'auto' | 'none' | 'required' | { readonly name: string };
  /** Asks for JSON. The provider reshapes the schema for its wire, so validate the answer yourself. */
  readonly output?: { readonly name: string; readonly schema: JsonSchema };
  /** Raw fields, merged into the request body last. */
  readonly providerOptions?: JsonObject;
}

/** One request. Its messages, and its `tools` array, keep their identity for as long as they are unchanged. */
export interface ModelRequest extends ModelSettings {
  readonly instructions?: string;
  readonly messages: readonly Message[];
  readonly tools?: readonly ToolSpec[];
}

/** Why a reply ended. After `pause` the model goes on when it is sent its own reply. */
export type Finish = 'stop' | 'tool_calls' | 'length' | 'refusal' | 'pause';

/** A reply that reached its finish reason. The kernel repairs call ids and sets aside calls that were cut. */
export interface ModelReply {
  readonly content: readonly ReplyPart[];
  readonly finish: Finish;
  readonly usage: Usage;
  readonly meta?: ReplyMeta;
}

/** What a server says about its reply. The log keeps it with the request. */
export type ReplyMeta = {
  /** The model that answered, which an alias or a router chooses. */
  readonly model?: string;
  /** The id to quote to the vendor's support. */
  readonly requestId?: string;
  /** The server's id for the reply. */
  readonly responseId?: string;
  /** The host that was asked, with any port. */
  readonly host?: string;
  /** What the server says that the request cost, in US dollars. */
  readonly usd?: number;
  readonly citations?: readonly Citation[];
};

/** A source that a reply cites, such as a page that a hosted search found. */
export type Citation = {
  readonly url?: string;
  readonly title?: string;
  /** The source's own words. */
  readonly quote?: string;
  /** The stretch of the reply's text that the source supports, as for `text.slice(start, end)`. */
  readonly start?: number;
  readonly end?: number;
};

/** A piece of a reply, as it arrives. */
export type Delta =
  { readonly type: 'text-delta'; readonly text: string } | { readonly type: 'reasoning-delta'; readonly text: string };

/** How to cancel one attempt, and to receive its reply as it arrives. */
export interface GenerateOptions {
  readonly signal?: AbortSignal;
  readonly onDelta?: (delta: Delta) => void;
  /** Called with what had to be changed or left out for this server. In a run, it becomes a `warning` event. */
  readonly onWarning?: (code: string, message: string) => void;
  /** The same for all requests of one conversation, for vendors that route by it to their cache. */
  readonly cacheKey?: string;
}

/** A model behind some API. */
export interface LlmProvider {
  /** `provider/model`, such as `anthropic/claude-sonnet-5-5`. */
  readonly id: string;
  /** In tokens, where known. */
  readonly contextWindow?: number;
  /** The output limit that applies when a request sets none, where known. */
  readonly maxOutputTokens?: number;
  /** Models to try when this one fails; see `fallback`. */
  readonly fallbacks?: readonly LlmProvider[];
  /** Makes one attempt. Rejects with an `AgentError`, marked `retryable` if another attempt may succeed. */
  generate(request: ModelRequest, options?: GenerateOptions): Promise<ModelReply>;
}
