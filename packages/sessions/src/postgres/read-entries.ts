import type { Entry } from '@x/agent-base';
import { tryParseJson } from '@x/agent-base/kit';
import { checked, SUM_LENGTH, withChecksum } from '../checksum.js';
import { damagedAfter, isEntry } from '../damage.js';
import type { Query } from './connection.js';
import { keyOf, type Tables } from './tables.js';

/** A control character, which JSON text cannot hold. */
const SEPARATOR = '\x1e';
/** Is read for a row with no checksum: one of version 1, or one that was redacted. */
const UNCHECKED = '-'.repeat(SUM_LENGTH);

/** Entries as an append sends them: a line for each, with its checksum in front. The position seeds the checksum. */
export function encodeEntries(entries: readonly Entry[], at: number): string {
  return entries.map((entry, index) => withChecksum(JSON.stringify(entry), at + index)).join('\n');
}

function decodeEntry(row: string, position: number): unknown {
  const text = row.startsWith(UNCHECKED) ? row.slice(SUM_LENGTH) : checked(row, position);
  return text && tryParseJson(text);
}

/**
 * A session's entries from a position on, and the positions of the damaged among them.
 * Small entries come packed, 256 to a row, because receiving a row costs about as much as parsing an entry.
 * A stretch with a large, garbled or missing entry comes row by row.
 */
export async function readEntries(
  query: Query,
  tables: Tables,
  session: string,
  from: number,
): Promise<{ entries: Entry[]; positions: number[] }> {
  const range = `FROM ${tables.entries} WHERE session = s.id AND position BETWEEN first AND first + 255`;
  const withSum = `coalesce(sum, '${UNCHECKED}') || entry AS entry`;
  // Of a bare series the planner expects 1,000 rows, and then spends longer compiling the query than running it.
  const rows = await query<{ length: number; first: number; text: string | null; packed: boolean }>(
    `SELECT length, coalesce(position, first) AS first, coalesce(entry, pack) AS text, pack IS NOT NULL AS packed
     FROM ${tables.sessions} s CROSS JOIN unnest(ARRAY(SELECT generate_series($2, length - 1, 256))) first
     LEFT JOIN LATERAL (
       SELECT string_agg(entry, $3) AS pack
       FROM (SELECT ${withSum} ${range} AND octet_length(entry) < 65536 AND strpos(entry, $3) = 0 ORDER BY position) small
       HAVING count(*) = least(256, length - first)
     ) packed ON true
     LEFT JOIN LATERAL (SELECT position, ${withSum} ${range} AND pack IS NULL OFFSET 0) single ON true
     WHERE key = $1`,
    [keyOf(session), from, SEPARATOR],
  );
  const found: unknown[] = new Array(rows[0] ? rows[0].length - from : 0);
  for (const { first, text, packed } of rows) {
    if (text === null) continue;
    let position = first;
    for (const one of packed ? text.split(SEPARATOR) : [text]) found[position - from] = decodeEntry(one, position++);
  }
  const positions: number[] = [];
  const entries = Array.from(found, (entry, index) => {
    if (isEntry(entry)) return entry;
    positions.push(from + index);
    // Without a time, so that it is the same from wherever a read begins.
    return damagedAfter(undefined);
  });
  return { entries, positions };
}
