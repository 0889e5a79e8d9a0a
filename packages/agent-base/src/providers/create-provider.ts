import { AgentError } from '../error.js';
import type { JsonObject } from '../json.js';
import { memoize } from '../memoize.js';
import type { LlmProvider, ModelRequest, ModelSettings } from '../model/provider.js';
import { adaptive } from './adapt/adaptive.js';
import { addedFields, bodyEncoder, merge } from './body.js';
import type { HeaderOf } from './fault.js';
import { attempt } from './http/attempt.js';
import { addressOf, type Endpoint, openEndpoint, type Server } from './http/endpoint.js';
import type { ProviderOptions } from './options.js';
import { restoreKeys } from './schema/tool-keys.js';
import { contextWindowOf } from './table/catalog.js';
import { modelInfo } from './table/lookup.js';
import type { Capabilities } from './table/model-info.js';
import type { Emit, ReplyReader, Wire } from './wire.js';

const REQUEST_ID_HEADERS = ['x-request-id', 'request-id', 'mistral-correlation-id'];

/** A server, and the format that it speaks. */
export interface Api extends Server {
  readonly wire: (model: string, accepts: Capabilities) => Wire;
  /** The variable that the vendor's SDK reads for a gateway's address, and the `path` that the SDK adds to it. */
  readonly baseURLVariable?: { readonly name: string; readonly path?: string };
}

/** Joins a wire to a server. */
export function createProvider(id: string, model: string, api: Api, options: ProviderOptions): LlmProvider {
  const info = modelInfo(id, options.capabilities);
  const encodingOf = memoize((accepts: Capabilities) => {
    const wire = api.wire(model, accepts);
    return { wire, encode: bodyEncoder(wire, id, accepts) };
  });
  const { path } = encodingOf(info).wire;
  const url = addressOf(id, options.baseURL ?? api.baseURL, path);
  let endpoint: Endpoint | undefined;

  function open(wire: Wire): Endpoint {
    const baseURL = options.baseURL === undefined ? baseURLIn(api) : undefined;
    if (!baseURL) return openEndpoint(id, url, wire, api, options);
    return openEndpoint(id, addressOf(id, baseURL, path), wire, api, { ...options, baseURL });
  }

  const generate = adaptive(id, info, {
    async send(request, generateOptions, accepts) {
      const { wire, encode } = encodingOf(accepts);
      // Not sooner, so that a module can define its agent before the environment is loaded.
      endpoint ??= open(wire);
      const body = encode(request, generateOptions.cacheKey);
      let requestId: string | undefined;
      let reader: ReplyReader | undefined;
      const read = (emit: Emit, header: HeaderOf): ReplyReader => {
        for (const name of REQUEST_ID_HEADERS) requestId ||= header(name);
        reader = wire.reader(emit, request);
        return reader;
      };
      const reply = restoreKeys(await attempt(endpoint, body, read, generateOptions), request.tools);
      if (reader?.hasFile?.())
        generateOptions.onWarning?.('file_left_out', `${id} generated a file, which a reply cannot hold.`);
      const { content, finish, usage, meta } = reply;
      const { host } = endpoint;
      return { content, finish, usage, meta: requestId ? { host, requestId, ...meta } : { host, ...meta } };
    },
    addedFields: (request, { cacheKey }, accepts) => addedFields(encodingOf(accepts).wire, accepts, request, cacheKey),
  });

  return {
    id,
    // A server of one's own sets its own window, whatever the model was trained for.
    contextWindow:
      options.contextWindow ?? info.contextWindow ?? (api.keyOptional ? undefined : contextWindowOf(model)),
    maxOutputTokens: options.maxOutputTokens ?? info.defaultOutputTokens,
    generate: (request, generateOptions) => generate(withDefaults(request, options), generateOptions),
  };
}

/** The gateway that the environment names. Its address may already end with the API's version. */
function baseURLIn({ baseURLVariable }: Api): string | undefined {
  if (!baseURLVariable) return undefined;
  const { name, path = '' } = baseURLVariable;
  const given = globalThis.process?.env?.[name]?.trim();
  if (!given) return undefined;
  if (!/^https?:\/\//i.test(given) || !URL.canParse(given))
    throw new AgentError('config', `${name} must be an http or https address, such as https://gateway.example.com.`);
  const url = new URL(given);
  url.pathname = url.pathname.replace(/\/+$/, '');
  if (!/\/v\d\w*$/.test(url.pathname)) url.pathname = url.pathname.replace(/\/$/, '') + path;
  return url.href;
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
