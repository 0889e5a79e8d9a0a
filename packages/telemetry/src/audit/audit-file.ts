import { createReadStream } from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { appendWhole, locked, NEWLINE, openToAppend, parseLine } from '../files.js';
import { type AuditRecord, isSealed, isTorn, type Line, type Link, ORIGIN, seal, type Unsealed } from './chain.js';

/** Chains records to the file's last, whichever process wrote that, and flushes them to the disk. */
export async function appendRecords(path: string, bodies: readonly Unsealed[], key?: string): Promise<void> {
  const file = await openToAppend(path);
  await locked(file, 'write', async () => {
    let { size } = await file.stat();
    let line = await lastLine(file, size);
    const torn: Unsealed[] = [];
    if (line && isTorn(line, path)) {
      torn.push({ at: Date.now(), type: 'torn', text: line.text });
      size = line.start;
      line = await lastLine(file, size);
    }
    let last = line ? linkOf(line, path, key) : ORIGIN;
    let text = line?.ended === false ? '\n' : '';
    for (const body of [...torn, ...bodies]) {
      const sealed = seal(body, last, key);
      text += `${sealed.text}\n`;
      last = sealed;
    }
    if (torn.length > 0) await file.truncate(size);
    // A new file outlasts a power cut only if its name does. Windows cannot flush a directory.
    if (size === 0 && process.platform !== 'win32') {
      const directory = await open(dirname(path));
      await directory.sync().finally(() => directory.close());
    }
    await appendWhole(file, size, text, true);
  });
}

function linkOf({ text }: Line, path: string, key: string | undefined): Link {
  const record = parseLine<AuditRecord>(text, path);
  if (record && isSealed(text, key)) return record;
  throw new Error('its last line is not an intact record under this key. Check it with verify(), or name a new file');
}

/** The last line that is not blank, and the byte at which it starts. */
async function lastLine(file: FileHandle, size: number): Promise<(Line & { start: number }) | undefined> {
  for (let span = 4096; ; span *= 8) {
    const from = Math.max(0, size - span);
    const { buffer } = await file.read(Buffer.alloc(size - from), 0, size - from, from);
    for (let end = buffer.length; end > 0; ) {
      const start = buffer.lastIndexOf(NEWLINE, end - 1) + 1;
      if (start === 0 && from > 0) break;
      const text = buffer.toString('utf8', start, end).trim();
      if (text) return { text, ended: end < buffer.length, start: from + start };
      end = start - 1;
    }
    if (from === 0) return undefined;
  }
}

/** The lines that are not blank, as far as the file reached while nobody was writing to it. */
export async function* readLines(path: string): AsyncGenerator<Line> {
  const file = await open(path);
  const { size } = await locked(file, 'read', () => file.stat());
  if (size === 0) return;
  // Not `readline`, which also breaks at U+2028 inside a record.
  let rest = '';
  for await (const chunk of createReadStream(path, { encoding: 'utf8', end: size - 1 })) {
    const lines = (chunk as string).split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() as string;
    for (const line of lines) if (line.trim()) yield { text: line.trim(), ended: true };
  }
  if (rest.trim()) yield { text: rest.trim(), ended: false };
}
