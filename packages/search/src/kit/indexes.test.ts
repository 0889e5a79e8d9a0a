import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seed } from '../../../../scripts/seed.mjs';
import { bestOf } from './scores.js';
import { TextIndex } from './text-index.js';
import { quantize, VectorSet } from './vector-set.js';

test('bestOf agrees with a sort', () => {
  const property = fc.property(
    fc.array(fc.nat(5), { maxLength: 60 }),
    fc.integer({ min: 1, max: 8 }),
    (values, limit) => {
      const sorted = [...values.keys()].filter((at) => values[at] > 0).sort((a, b) => values[b] - values[a] || b - a);
      expect(bestOf(Float32Array.from(values), limit, (a, b) => b - a)).toEqual(sorted.slice(0, limit));
    },
  );
  fc.assert(property, { seed });
});

test('after a removal, an index has the terms and scores of one that never had those documents', () => {
  const documents = fc.array(fc.tuple(fc.array(fc.constantFrom(...'abcdef')), fc.boolean()));
  const contentOf = (index) =>
    index
      .termsWith('\n')
      .sort()
      .map((term) => {
        const scores = [];
        index.match(term, (_, score) => scores.push(score));
        return [term, scores];
      });
  const property = fc.property(documents, (all) => {
    const [pruned, fresh] = [new TextIndex(), new TextIndex()];
    pruned.termsWith('a');
    fresh.termsWith('a');
    pruned.remove(all.map(([terms]) => pruned.add([terms, 1])).filter((document) => all[document][1]));
    for (const [terms, isGone] of all) if (!isGone) fresh.add([terms, 1]);
    expect(contentOf(pruned)).toEqual(contentOf(fresh));
  });
  fc.assert(property, { seed });
});

test('a term that is repeated very often stays with its own document', () => {
  const index = new TextIndex();
  index.add([Array(1000).fill('a'), 2]);
  index.add([['b'], 1]);
  const found = [];
  index.match('a', (document) => found.push(document));
  expect(found).toEqual([0]);
});

test.each([100, 9000])('among %i vectors of one sign, each is nearest to itself, also after a removal', (count) => {
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const vectors = Array.from({ length: count }, () => Float32Array.from({ length: 48 }, random));
  const set = new VectorSet(48);
  for (const [document, vector] of vectors.entries()) set.add(document, quantize(vector));
  const unit = (vector) => vector.map((value) => value / Math.hypot(...vector));
  const nearest = (document) => set.nearest(unit(vectors[document]), 1)[0].document;
  expect([0, 5, count - 1].map(nearest)).toEqual([0, 5, count - 1]);
  set.remove(new Set([5]));
  expect([0, 6, count - 1].map(nearest)).toEqual([0, 6, count - 1]);
  expect(nearest(5)).not.toBe(5);
});
