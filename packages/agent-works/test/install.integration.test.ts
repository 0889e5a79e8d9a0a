import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { root } from '../../../scripts/install-and-build.mjs';
import { installOrder, manifests, pack, tarballOf } from '../../../scripts/tarballs.mjs';
import { copyRepository, newProject, run, useCommand, useLibrary } from './project.js';

const names: string[] = [...manifests.keys()];
const { packageManager } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

// The @x scope on the registry is somebody else's. This server stands in for it, and must hear nothing.
const asked: unknown[] = [];
const scopeRegistry = createServer((request, response) => {
  asked.push(request.url);
  response.writeHead(404).end();
});
let env: NodeJS.ProcessEnv;

beforeAll(async () => {
  await once(scopeRegistry.listen(0, '127.0.0.1'), 'listening');
  const registry = `http://127.0.0.1:${(scopeRegistry.address() as AddressInfo).port}`;
  env = { ...process.env, 'npm_config_@x:registry': registry, npm_config_prefer_offline: 'true' };
  expect(await run(newProject('probe'), ['npm', 'config', 'get', '@x:registry'], env)).toContain(registry);
});

afterAll(() => {
  scopeRegistry.close();
  expect(asked).toEqual([]);
});

async function expectCommand(folder: string) {
  const { tour, answer } = await useCommand(folder);
  expect(tour).toContain('offline tour');
  expect(answer).toContain('We meet in Oslo.');
}

describe('from tarballs, with npm', () => {
  let tarballs: string;

  beforeAll(() => {
    tarballs = newProject('tarballs');
    pack(names, tarballs);
  });

  async function install(name: string) {
    const folder = newProject(name);
    for (const group of installOrder([name])) {
      await run(folder, ['npm', 'install', ...group.map((one) => join(tarballs, tarballOf(one)))], env);
    }
    return folder;
  }

  test.concurrent('agent-works, through add-to', async () => {
    const folder = newProject('meta');
    await run(root, ['npm', 'run', 'add-to', '--', folder, 'agent-works'], env);
    await useLibrary(folder, 'agent-works');
    await expectCommand(folder);
  });

  test.concurrent.for(names.filter((name) => name !== 'agent-works'))('%s', async (name) => {
    const folder = await install(name);
    for (const peer of Object.keys(manifests.get(name).peerDependenciesMeta ?? {})) {
      expect(existsSync(join(folder, 'node_modules', peer)), peer).toBe(false);
    }
    await useLibrary(folder, name);
  });

  test('the kernel is at most 2 packages and 1 MB', async () => {
    const modules = join(await install('agent-base'), 'node_modules');
    const { packages } = JSON.parse(readFileSync(join(modules, '.package-lock.json'), 'utf8'));
    const files = readdirSync(modules, { recursive: true }).map((file) => statSync(join(modules, String(file))));
    const bytes = files.reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0);
    console.log(`The kernel installs as ${Object.keys(packages).length} packages and ${bytes} bytes.`);
    expect(Object.keys(packages).length).toBeLessThanOrEqual(2);
    expect(bytes).toBeLessThanOrEqual(1_000_000);
  });
});

describe('from a git URL', () => {
  let url: string;

  beforeAll(async () => {
    const folder = await copyRepository();
    url = `git+${pathToFileURL(folder)}#${(await run(folder, ['git', 'rev-parse', 'HEAD'])).trim()}`;
  });

  test.concurrent('the command, with npm', { timeout: 900_000 }, async () => {
    const folder = newProject('command');
    await run(folder, ['npm', 'install', url], env);
    await expectCommand(folder);
  });

  async function install(name: string) {
    const specOf = (one: string) => `${url}&path:packages/${one}`;
    const own = name === 'agent-works' ? [name] : ['agent-base', ...(name === 'server' ? ['runner'] : []), name];
    const peers = Object.entries(manifests.get(name).peerDependencies ?? {}).filter(
      ([peer]) => !peer.startsWith('@x/') && !manifests.get(name).peerDependenciesMeta?.[peer],
    );
    const dependencies = Object.fromEntries([...own.map((one) => [`@x/${one}`, specOf(one)]), ...peers]);
    const folder = newProject(name, { dependencies });
    const settings = {
      overrides: Object.fromEntries(names.map((one) => [`@x/${one}`, specOf(one)])),
      onlyBuiltDependencies: names.map((one) => `@x/${one}@${specOf(one)}`),
    };
    writeFileSync(join(folder, 'pnpm-workspace.yaml'), JSON.stringify(settings));
    await run(folder, ['npx', '-y', packageManager, 'install'], env);
    return folder;
  }

  // Siblings go first: pnpm builds a package once, and then has it in its store.
  const installs = new Map<string, Promise<string>>();
  test.concurrent.for(installOrder(names).flat())('%s, with pnpm', async (name) => {
    const siblings: string[] = installOrder([name]).slice(0, -1).flat();
    const installed = Promise.all(siblings.map((one) => installs.get(one))).then(() => install(name));
    installs.set(name, installed);
    await useLibrary(await installed, name);
  });
});
