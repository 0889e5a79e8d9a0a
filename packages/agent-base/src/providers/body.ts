import { AgentError } from '../error.js';
import { isRecord } from '../json.js';
import type { ModelRequest, ToolSpec } from '../model/provider.js';
import { isSameList } from '../same-list.js';
import { historyEncoder } from './history.js';
import type { Body } from './http/transport.js';
import type { Capabilities } from './table/model-info.js';
import type { Wire } from './wire.js';

const encoder = new TextEncoder();
const TAIL = encoder.encode(']}');
/** Closes a block, the list of blocks and the message. */
const BLOCK_END = '}]}';
const CACHE_KEY = 'prompt_cache_key';
const MAX_CACHE_KEY = 64;
const NO_TOOLS: readonly ToolSpec[] = [];

/** Builds request bodies from two pieces that are each encoded once: the history, and all that stands before it. */
export function bodyEncoder(
  wire: Wire,
  providerId: string,
  accepts: Capabilities,
): (request: ModelRequest, cacheKey?: string) => Body {
  const encodeHistory = historyEncoder(wire, providerId);
  const lastHeads = new WeakMap<readonly ToolSpec[], { settings: unknown[]; tools: string; bytes: Uint8Array }>();
  let lastTail: { readonly text: string; readonly bytes: Uint8Array } | undefined;

  function encodeHead(request: ModelRequest): Uint8Array {
    const { tools = NO_TOOLS, instructions, toolChoice, output, providerOptions } = request;
    // Without tools, a wire may look at the messages to decide what to declare.
    const hasResults = tools.length === 0 && request.messages.some((message) => message.role === 'tool');
    const objects = (toolChoice ?? output ?? providerOptions) && JSON.stringify([toolChoice, output, providerOptions]);
    const settings = [
      instructions,
      request.maxOutputTokens,
      request.temperature,
      request.reasoning,
      objects,
      hasResults,
    ];
    const last = lastHeads.get(tools);
    if (last && isSameList(last.settings, settings)) return last.bytes;

    const ours = accepts.omitFields.reduce(without, wire.fields(request));
    const theirs = (wire.placedOptions ?? []).reduce(without, providerOptions ?? {});
    const { tools: raw, ...fields } = merge(ours, theirs);
    const own = last?.tools ?? (tools.length > 0 ? inside(wire.tools(tools)) : '');
    // Raw tools, such as a hosted search, are offered beside the request's own.
    const all = [own, Array.isArray(raw) ? inside(raw) : ''].filter(Boolean).join();
    const opening = wire.opening?.(request);
    const history = `"${wire.historyField}":[${opening ? `${JSON.stringify(opening)},` : ''}`;
    const bytes = encoder.encode(`{${inside(fields)},${all && `"tools":[${all}],`}${history}`);
    lastHeads.set(tools, { settings, tools: own, bytes });
    return bytes;
  }

  return (request, cacheKey) => {
    const history = encodeHistory(request.messages);
    if (history.length === 0)
      throw new AgentError('invalid_input', 'A model request needs a message with some content.');
    const head = encodeHead(request);
    const added = wire.lastBlock?.(request);
    const hasKey = cacheKey && sendsCacheKey(request, accepts);
    if (!added && !hasKey) return [head, history, TAIL];
    // Both go in the tail: the head is shared by all conversations, and the last message is last only once.
    const key = hasKey ? `,"${CACHE_KEY}":${JSON.stringify(cacheKey.slice(0, MAX_CACHE_KEY))}` : '';
    const text = `${added ? `,${inside(added)}${BLOCK_END}` : ''}]${key}}`;
    if (text !== lastTail?.text) lastTail = { text, bytes: encoder.encode(text) };
    return [head, added ? history.subarray(0, -BLOCK_END.length) : history, lastTail.bytes];
  };
}

function sendsCacheKey({ providerOptions = {} }: ModelRequest, { cacheKey, omitFields }: Capabilities): boolean {
  return cacheKey && !omitFields.includes(CACHE_KEY) && !(CACHE_KEY in providerOptions);
}

/** The optional fields that are in a request's body because we put them there. */
export function addedFields(wire: Wire, accepts: Capabilities, request: ModelRequest, cacheKey?: string): string[] {
  const fields = accepts.omitFields.reduce(without, wire.fields(request));
  const added = wire.optionalFields.filter((path) => has(fields, path) && !has(request.providerOptions, path));
  return cacheKey && sendsCacheKey(request, accepts) ? [...added, CACHE_KEY] : added;
}

function has(fields: unknown, path: string): boolean {
  return path.split('.').reduce((value, key) => (isRecord(value) ? value[key] : undefined), fields) !== undefined;
}

function without(fields: object, path: string): object {
  const [key = '', ...rest] = path.split('.');
  const value = (fields as Record<string, unknown>)[key];
  if (rest.length > 0) return isRecord(value) ? { ...fields, [key]: without(value, rest.join('.')) } : fields;
  return Object.fromEntries(Object.entries(fields).filter(([name]) => name !== key));
}

/** An object's or array's JSON without its outer brackets. */
function inside(value: object): string {
  return JSON.stringify(value).slice(1, -1);
}

/** Merges objects at every depth. Any other value replaces, and `undefined` removes. */
export function merge(base: object, over: object = {}): Record<string, unknown> {
  const merged: Record<string, unknown> = { ...base };
  for (const [key, value] of Object.entries(over)) {
    const under = merged[key];
    merged[key] = isRecord(under) && isRecord(value) ? merge(under, value) : value;
  }
  return merged;
}
