import { isRecord, type JsonSchema } from '../../json.js';
import { jsonProblem, soleObject } from '../../model/json-text.js';
import type { ReplyPart } from '../../model/message.js';
import type { ModelReply, ToolSpec } from '../../model/provider.js';
import { alternatives, declaring, itemSchemas, valueSchemas } from '../../schema/walk.js';
import { type SentSchema, sentSchema } from './tool-schema.js';

/** Gives renamed properties their own names again in a reply's calls. */
export function restoreKeys(reply: ModelReply, tools: readonly ToolSpec[] | undefined): ModelReply {
  const restore = (part: ReplyPart): ReplyPart => {
    const tool = part.type === 'tool-call' && tools?.find(({ name }) => name === part.name);
    const sent = tool && sentSchema(tool.parameters);
    return sent && sent.originals.size > 0 ? { ...part, arguments: restoreArguments(part.arguments, sent) } : part;
  };
  const content = reply.content.map(restore);
  return content.every((part, index) => part === reply.content[index]) ? reply : { ...reply, content };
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
