import { isRecord, type JsonSchema } from '../../json.js';
import { memoize } from '../../memoize.js';
import { jsonProblem, soleObject } from '../../model/json-text.js';
import type { ReplyPart } from '../../model/message.js';
import type { ModelReply, ToolSpec } from '../../model/provider.js';
import { alternatives, declaring, itemSchemas, valueSchemas } from '../../schema/walk.js';
import { type SentSchema, sentSchema } from './tool-schema.js';

/** The schemas that have renamed properties, by their tool's name. */
const renamedIn = memoize((tools: readonly ToolSpec[]) => {
  const schemas = tools.map(({ name, parameters }) => [name, sentSchema(parameters)] as const);
  return new Map(schemas.filter(([, { originals }]) => originals.size > 0));
});

/** Gives renamed properties their own names again in a reply's calls. */
export function restoreKeys(reply: ModelReply, tools: readonly ToolSpec[] | undefined): ModelReply {
  const renamed = tools && renamedIn(tools);
  if (!renamed?.size) return reply;
  const restore = (part: ReplyPart): ReplyPart => {
    const sent = part.type === 'tool-call' && renamed.get(part.name);
    return sent ? { ...part, arguments: restoreArguments(part.arguments, sent) } : part;
  };
  return { ...reply, content: reply.content.map(restore) };
}

function restoreArguments(given: string, { schema, originals }: SentSchema): string {
  function restore(value: unknown, schemas: readonly unknown[]): unknown {
    const nodes: JsonSchema[] = alternatives(schemas, schema);
    if (Array.isArray(value)) return value.map((item, index) => restore(item, itemSchemas(nodes, index)));
    if (!isRecord(value)) return value;
    // In a map, a key that happens to equal an alias is the model's own.
    const nameOf = (key: string): string => (declaring(nodes, key).length > 0 && originals.get(key)) || key;
    return Object.fromEntries(
      Object.entries(value).map(([key, child]) => [nameOf(key), restore(child, valueSchemas(nodes, key))]),
    );
  }
  // Arguments that cannot be read, or not exactly, are left for the kernel to refuse.
  const json = soleObject(given);
  const args: unknown = json && JSON.parse(json);
  return !json || jsonProblem(json, args) ? given : JSON.stringify(restore(args, [schema]));
}
