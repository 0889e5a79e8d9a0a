import type { SessionStore } from './store.js';

// A run with no session gets an id that sorts by age, so that the expired are the first ones a store lists.
const PREFIX = 'temporary-';
const ID = /^temporary-(\d{13})-[0-9a-f-]{36}$/;
const SWEEP_EVERY_MS = 60_000;

/** How long a question of a run with no session waits, unless the agent says otherwise. */
export const TEMPORARY_LIFE_MS = 24 * 60 * 60_000;

export function temporaryId(): string {
  return `${PREFIX}${Date.now()}-${crypto.randomUUID()}`;
}

/** Whether an id was generated for a run that was given no session. */
export function isTemporary(session: string): boolean {
  return ID.test(session);
}

const sweptAt = new WeakMap<SessionStore, number>();

/** Deletes paused runs with no session that nobody has touched for `lifeMs`. */
export async function sweep(store: SessionStore, lifeMs: number): Promise<void> {
  const now = Date.now();
  if (now - (sweptAt.get(store) ?? 0) < Math.min(lifeMs, SWEEP_EVERY_MS)) return;
  sweptAt.set(store, now);
  for (
    let page = await store.list({ after: PREFIX });
    page.length > 0;
    page = await store.list({ after: page.at(-1) })
  ) {
    for (const id of page) {
      if (id > `${PREFIX}${now - lifeMs}~`) return;
      // Sessions named `<id>/…` belong to `<id>`, which sorts before them, and go once it has.
      const [owner = ''] = id.split('/', 1);
      const isDue = isTemporary(owner) && (owner === id || (await store.read(owner)).length === 0);
      if (isDue) await deleteIfExpired(store, id, lifeMs);
    }
  }
}

async function deleteIfExpired(store: SessionStore, id: string, lifeMs: number): Promise<void> {
  const lease = await store.acquire(id);
  if (!lease) return;
  try {
    const now = Date.now();
    // An agent that shares the store may have given its questions a longer life.
    const isLive = (await store.read(id)).some(
      (entry) => entry.at + lifeMs > now || (entry.type === 'question' && (entry.question.expiresAt ?? 0) > now),
    );
    if (!isLive) await store.delete(id);
  } finally {
    await lease.release();
  }
}
