import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** The path of an empty database, which is removed after the test. */
export async function create() {
  const directory = mkdtempSync(join(tmpdir(), 'tools-sql-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const path = join(directory, 'a b#?%20.db');
  writeFileSync(path, '');
  return path;
}
