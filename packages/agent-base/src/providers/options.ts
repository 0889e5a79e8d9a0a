import type { ModelSettings } from '../model/provider.js';
import type { Capabilities } from './table/model-info.js';

/** How to reach a model. The `ModelSettings` given here apply to requests that leave them out. */
export interface ProviderOptions extends ModelSettings {
  /** Defaults to the preset's environment variable, read at the first request. */
  readonly apiKey?: string;
  /** The address before the wire's own path, such as `https://api.openai.com/v1`. Wins over the vendor's variable. */
  readonly baseURL?: string;
  /** Sent with every request, over the provider's own. */
  readonly headers?: Readonly<Record<string, string>>;
  /** Replaces the built-in transport. */
  readonly fetch?: (url: string, init: RequestInit) => Promise<Response>;
  /** How long the server may stay silent, or six times that with keep-alives. Defaults to five minutes. */
  readonly stallMs?: number;
  /** In tokens. Defaults to the published figure for well-known models. */
  readonly contextWindow?: number;
  /** Overrides what the table says that this model accepts; see `modelInfo`. */
  readonly capabilities?: Partial<Capabilities>;
}
