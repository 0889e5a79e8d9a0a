import { bestOf } from '@x/search/kit';
import type { StoredFact } from '../facts/owner-facts.js';
import type { Conversation, Spoken } from './conversation.js';
import type { Recollection } from './recollection.js';

/** What an index's number stands for. */
export type Item =
  (Spoken & { readonly conversation: Conversation }) | { readonly fact: StoredFact; readonly at: number };

/** Of equal scores the newer is first. A message that forks have copied appears once, in the original if that matches. */
export function resultsOf(items: readonly (Item | undefined)[], scores: Float32Array, limit: number): Recollection[] {
  const before = (a: number, b: number) => (items[b] as Item).at - (items[a] as Item).at || b - a;
  for (let wanted = limit * 2; ; wanted *= 4) {
    const best = bestOf(scores, wanted, before);
    const found = new Map<string, Recollection>();
    const forks = new Set<string>();
    for (const message of best) {
      const [item, score] = [items[message] as Item, scores[message] as number];
      if ('fact' in item) {
        const { id, session: _, ...fact } = structuredClone(item.fact);
        found.set(id, { kind: 'fact', ...fact, session: fact.source.session, position: fact.source.position, score });
        continue;
      }
      const { conversation, ...spoken } = item;
      const one: Recollection = { kind: 'message', ...spoken, session: conversation.id, score };
      const key = `${item.at} ${item.position} ${item.text}`;
      const twin = found.get(key);
      if (!twin && conversation.isFork) forks.add(key);
      if (!twin) found.set(key, one);
      else if (conversation.isFork) continue;
      else if (forks.delete(key)) found.set(key, { ...one, score: twin.score });
      else found.set(`${message}`, one);
    }
    if (found.size >= limit || best.length < wanted) return [...found.values()].slice(0, limit);
  }
}
