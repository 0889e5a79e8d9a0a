// Follows docs/tutorial.md: writes each listing to its file, runs each command, and compares what it prints.
import { exec, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';

const here = import.meta.dirname;
const page = readFileSync(join(here, '../../docs/tutorial.md'), 'utf8');
const blocks = [...page.matchAll(/^```(\w+)\n(.*?)^```/gms)].map(([, language, text]) => ({ language, text }));
const fileOf = (listing: string) => /^\/\/ (\S+)\n/.exec(listing)[1];

/** In the page's output, … stands for any text. */
function patternOf(output: string) {
  const parts = output.split(/ ?… ?/).map((part) => part.replace(/[^\w\s]/g, '\\$&'));
  return new RegExp(`^${parts.join('.*')}$`, 's');
}

test("this folder holds the last version of each of the tutorial's listings", () => {
  const listings = blocks.filter(({ language }) => language === 'ts').map(({ text }) => [fileOf(text), text]);
  const files = readdirSync(here).filter((file) => file.endsWith('.ts') && !file.includes('.integration.'));
  const contents = files.map((file) => [file, readFileSync(join(here, file), 'utf8')]);
  expect(Object.fromEntries(contents)).toEqual(Object.fromEntries(listings));
});

test('each command prints what the tutorial shows, and the server ends on SIGTERM', async () => {
  const cwd = mkdtempSync(join(tmpdir(), 'tutorial-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, 'package.json'), '{ "type": "module" }');
  symlinkSync(join(here, 'node_modules'), join(cwd, 'node_modules'));
  const env = { PATH: process.env.PATH, HOME: cwd, PORT: process.env.TUTORIAL_PORT };
  const servers = [];

  for (const { language, text } of blocks) {
    if (language === 'ts') writeFileSync(join(cwd, fileOf(text)), text);
    if (text === 'npx tsx server.ts\n') {
      const stdio = ['ignore', 'pipe', 'inherit'];
      const server = spawn(process.execPath, ['--import', 'tsx', 'server.ts'], { cwd, env, stdio });
      onTestFinished(() => void server.kill('SIGKILL'));
      servers.push(server);
      await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
    }
    if (language !== 'console') continue;
    for (const [, command, output] of text.matchAll(/^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)/gm)) {
      const { stdout } = await promisify(exec)(command.replace(':3000', `:${env.PORT}`), { cwd, env });
      expect(stdout.trim(), command).toMatch(patternOf(output.trim()));
    }
  }

  expect(servers).toHaveLength(1);
  servers[0].kill('SIGTERM');
  expect(await once(servers[0], 'exit')).toEqual([0, null]);
});

// In this file, since add-to builds the packages, which must not happen while the tutorial runs.
test('add-to replaces every package of an earlier commit, in a project with no node_modules', async () => {
  const scratch = mkdtempSync(join(tmpdir(), 'add-to-'));
  // Stands in for the registry's @x scope, which is somebody else's.
  const asked: unknown[] = [];
  const registry = createServer((request, response) => {
    asked.push(request.url);
    response.writeHead(404).end();
  });
  onTestFinished(() => {
    registry.close();
    rmSync(scratch, { recursive: true });
  });
  await once(registry.listen(0, '127.0.0.1'), 'listening');
  const env = {
    ...process.env,
    'npm_config_@x:registry': `http://127.0.0.1:${(registry.address() as AddressInfo).port}`,
  };
  const project = join(scratch, 'app');
  const run = async (program: string, ...args: string[]) =>
    (await promisify(execFile)(program, args, { cwd: project, env })).stdout;

  mkdirSync(join(project, 'vendor'), { recursive: true });
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  const earlier = [
    { name: 'focus', dependencies: {}, flag: '--save' },
    { name: 'guard', dependencies: { '@x/focus': '0.0.0-old' }, flag: '--save-dev' },
  ];
  for (const { name, dependencies, flag } of earlier) {
    const folder = join(scratch, name);
    mkdirSync(folder);
    writeFileSync(
      join(folder, 'package.json'),
      JSON.stringify({ name: `@x/${name}`, version: '0.0.0-old', dependencies }),
    );
    await run('npm', 'pack', folder, '--pack-destination', 'vendor');
    await run('npm', 'install', flag, `./vendor/x-${name}-0.0.0-old.tgz`);
  }
  rmSync(join(project, 'node_modules'), { recursive: true });

  await run('node', join(here, '../../scripts/add-to.mjs'), project, 'agent-base');

  expect(await run('node', '-e', "import('@x/guard').then(({ budget }) => console.log(typeof budget))")).toBe(
    'function\n',
  );
  const { devDependencies } = JSON.parse(readFileSync(join(project, 'package.json'), 'utf8'));
  expect(Object.keys(devDependencies)).toEqual(['@x/guard']);
  expect(asked).toEqual([]);
});
