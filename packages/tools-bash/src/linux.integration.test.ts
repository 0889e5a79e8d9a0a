import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, scratch, sleeper } from '../test/scratch.js';
import { commandTable } from '../test/tables.js';
import { createShell } from './index.js';

test.each(commandTable('hidden'))('with no list, bash does run the hidden command in %j', async (command) => {
  const cwd = scratch();
  await createShell({ cwd }).run(command);
  expect(existsSync(join(cwd, 'f'))).toBe(true);
});

test('the sandbox confines writes', async () => {
  // Outside /tmp, which the sandbox replaces.
  const [cwd, outside, inTmp] = [scratch(), scratch('/var/tmp'), scratch('/tmp')];
  symlinkSync(outside, join(cwd, 'link'));
  const command = `touch a ${outside}/b link/c; mkdir -p ${inTmp} && touch ${inTmp}/d && echo private > /dev/stdout`;
  const { stdout, stderr } = await createShell({ cwd, sandbox: true }).run(command);
  expect(stdout).toBe('private\n');
  expect(stderr.match(/Read-only file system/g)).toHaveLength(2);
  expect([cwd, outside, inTmp].map((directory) => readdirSync(directory))).toEqual([['a', 'link'], [], []]);

  mkdirSync(join(cwd, 'out'));
  await createShell({ cwd, sandbox: { writable: ['out', outside] } }).run('touch e out/f link/g');
  expect(['e', 'out/f', 'link/g'].map((path) => existsSync(join(cwd, path)))).toEqual([false, true, true]);
});

test("the sandbox cuts the network, and hides the host's processes", async () => {
  const server = createServer((socket) => socket.end('hello')).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const command = `cat < /dev/tcp/127.0.0.1/${(server.address() as AddressInfo).port}`;
  const cwd = scratch();
  expect(await createShell({ cwd, sandbox: true }).run(command)).toMatchObject({ stdout: '', exitCode: 1 });
  expect((await createShell({ cwd, sandbox: { network: true } }).run(command)).stdout).toBe('hello');
  expect((await createShell({ cwd, sandbox: true }).run('cat /proc/[0-9]*/comm')).stdout).not.toContain('node');
});

test.each([false, true])('cancelling ends processes that left the group (sandbox: %s)', async (sandbox) => {
  const { sleep, running } = sleeper();
  const controller = new AbortController();
  const command = `setsid -f ${sleep}; env -i timeout 700 ${sleep} & set -m; ${sleep} & wait`;
  const run = createShell({ cwd: scratch(), sandbox }).run(command, controller);
  await eventually(running).toBe(3);
  controller.abort();
  await expect(run).rejects.toThrow('aborted');
  await eventually(running).toBe(0);
});

test('a daemon that holds the output open does not hold up the call', async () => {
  const command = "setsid -f sh -c 'echo $$ > pid; exec sleep 600'; until [ -s pid ]; do sleep 0.01; done; cat pid";
  const { stdout, timedOut } = await createShell({ cwd: scratch() }).run(command);
  expect([stdout, timedOut]).toEqual([expect.stringMatching(/^\d+\n$/), false]);
  process.kill(Number(stdout));
});
