import type { JsonObject } from '../json.js';
import type { LlmProvider, ModelRequest, ModelSettings } from '../model/provider.js';
import { bodyEncoder, merge } from './body.js';
import { attempt } from './http/attempt.js';
import { addressOf, type Endpoint, openEndpoint, type Server } from './http/endpoint.js';
import type { ProviderOptions } from './options.js';
import type { Wire } from './wire.js';

/** Joins a wire to a server. */
export function createProvider(id: string, wire: Wire, server: Server, options: ProviderOptions): LlmProvider {
  const url = addressOf(id, options.baseURL ?? server.baseURL, wire.path);
  const encode = bodyEncoder(wire, id);
  let endpoint: Endpoint | undefined;
  return {
    id,
    contextWindow: options.contextWindow,
    maxOutputTokens: options.maxOutputTokens ?? wire.defaultMaxOutputTokens,
    async generate(request, generateOptions = {}) {
      // Not sooner, so that a module can define its agent before the environment is loaded.
      endpoint ??= openEndpoint(id, url, wire, server, options);
      const full = withDefaults(request, options);
      return attempt(endpoint, encode(full), (emit) => wire.reader(emit, full), generateOptions);
    },
  };
}

function withDefaults(request: ModelRequest, defaults: ModelSettings): ModelRequest {
  return {
    instructions: request.instructions,
    messages: request.messages,
    tools: request.tools,
    maxOutputTokens: request.maxOutputTokens ?? defaults.maxOutputTokens,
    temperature: request.temperature ?? defaults.temperature,
    reasoning: request.reasoning ?? defaults.reasoning,
    toolChoice: request.toolChoice ?? defaults.toolChoice,
    output: request.output ?? defaults.output,
    providerOptions: defaults.providerOptions
      ? (merge(defaults.providerOptions, request.providerOptions) as JsonObject)
      : request.providerOptions,
  };
}
