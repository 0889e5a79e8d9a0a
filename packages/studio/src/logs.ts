import { AgentError, type Entry, FORMAT_VERSION, type SessionStore } from '@x/agent-base';
import { priceOf } from '@x/guard';
import { isDriven, listSessions } from '@x/sessions';
import type { Family } from './view/family.js';
import type { SessionLog } from './view/shapes.js';

const ALL = 1_000_000;

/** Gives each request its published price as `meta.usd`, unless its server stated one. */
export async function withPrices(entries: readonly Entry[]): Promise<Entry[]> {
  const priced = [...entries];
  for (const [position, entry] of entries.entries()) {
    if (entry.type !== 'request' || entry.error || entry.meta?.usd !== undefined) continue;
    const usd = await priceOf(entry.model, entry.usage);
    if (usd !== undefined) priced[position] = { ...entry, meta: { ...entry.meta, usd } };
  }
  return priced;
}

/** Reads a session and its children, with prices. Of the logs in `known` it reads only the new entries. */
export async function readFamily(store: SessionStore, id: string, known: readonly SessionLog[] = []): Promise<Family> {
  const earlier = new Map(known.map((log) => [log.id, log]));
  let top = await readLog(store, id, earlier.get(id));
  if (top.entries.length === 0) throw new AgentError('unknown_session', `There is no session "${id}".`);
  const isHeld = await isDriven(store, id);
  // A run that ended after the first read has let its lease go, and must not pass for a crash.
  const { length } = top.entries;
  if (!isHeld) top = await readLog(store, id, top);
  const family: [SessionLog, ...SessionLog[]] = [{ ...top, isDriven: isHeld || top.entries.length > length }];
  const children: SessionLog[] = [];
  for (let parents = [id]; parents.length > 0; ) {
    const pages = await Promise.all(parents.map((parent) => listSessions(store, { parent, limit: ALL })));
    const found = pages.flatMap(({ sessions }) => sessions);
    parents = found.map((child) => child.id);
    for (const child of found) {
      const log = earlier.get(child.id);
      children.push(log?.entries.length === child.entries ? log : await readLog(store, child.id, log));
    }
  }
  // A child with no input is where a queued message waits until middleware has masked or refused it.
  const agents = children.filter(({ entries }) => entries.some(({ type }) => type === 'input'));
  // In order of age, so that a new child changes no step's key.
  family.push(...agents.sort((a, b) => (a.entries.at(0)?.at ?? 0) - (b.entries.at(0)?.at ?? 0)));
  return family;
}

async function readLog(store: SessionStore, id: string, known?: SessionLog): Promise<SessionLog> {
  const last = known?.entries.at(-1);
  const read = await store.read(id, known && last ? known.entries.length - 1 : 0);
  if (read.some(({ v }) => v > FORMAT_VERSION)) {
    throw new AgentError('newer_format', `A newer version wrote the session "${id}". Upgrade to open it.`);
  }
  if (!known || !last) return { id, entries: await withPrices(read) };
  // The session was deleted, and perhaps begun again.
  if (read[0]?.at !== last.at) return readLog(store, id);
  return read.length === 1 ? known : { id, entries: [...known.entries, ...(await withPrices(read.slice(1)))] };
}
