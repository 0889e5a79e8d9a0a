import { AgentError, isRecord } from '@x/agent-base';
import { z } from 'zod';
import type { KeyValueEntry } from './entry.js';

export const SNAPSHOT_VERSION = 1;
/** The last moment that a `Date` can hold. */
export const MAX_TIME = 8.64e15;

/** The contents of a store as plain JSON. */
export interface KeyValueSnapshot {
  readonly version: typeof SNAPSHOT_VERSION;
  readonly entries: readonly KeyValueEntry[];
}

export function entriesOf(snapshot: unknown): KeyValueEntry[] {
  if (isRecord(snapshot) && typeof snapshot.version === 'number' && snapshot.version > SNAPSHOT_VERSION) {
    throw new AgentError('newer_format', `This snapshot has version ${snapshot.version}. Upgrade @x/tools-memory.`);
  }
  const time = z.number().min(0).max(MAX_TIME);
  const entry = z.object({ key: z.string(), value: z.string(), updatedAt: time, expiresAt: time.optional() });
  const { data, error } = z
    .object({ version: z.literal(SNAPSHOT_VERSION), entries: z.array(entry) })
    .safeParse(snapshot);
  if (data) return data.entries;
  const problem = z.prettifyError({ issues: error.issues.slice(0, 3) });
  throw new AgentError('invalid_input', `Pass restore() the object that snapshot() returned.\n${problem}`);
}
