import { AgentError } from '../error.js';
import { isRecord } from '../json.js';
import type { ModelRequest, ToolSpec } from '../model/provider.js';
import { historyEncoder } from './history.js';
import type { Body } from './http/transport.js';
import type { Wire } from './wire.js';

const encoder = new TextEncoder();
const TAIL = encoder.encode(']}');
const NO_TOOLS: readonly ToolSpec[] = [];

/** Builds request bodies from two pieces that are each encoded once: the history, and all that stands before it. */
export function bodyEncoder(wire: Wire, providerId: string): (request: ModelRequest) => Body {
  const encodeHistory = historyEncoder(wire, providerId);
  const lastHeads = new WeakMap<readonly ToolSpec[], { settings: unknown[]; tools: string; bytes: Uint8Array }>();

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
    if (last?.settings.every((value, index) => value === settings[index])) return last.bytes;

    const { tools: raw, ...fields } = merge(wire.fields(request), providerOptions);
    const own = last?.tools ?? (tools.length > 0 ? inside(wire.tools(tools)) : '');
    // Raw tools, such as a hosted search, are offered beside the request's own.
    const all = [own, Array.isArray(raw) ? inside(raw) : ''].filter(Boolean).join();
    const opening = wire.opening?.(request);
    const history = `"${wire.historyField}":[${opening ? `${JSON.stringify(opening)},` : ''}`;
    const bytes = encoder.encode(`{${inside(fields)},${all && `"tools":[${all}],`}${history}`);
    lastHeads.set(tools, { settings, tools: own, bytes });
    return bytes;
  }

  return (request) => {
    const history = encodeHistory(request.messages);
    if (history.length === 0)
      throw new AgentError('invalid_input', 'A model request needs a message with some content.');
    return [encodeHead(request), history, TAIL];
  };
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
