import type { EmbedderOption } from '../embedder.js';
import { warnOfEmbedder } from './encoder.js';
import { SYNONYMS } from './english.js';
import type { CatalogItem } from './item.js';
import { embeddingsOf } from './item-vectors.js';
import { bestOf, closenessOf } from './scores.js';
import { termsOf, withNameParts } from './terms.js';
import { TextIndex } from './text-index.js';
import type { VectorSet } from './vector-set.js';
import { formsOf } from './word-forms.js';

/** What a search needs of its run. */
export interface SearchScope {
  readonly signal?: AbortSignal;
  warn(code: string, message: string): void;
}

/** Gives the indexes of the items that match a query, best first. */
export type Catalog = (query: string, scope: SearchScope) => Promise<number[]>;

/** What each counts for, beside a word of the query that is in the description. */
const WEIGHTS = { name: 2, details: 0.4, form: 0.5, synonym: 0.4, number: 0.3, meaning: 1 };
const NEIGHBOURS = 400;

const embedded = new WeakMap<EmbedderOption, ReturnType<typeof embeddingsOf>>();
let synonyms: string[][] | undefined;

/** Indexes items by their words, and with an embedder, at the first search, by their meaning. */
export function createCatalog(items: readonly CatalogItem[], embedder?: EmbedderOption): Catalog {
  const index = new TextIndex();
  const termsIn = (text: string) => termsOf(withNameParts(text));
  for (const { name, description, details = '' } of items) {
    index.add([termsIn(name), WEIGHTS.name], [termsIn(description), 1], [termsIn(details), WEIGHTS.details]);
  }
  if (embedder && !embedded.has(embedder)) embedded.set(embedder, embeddingsOf(embedder));
  const embeddings = embedder && embedded.get(embedder);
  let vectors: VectorSet | undefined;

  async function closeness(query: string, scope: SearchScope): Promise<Map<number, number> | undefined> {
    if (!embeddings || query.trim() === '') return undefined;
    try {
      const asked = await embeddings.encoder.query(query, scope.signal);
      vectors ??= await embeddings.vectorsOf(items, asked.length, scope.signal);
      return closenessOf(vectors.nearest(asked, NEIGHBOURS));
    } catch (thrown) {
      warnOfEmbedder(thrown, scope);
    }
  }

  return async (query, scope) => {
    const scores = new Float32Array(items.length);
    for (const term of new Set(termsIn(query))) {
      // An item scores once for a term: by the term itself, or by the best stand-in.
      const best = new Map<number, number>();
      for (const [form, weight] of standInsOf(term, index)) {
        const keep = (item: number, score: number) => best.set(item, Math.max(best.get(item) ?? 0, score * weight));
        // A rare stand-in must not count for more than the term.
        index.match(form, keep, Math.max(index.count(form), index.count(term)));
      }
      for (const [item, score] of best) (scores[item] as number) += score;
    }
    const highest = scores.reduce((most, score) => Math.max(most, score), 0) || 1;
    for (const [item, value] of (await closeness(query, scope)) ?? []) {
      (scores[item] as number) += value * WEIGHTS.meaning * highest;
    }
    return bestOf(scores, items.length);
  };
}

/** A term and what may stand in for it, with the weight of each. */
function standInsOf(term: string, index: TextIndex): [string, number][] {
  // A number in a request is mostly an argument.
  if (/^\d+$/.test(term)) return [[term, WEIGHTS.number]];
  const forms: [string, number][] = [[term, 1]];
  synonyms ??= SYNONYMS.map((group) => group.flatMap(termsOf));
  for (const group of synonyms) if (group.includes(term)) for (const form of group) forms.push([form, WEIGHTS.synonym]);
  for (const form of formsOf(term, index)) forms.push([form, WEIGHTS.form]);
  // Names are full of short forms, such as `env` and `doc`.
  if (term.length === 3) for (const form of index.termsWith(`\n${term}`)) forms.push([form, WEIGHTS.form]);
  return forms;
}
