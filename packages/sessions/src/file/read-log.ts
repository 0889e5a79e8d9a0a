import { setImmediate } from 'node:timers/promises';
import type { Entry } from '@x/agent-base';
import { type Line, type LockedFile, readLines, readLinesBackwards } from '@x/node-kit';
import { hasChecksum, LogDecoder, parseLine } from './lines.js';
import { sizeWithoutTornAppend } from './torn-append.js';

const MAX_BLOCKING_BYTES = 16 * 1024 * 1024;

export interface WholeLog {
  readonly entries: Entry[];
  readonly badLines: readonly number[];
  /** Whether its last entry stands for a bad end, and is not yet in the file. */
  readonly endsBadly: boolean;
  /** In bytes, without an append that was never finished. */
  readonly size: number;
  readonly isReformatted: boolean;
}

/** Reads every line of a log, and sets aside those that are damaged. */
export async function readWhole(file: LockedFile): Promise<WholeLog> {
  const log = new LogDecoder(file.path);
  const size = sizeWithoutTornAppend(file);
  for await (const lines of readLines({ ...file, size })) for (const line of lines) log.add(textOf(line), line.number);
  const { entries, badLines, isReformatted } = log;
  return { endsBadly: log.end(), size, entries, badLines, isReformatted };
}

/** A line that is not UTF-8 and has no checksum is marked so that it cannot parse, or a call's arguments could change. */
function textOf({ text, isUtf8 }: Line): string {
  return isUtf8 || hasChecksum(text) ? text : `\ufffd${text}`;
}

/**
 * The entries from position `from` on, read backwards so that the cost does not depend on what lies before.
 * Gives nothing unless that entry exists, is near the end, and all after it are in order; then only the whole log can tell.
 */
export function readEnd(file: LockedFile, from: number): Entry[] | undefined {
  const { done, value } = stepsBack(file, from).next();
  return done ? value : undefined;
}

/** As `readEnd`, for an end of any size. Other work gets its turn meanwhile. */
export async function readFrom(file: LockedFile, from: number): Promise<Entry[] | undefined> {
  const steps = stepsBack(file, from);
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    await setImmediate();
  }
}

function* stepsBack(file: LockedFile, from: number): Generator<undefined, Entry[] | undefined> {
  const entries: Entry[] = [];
  let expected: number | undefined;
  let pausedAt = file.size;
  for (const raw of readLinesBackwards(file)) {
    const line = parseLine(textOf(raw), file.path);
    if (!line || line.n < from || (expected === undefined ? line.more : line.n !== expected)) return undefined;
    entries.push(line.entry);
    if (line.n === from) return entries.reverse();
    expected = line.n - 1;
    if (pausedAt - raw.start < MAX_BLOCKING_BYTES) continue;
    pausedAt = raw.start;
    yield;
  }
}
