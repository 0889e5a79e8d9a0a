import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { createFiles, type FilesOptions } from '../src/index.js';

/** A root that holds `contents`, in a directory of its own that stands for the outside. */
export function scratch(contents: Record<string, string | Buffer> = {}, options: Partial<FilesOptions> = {}) {
  const outside = mkdtempSync(join(tmpdir(), 'tools-fs-'));
  onTestFinished(() => rmSync(outside, { recursive: true }));
  const root = join(outside, 'root');
  const at = (path: string) => join(root, path);
  mkdirSync(root);
  for (const [path, content] of Object.entries(contents)) {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), content);
  }
  return { outside, root, at, files: createFiles({ root, ...options }) };
}
