import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as meta from './index.js';

const packages = join(import.meta.dirname, '../..');
// node-kit holds helpers for add-ons, which the meta package does not export.
const parts = readdirSync(packages, { withFileTypes: true })
  .filter((entry) => entry.isDirectory() && !['agent-works', 'node-kit'].includes(entry.name))
  .map(({ name }) => name);

/** The values and types that an entry lists, but for those that it passes on from another package. */
function namesIn(entry: string) {
  const source = readFileSync(join(packages, entry), 'utf8');
  expect(source, `${entry} should list its names`).not.toMatch(/^export (?!(type )?\{)/m);
  const lists = [...source.matchAll(/^export (?:type )?\{([^}]*)\}(?! from '@x\/)/gm)].map((match) => match[1]);
  return lists.join().match(/\w+(?=\s*(,|$))/g) ?? [];
}

// `export *` drops a name that two packages have, without a word.
test('no two packages export one name', () => {
  const entries = [
    ...parts.map((name) => `${name}/src/index.ts`),
    ...['kit', 'providers', 'testing'].map((name) => `agent-base/src/${name}/index.ts`),
    'guard/src/secrets/index.ts',
  ];
  const names = entries.flatMap(namesIn);
  expect(names).toEqual(expect.arrayContaining(['createAgent', 'Middleware', 'temporalAgent', 'scriptedModel']));
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});

test('the meta package has the very exports of every package but ai-sdk and temporal', async () => {
  const included = parts.filter((name) => !['ai-sdk', 'temporal'].includes(name));
  const modules = await Promise.all(
    [...included, 'guard/secrets', 'sessions/requests'].map((name) => import(`@x/${name}`)),
  );
  expect({ ...meta }).toEqual(Object.assign({}, ...modules));
});
