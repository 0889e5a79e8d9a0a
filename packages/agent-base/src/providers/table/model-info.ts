import type { ModelSettings } from '../../model/provider.js';

/** A value of the `reasoning` setting. */
export type Effort = NonNullable<ModelSettings['reasoning']>;

/** From the least to the most. */
export const EFFORTS: readonly Effort[] = ['none', 'low', 'medium', 'high'];

/** US dollars for a million tokens. Cache reads and writes cost what input does unless given. */
export interface ModelPrice {
  readonly input: number;
  readonly output: number;
  readonly cachedInput?: number;
  readonly cacheWrite?: number;
  /** A write to the one-hour cache. Default: twice `input`, as at Anthropic. */
  readonly cacheWrite1h?: number;
}

/** What a model accepts on one server. */
export interface Capabilities {
  /** The efforts that the model takes. Any other becomes the nearest of these. Empty if it does not reason. */
  readonly efforts: readonly Effort[];
  /**
   * How the effort is sent: by name, as a token `budget` (Claude, Gemini), in OpenRouter's `reasoning` `object`, or
   * by name with DeepSeek's `switch` for turning thinking off.
   */
  readonly thinking: 'effort' | 'budget' | 'object' | 'switch';
  /** The smallest thinking budget, in tokens. */
  readonly minThinkingBudget: number;
  /** When earlier reasoning is sent back: if the model wrote it, `never`, or `always`, as an empty text if need be. */
  readonly replayReasoning: 'own' | 'never' | 'always';
  /** Whether tools are refused unless reasoning is off. */
  readonly toolsNeedNoReasoning: boolean;
  /** Whether `toolChoice` may force a call. */
  readonly forcedCalls: boolean;
  /** Whether the model can reason before a forced call. */
  readonly reasonsWhenForced: boolean;
  /** Whether a history of calls is refused in a request that defines no tool. */
  readonly callsNeedTools: boolean;
  /** The call ids that are accepted, if fewer than the API's usual ones. */
  readonly callIds?: RegExp;
  /** Whether calls are sent with ids and signatures, and results with media, as from Gemini 3 on. */
  readonly signedCalls: boolean;
  readonly temperature: boolean;
  /** The output limit that is sent when a request has none, for an API that requires one. */
  readonly defaultOutputTokens?: number;
  /** The highest output limit that is accepted. */
  readonly maxOutputTokens?: number;
  /** Chat Completions' field for the output limit. */
  readonly outputLimitField: 'max_tokens' | 'max_completion_tokens';
  /** How `output` is sent: as a `strict` schema, as the `schema` itself, as `json` mode, or only as `text`. */
  readonly outputFormat: 'strict' | 'schema' | 'json' | 'text';
  /** The most optional properties and unions in a Claude output schema. A larger one goes in the instructions. */
  readonly schemaLimits?: { readonly optional: number; readonly unions: number };
  /** The most characters in a tool's description. A longer one moves to the instructions. */
  readonly maxToolDescription?: number;
  /** The attachments that the API reads. */
  readonly mediaTypes: RegExp;
  /** The most images in a request: 0 for a model that reads none. The oldest are left out first. */
  readonly maxImages: number;
  /** Whether PDFs are read, and as which part of a Chat Completions message. */
  readonly pdfs: 'file' | 'document_url' | 'none';
  readonly roleOrder: 'any' | 'no-user-after-tool' | 'alternate';
  /** Without a system role, the instructions open the first user message. */
  readonly systemRole: boolean;
  /** Where the cache marker for the conversation goes: on the `request`, or on its last `block`. */
  readonly cacheMarkers: 'request' | 'block' | 'none';
  /** Whether `prompt_cache_key` is sent. */
  readonly cacheKey: boolean;
  /** Optional fields that are not sent, by path, such as `reasoning.summary`. `providerOptions` can still set them. */
  readonly omitFields: readonly string[];
}

/** One row of the table of models. */
export interface ModelInfo extends Capabilities {
  /** In tokens. */
  readonly contextWindow?: number;
  readonly price?: ModelPrice;
  /** The price of a whole request whose input is `above` that many tokens. */
  readonly longPrice?: ModelPrice & { readonly above: number };
}
