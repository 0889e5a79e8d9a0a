import { isRecord } from '../json.js';
import type { ModelRequest, ToolSpec } from '../model/provider.js';
import { historyEncoder } from './history.js';
import type { Body } from './http/transport.js';
import type { Wire } from './wire.js';

const encoder = new TextEncoder();

/** Builds request bodies from pieces, of which the large ones, tools and history, are encoded once. */
export function bodyEncoder(wire: Wire, providerId: string): (request: ModelRequest) => Body {
  const encodeHistory = historyEncoder(wire, providerId);
  const encodedTools = new WeakMap<readonly ToolSpec[], Uint8Array>();

  function encodeTools(tools: readonly ToolSpec[]): Uint8Array {
    const bytes = encodedTools.get(tools) ?? encoder.encode(`],"tools":[${inside(wire.tools(tools))}`);
    encodedTools.set(tools, bytes);
    return bytes;
  }

  return (request) => {
    const { tools: rawTools, ...fields } = merge(wire.fields(request), request.providerOptions);
    const opening = wire.opening?.(request);
    const history = encodeHistory(request.messages);
    const head = `{${inside(fields)},"${wire.historyField}":[`;
    const body = [opening ? `${head}${JSON.stringify(opening)}${history.length > 0 ? ',' : ''}` : head, history];
    // Raw tools, such as a hosted search, are offered beside the request's own.
    const raw = Array.isArray(rawTools) ? inside(rawTools) : '';
    if (request.tools?.length) body.push(encodeTools(request.tools), raw ? `,${raw}]}` : ']}');
    else body.push(raw ? `],"tools":[${raw}]}` : ']}');
    return body;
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
