import { headOf } from '@x/agent-base';
import { serial } from '@x/agent-base/kit';
import type { EmbedderOption } from '../embedder.js';
import { Encoder, warnOfEmbedder } from './encoder.js';
import { SYNONYMS } from './english.js';
import { bestOf, closenessOf } from './scores.js';
import { splitNames, termsOf, withNameParts } from './terms.js';
import { TextIndex } from './text-index.js';
import { quantize, VectorSet } from './vector-set.js';

/** A tool, a skill or anything else with a name. */
export interface CatalogItem {
  readonly name: string;
  readonly description: string;
  /** Text that counts for less, such as a tool's parameters. */
  readonly details?: string;
}

/** What a search needs of its run. */
export interface SearchScope {
  readonly signal?: AbortSignal;
  warn(code: string, message: string): void;
}

/** Gives the indexes of the items that match a query, best first. */
export type Catalog = (query: string, scope: SearchScope) => Promise<number[]>;

/** What each counts for, beside a word of the query that is in the description. */
const WEIGHTS = { name: 2, details: 0.4, prefix: 0.5, slip: 0.5, synonym: 0.4, number: 0.3, meaning: 1 };
const NEIGHBOURS = 400;
const MAX_EMBEDDED = 1000;
const MAX_WITH_DETAILS = 600;

/** Each embedder's recent vectors, so that a changed list embeds only what is new. */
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
      for (const [form, weight] of formsOf(term, index)) {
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
function formsOf(term: string, index: TextIndex): [string, number][] {
  // A number in a request is mostly an argument.
  if (/^\d+$/.test(term)) return [[term, WEIGHTS.number]];
  const forms: [string, number][] = [[term, 1]];
  synonyms ??= SYNONYMS.map((group) => group.flatMap(termsOf));
  for (const group of synonyms) if (group.includes(term)) for (const form of group) forms.push([form, WEIGHTS.synonym]);
  if (term.length < 3) return forms;
  const maySlip = term.length > 4 && index.count(term) === 0;
  for (const form of index.terms()) {
    if (form.startsWith(term) || (form.length > 3 && term.startsWith(form))) forms.push([form, WEIGHTS.prefix]);
    else if (maySlip && isOneSlipFrom(term, form)) forms.push([form, WEIGHTS.slip]);
  }
  return forms;
}

/** Whether one letter was added, dropped or changed, or two were swapped. */
function isOneSlipFrom(a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > 1) return false;
  const shorter = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < shorter && a[start] === b[start]) start++;
  while (start + end < shorter && a.at(-1 - end) === b.at(-1 - end)) end++;
  const differing = Math.max(a.length, b.length) - start - end;
  return differing <= 1 || (differing === 2 && a[start] === b[start + 1] && a[start + 1] === b[start]);
}

/** An item is as near as the nearer of two texts: details can name what a request asks for, and can also drown it. */
function passagesOf({ name, description, details }: CatalogItem): string[] {
  const brief = headOf(`${splitNames(name).replace(/[_.-]+/g, ' ')}: ${description}`, MAX_EMBEDDED);
  return details && brief.length < MAX_WITH_DETAILS
    ? [brief, headOf(`${brief} ${details}`, MAX_WITH_DETAILS)]
    : [brief];
}

function embeddingsOf(embedder: EmbedderOption) {
  const encoder = new Encoder(embedder);
  const inOrder = serial();
  const known = new Map<string, Int8Array>();
  let largest = 0;

  async function vectorsOf(items: readonly CatalogItem[], size: number, signal?: AbortSignal): Promise<VectorSet> {
    const passages = items.flatMap((one, item) => passagesOf(one).map((text) => ({ item, text })));
    const texts = passages.map(({ text }) => text);
    const missing = [...new Set(texts)].filter((text) => !known.has(text)).map((text) => ({ text }));
    for await (const batch of encoder.documents(missing, signal)) {
      for (const [{ text }, vector] of batch) known.set(text, quantize(vector));
    }
    const vectors = new VectorSet(size);
    for (const { item, text } of passages) {
      const vector = known.get(text) as Int8Array;
      vectors.add(item, vector);
      known.delete(text);
      known.set(text, vector);
    }
    // Those that were used longest ago go first.
    largest = Math.max(largest, texts.length);
    for (const text of known.keys()) if (known.size > largest * 4) known.delete(text);
    return vectors;
  }

  return { encoder, vectorsOf: (...args: Parameters<typeof vectorsOf>) => inOrder(() => vectorsOf(...args)) };
}
