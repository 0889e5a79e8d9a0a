import { AgentError, type Entry, type EntryBody, isRecord } from '@x/agent-base';
import { RECORDS, toEntries } from '@x/agent-base/kit';

const VERSION = 1;

/**
 * The entries that add a value to a record. Its first name the owner and the session that it came from, so that it is
 * deleted with either, and end its run, so that it is never due.
 */
export function recordEntries(
  key: string,
  value: object,
  first: { readonly owner: string; readonly session: string | undefined } | undefined,
): Entry[] {
  const bodies = [{ type: 'note', key, value: { v: VERSION, ...value } } as EntryBody];
  if (first) {
    const { owner, session: parent = RECORDS } = first;
    bodies.unshift({ type: 'start', owner, parent }, { type: 'stop', outcome: 'completed' });
  }
  return toEntries(bodies);
}

/** The values that `recordEntries` wrote under a key. A damaged entry gives none. */
export function valuesIn(entries: readonly Entry[], key: string): Record<string, unknown>[] {
  return entries.flatMap((entry) => {
    if (entry.type !== 'note' || entry.key !== key || !isRecord(entry.value)) return [];
    const { v } = entry.value;
    if (Number(v) <= VERSION) return [entry.value];
    throw new AgentError('newer_format', `A record of the memory has format ${v}. Upgrade @x/memory to read it.`);
  });
}
