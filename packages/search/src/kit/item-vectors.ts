import { headOf } from '@x/agent-base';
import { serial } from '@x/agent-base/kit';
import type { EmbedderOption } from '../embedder.js';
import { Encoder } from './encoder.js';
import type { CatalogItem } from './item.js';
import { splitNames } from './terms.js';
import { quantize, VectorSet } from './vector-set.js';

const MAX_EMBEDDED = 1000;
const MAX_WITH_DETAILS = 600;

/** An item is as near as the nearer of two texts: details can name what a request asks for, and can also drown it. */
function passagesOf({ name, description, details }: CatalogItem): string[] {
  const brief = headOf(`${splitNames(name).replace(/[_.-]+/g, ' ')}: ${description}`, MAX_EMBEDDED);
  return details && brief.length < MAX_WITH_DETAILS
    ? [brief, headOf(`${brief} ${details}`, MAX_WITH_DETAILS)]
    : [brief];
}

/** Embeds lists of items, and keeps the recent vectors, so that a changed list embeds only what is new. */
export function embeddingsOf(embedder: EmbedderOption) {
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
