import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { root } from '../../../scripts/install-and-build.mjs';
import { manifests, pack, tarballOf } from '../../../scripts/tarballs.mjs';
import { copyRepository, newProject, run } from './project.js';

const names: string[] = [...manifests.keys()];
const bin = (name: string) => join(root, 'node_modules/.bin', name);
let tarballs: string;

beforeAll(() => {
  tarballs = newProject('tarballs');
  pack(names, tarballs);
});

test.concurrent.for(names)('the tarball of %s is fit to publish', async (name) => {
  const tarball = join(tarballs, tarballOf(name));
  await run(tarballs, [bin('publint'), 'run', tarball, '--strict']);
  await run(tarballs, [bin('attw'), tarball, '--profile', 'esm-only', '--no-definitely-typed']);

  const read = (file: string) => run(tarballs, ['tar', '-xOf', tarball, `package/${file}`]);
  expect(await read('LICENSE')).toBe(readFileSync(join(root, 'LICENSE'), 'utf8'));
  expect(await read('package.json')).not.toContain('workspace:');
  const links =
    (await read('README.md')).replace(/^```.*?^```|`.*?`/gms, '').match(/(?<=\]\()(?!https:|#)[^)#]+/g) ?? [];
  expect(links.filter((path) => !existsSync(join(root, 'packages', name, path)))).toEqual([]);
});

test('changesets give every package one version', async () => {
  const copy = await copyRepository();
  symlinkSync(join(root, 'node_modules'), join(copy, 'node_modules'));
  await run(copy, [bin('changeset'), 'version']);
  const versions = names.map(
    (name) => JSON.parse(readFileSync(join(copy, 'packages', name, 'package.json'), 'utf8')).version,
  );
  expect(new Set(versions).size).toBe(1);
  if (manifests.get('agent-base').version === '0.0.0') expect(versions[0]).toBe('0.1.0');
});

test('the lockfile names no registry', () => {
  expect(readFileSync(join(root, 'pnpm-lock.yaml'), 'utf8')).not.toMatch(/tarball:|registry\.\w+\./);
});
