import { isRecord, type Tool, toolSpec } from '@x/agent-base';

/** Gives the tools that match a query, best first. */
export type ToolIndex = (query: string) => Tool[];

const STOP_WORDS = new Set(
  'a an and are as at be by can do for from i in into is it me my of on or that the this to what which with'.split(' '),
);

/** Splits names such as `mcp__github__listPulls` too. */
function tokenize(text: string): string[] {
  return text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').split(/[^\p{L}\p{N}]+/u);
}

export async function indexTools(tools: readonly Tool[]): Promise<ToolIndex> {
  const [{ default: MiniSearch }, { stemmer }] = await Promise.all([import('minisearch'), import('stemmer')]);
  const index = new MiniSearch({
    fields: ['name', 'description', 'parameters'],
    tokenize,
    processTerm: (term) => (STOP_WORDS.has(term.toLowerCase()) ? null : stemmer(term)),
    searchOptions: {
      boost: { name: 3, parameters: 0.3 },
      prefix: (term) => term.length > 2,
      fuzzy: (term) => (term.length > 4 ? 1 : false),
    },
  });
  for (const [id, { name, description, parameters }] of tools.map(toolSpec).entries()) {
    const properties = Object.entries(isRecord(parameters.properties) ? parameters.properties : {});
    const words = properties.map(([key, shape]) => `${key} ${isRecord(shape) ? (shape.description ?? '') : ''}`);
    index.add({ id, name, description, parameters: words.join(' ') });
  }
  return (query) => {
    const words = query.split(/[^\w-]+/);
    const named = tools.filter(({ name }) => name === query.trim() || (/[_A-Z-]/.test(name) && words.includes(name)));
    return [...new Set([...named, ...index.search(query).map(({ id }) => tools[id] as Tool)])];
  };
}
