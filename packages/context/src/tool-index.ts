import { isRecord, type Tool, toolSpec } from '@x/agent-base';
import type { EmbedderOption } from '@x/search';
import type { SearchScope } from '@x/search/kit';

/** Gives the tools that match a query, best first. */
export type ToolIndex = (query: string, scope: SearchScope) => Promise<Tool[]>;

/** The names, descriptions and choices of parameters, at any depth. */
function wordsOf(schema: unknown): string[] {
  if (!isRecord(schema)) return [];
  const { description, enum: choices, items, anyOf, oneOf } = schema;
  const properties = isRecord(schema.properties) ? schema.properties : {};
  const own = [description, choices, Object.keys(properties)].flat().filter((word) => typeof word === 'string');
  return [...own, ...[Object.values(properties), items, anyOf, oneOf].flat().flatMap(wordsOf)];
}

export async function indexTools(tools: readonly Tool[], embedder?: EmbedderOption): Promise<ToolIndex> {
  const { createCatalog } = await import('@x/search/kit');
  const items = tools
    .map(toolSpec)
    .map(({ name, description, parameters }) => ({ name, description, details: wordsOf(parameters).join(' ') }));
  const search = createCatalog(items, embedder);

  return async (query, scope) => {
    const words = query.split(/[^\w-]+/);
    const named = tools.filter(({ name }) => name === query.trim() || (/[_A-Z-]/.test(name) && words.includes(name)));
    return [...new Set([...named, ...(await search(query, scope)).map((index) => tools[index] as Tool)])];
  };
}
