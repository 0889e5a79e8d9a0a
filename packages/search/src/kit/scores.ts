/** A document, and the cosine of its vector with a query's. */
export interface Neighbour {
  readonly document: number;
  readonly similarity: number;
}

/** The indexes of the `limit` highest scores above zero, best first. `before` orders equal scores. */
export function bestOf(
  scores: Float32Array,
  limit: number,
  before: (a: number, b: number) => number = (a, b) => a - b,
): number[] {
  const order = (a: number, b: number) => (scores[b] as number) - (scores[a] as number) || before(a, b);
  let best: number[] = [];
  let [floor, last] = [0, -1];
  for (let index = 0; index < scores.length; index++) {
    const score = scores[index] as number;
    if (!(score > floor || (score === floor && last >= 0 && before(index, last) < 0))) continue;
    if (best.push(index) < limit * 2) continue;
    best = best.sort(order).slice(0, limit);
    last = best.at(-1) as number;
    floor = scores[last] as number;
  }
  return best.sort(order).slice(0, limit);
}

/**
 * Each document's similarity on a scale from 0 for the farthest of `neighbours` to 1 for the nearest. Models differ
 * widely in the cosines that they give to unrelated texts, so the cosines themselves cannot be added to a word score.
 */
export function closenessOf(neighbours: readonly Neighbour[]): Map<number, number> {
  const similarities = neighbours.map(({ similarity }) => similarity);
  const nearest = Math.max(...similarities);
  const lowest = Math.min(...similarities);
  // Among a few documents even the farthest may be a match.
  const farthest = Math.max(0, neighbours.length < 10 ? lowest / 2 : lowest);
  const closeness = new Map<number, number>();
  for (const { document, similarity } of neighbours) {
    if (similarity <= 0) continue;
    const value = nearest > farthest ? (similarity - farthest) / (nearest - farthest) : 1;
    if (value > (closeness.get(document) ?? 0)) closeness.set(document, value);
  }
  return closeness;
}
