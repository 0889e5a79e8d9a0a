import { readFileSync } from 'node:fs';

/** Copied here by the build. */
export const DOCS = new URL('../dist/docs/', import.meta.url);

export function version(): string {
  return JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')).version;
}
