import { closeSync, ftruncateSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import {
  appendLinesDurably,
  type Line as FileLine,
  flushDirectory,
  lockFile,
  readLines as readFileLines,
  readLinesBackwards,
  withLockedFile,
} from '@x/node-kit';
import { parseLine } from '../files.js';
import { type AuditRecord, isSealed, isTorn, type Line, type Link, ORIGIN, seal, type Unsealed } from './chain.js';

/** Chains records to the file's last, whichever process wrote that, and flushes them to the disk. */
export function appendRecords(path: string, bodies: readonly Unsealed[], key?: string): Promise<void> {
  return withLockedFile(path, async (file) => {
    let { fd, size } = file;
    let [line] = readLinesBackwards(file);
    const torn: Unsealed[] = [];
    if (line && isTorn(chainLine(line), path)) {
      torn.push({ at: Date.now(), type: 'torn', text: line.text });
      size = line.start;
      [line] = readLinesBackwards({ fd, size });
    }
    let last = line ? linkOf(line.text, path, key) : ORIGIN;
    let text = '';
    for (const body of [...torn, ...bodies]) {
      const sealed = seal(body, last, key);
      text += `${sealed.text}\n`;
      last = sealed;
    }
    if (torn.length > 0) ftruncateSync(fd, size);
    if (size === 0) await flushDirectory(dirname(path));
    await appendLinesDurably({ fd, size }, text);
  });
}

function chainLine({ text, isEnded }: FileLine): Line {
  return { text, ended: isEnded };
}

function linkOf(text: string, path: string, key: string | undefined): Link {
  const record = parseLine<AuditRecord>(text, path);
  if (record && isSealed(text, key)) return record;
  throw new Error('its last line is not an intact record under this key. Check it with verify(), or name a new file');
}

/** The lines that are not blank, as far as the file reached while nobody was writing to it. */
export async function* readLines(path: string): AsyncGenerator<Line> {
  // The lock is only held to learn the size, so that a slow reader holds up no writer.
  const locked = await lockFile(path, 'read');
  if (locked) closeSync(locked.fd);
  const fd = openSync(path, 'r');
  try {
    for await (const lines of readFileLines({ fd, size: locked?.size ?? 0 })) yield* lines.map(chainLine);
  } finally {
    closeSync(fd);
  }
}
