// Follows docs/tutorial.md: writes each listing to its file, runs each command, and compares what it prints.
import { exec, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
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
