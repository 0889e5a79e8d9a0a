// A nested call's value travels as its result's text, so that middleware which masks the text masks the value too.
import type { EntryOf } from '../log/entry.js';
import type { Tool } from '../middleware/contract.js';
import { textOf } from '../model/message.js';
import { serialize } from '../serialize.js';
import { isToolResult, type ToolResult, toToolResult } from '../tools/result.js';

type Recorded = Pick<EntryOf<'tool-result'>, 'content' | 'json'>;

/** The `value` of a `toolResult` may be private, so it takes the place of the text only if the tool declares it. */
export function nestedResultOf(tool: Tool, returned: unknown): ToolResult {
  const result = toToolResult(returned);
  if (!tool.returns || !isToolResult(returned) || result.status !== 'ok' || result.value === undefined) return result;
  const media = result.content.filter(({ type }) => type !== 'text');
  return { ...result, content: [{ type: 'text', text: serialize(result.value) }, ...media] };
}

/** What a result's entry needs to give the value back. A blank text is kept, where a model would read "(no output)". */
export function recordOfValue({ status = 'ok', value, content }: ToolResult): Partial<Recorded> {
  if (status !== 'ok') return {};
  const [first] = content;
  if (content.length === 1 && first?.type === 'text' && String(first.text).trim() === '') {
    return { content, json: value === undefined || undefined };
  }
  return { json: (value !== undefined && typeof value !== 'string') || undefined };
}

export function recordedValue({ content, json }: Recorded): unknown {
  for (const part of json ? content.toReversed() : []) {
    try {
      if (part.type === 'text') return part.text === '' ? undefined : JSON.parse(part.text);
    } catch {
      // Middleware has added a remark, or has put text in the place of the JSON.
    }
  }
  return textOf(content);
}
