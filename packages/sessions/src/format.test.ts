import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const read = (path: string) => readFileSync(new URL(path, import.meta.url), 'utf8');
const all = (text: string, pattern: RegExp) => Array.from(text.matchAll(pattern), (match) => match.slice(1));

test("the format's page lists the kernel's entries and their fields", () => {
  const declared = all(read('../../agent-base/src/log/entry.ts'), /\{\s+type: '([\w-]+)'([^}]*)\}/g);
  const [, table] = read('../../../docs/log-format.md').split(/^\| (?:`type`|Value) .*$/m);
  const documented = all(table, /^\| `([\w-]+)` *\|([^|]*)\|/gm);
  expect(declared).not.toEqual([]);
  expect(documented.map(([type, fields]) => [type, all(fields, /`(.+?)`/g)])).toEqual(
    declared.map(([type, fields]) => [type, all(fields, /(\w+\??):/g)]),
  );
});
