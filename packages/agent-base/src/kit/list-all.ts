import type { SessionStore } from '../log/store.js';

const PAGE_SIZE = 1000;

/** The ids of all sessions that begin with `prefix` and are longer than it, in ascending order. */
export async function listAll(store: Pick<SessionStore, 'list'>, prefix = ''): Promise<string[]> {
  const ids: string[] = [];
  for (let after = prefix || undefined; ; after = ids.at(-1)) {
    const page = (await store.list({ after, limit: PAGE_SIZE })).filter((id) => id.startsWith(prefix));
    ids.push(...page);
    if (page.length < PAGE_SIZE) return ids;
  }
}
