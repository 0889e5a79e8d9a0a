import { readFile } from 'node:fs/promises';

/** A UTF-8 file's text, without a byte-order mark. Rejects on any other encoding. */
export async function readText(file: string): Promise<string> {
  return new TextDecoder('utf-8', { fatal: true }).decode(await readFile(file));
}
