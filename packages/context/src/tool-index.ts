import { isRecord, type Tool, toolSpec } from '@x/agent-base';
import { STOP_WORDS, SYNONYMS } from './search-words.js';

/** Gives the tools that match a query, best first. */
export type ToolIndex = (query: string) => Tool[];

/** What a synonym counts for, beside the word itself. */
const SYNONYM_WEIGHT = 0.6;
const CASE_CHANGE = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;

/** Splits names such as `mcp__web__parseHTTPHeaders`, and also keeps `GitHub` whole, to match `github`. */
function tokenize(text: string): string[] {
  return text.split(/[^\p{L}\p{N}]+/u).flatMap((word) => [...new Set([word, ...word.split(CASE_CHANGE)])]);
}

/** The names, descriptions and choices of parameters, at any depth. */
function wordsOf(schema: unknown): string[] {
  if (!isRecord(schema)) return [];
  const { description, enum: choices, items, anyOf, oneOf } = schema;
  const properties = isRecord(schema.properties) ? schema.properties : {};
  const own = [description, choices, Object.keys(properties)].flat().filter((word) => typeof word === 'string');
  return [...own, ...[Object.values(properties), items, anyOf, oneOf].flat().flatMap(wordsOf)];
}

export async function indexTools(tools: readonly Tool[]): Promise<ToolIndex> {
  const [{ default: MiniSearch }, { stemmer }] = await Promise.all([import('minisearch'), import('stemmer')]);
  const index = new MiniSearch({
    fields: ['name', 'description', 'parameters'],
    tokenize,
    processTerm: (term) => (STOP_WORDS.has(term.toLowerCase()) ? null : stemmer(term)),
    searchOptions: { boost: { name: 3, parameters: 0.3 } },
  });
  for (const [id, { name, description, parameters }] of tools.map(toolSpec).entries()) {
    index.add({ id, name, description, parameters: wordsOf(parameters).join(' ') });
  }

  /** A tool scores once for a word: by the word or by its best synonym. */
  function scoresFor(word: string): Map<number, number> {
    const stem = stemmer(word);
    const near = index.search(word, { prefix: stem.length > 2, fuzzy: stem.length > 4 ? 1 : false });
    const scores = new Map<number, number>(near.map(({ id, score }) => [id, score]));
    const synonyms = SYNONYMS.filter((group) => group.some((one) => stemmer(one) === stem)).flat();
    for (const { id, score } of synonyms.flatMap((synonym) => index.search(synonym))) {
      scores.set(id, Math.max(scores.get(id) ?? 0, score * SYNONYM_WEIGHT));
    }
    return scores;
  }

  return (query) => {
    const words = query.split(/[^\w-]+/);
    const named = tools.filter(({ name }) => name === query.trim() || (/[_A-Z-]/.test(name) && words.includes(name)));
    const totals = new Map<number, number>();
    for (const word of new Set(tokenize(query).map((one) => one.toLowerCase()))) {
      for (const [id, score] of scoresFor(word)) totals.set(id, (totals.get(id) ?? 0) + score);
    }
    const ranked = [...totals].sort(([a, ofA], [b, ofB]) => ofB - ofA || a - b);
    return [...new Set([...named, ...ranked.map(([id]) => tools[id] as Tool)])];
  };
}
