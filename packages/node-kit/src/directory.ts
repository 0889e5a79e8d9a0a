import { mkdirSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname } from 'node:path';

const PRIVATE_DIRECTORY = 0o700;

/** A flushed file survives a power cut only if its name does. Windows cannot flush a directory. */
export async function flushDirectory(directory: string): Promise<void> {
  if (process.platform === 'win32') return;
  const handle = await open(directory);
  await handle.sync().finally(() => handle.close());
}

/** Creates a private directory, with any parents, to last. */
export async function makeDirectory(directory: string): Promise<void> {
  const first = mkdirSync(directory, { recursive: true, mode: PRIVATE_DIRECTORY });
  if (first === undefined) return;
  for (let made = directory; made.length >= first.length; made = dirname(made)) await flushDirectory(dirname(made));
}
