import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { APPROVE, CLIENTS, connect, INITIALIZE, textOf } from '../test/clients.js';

const server = { command: process.execPath, args: [`${import.meta.dirname}/../test/stdio-server.mjs`] };

test.each(CLIENTS)('a %s client lists, calls and approves, and stray output does no harm', async (kind) => {
  const client = await connect(kind, server, { onElicit: () => APPROVE });
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(['noisy', 'send', 'wait']);
  expect(textOf(await client.call('noisy'))).toBe('clean');
  expect(textOf(await client.call('send'))).toBe('sent');
});

test('when stdin closes while a timer is active, work is cancelled and the process exits', async () => {
  const child = spawn(server.command, server.args);
  onTestFinished(() => void child.kill());
  let log = '';
  child.stderr.on('data', (chunk) => (log += chunk));
  child.stdout.resume();
  const call = { jsonrpc: '2.0', id: 2, method: 'tools/call', params: { name: 'wait' } };
  child.stdin.write(`${JSON.stringify(INITIALIZE)}\r\n\nnot JSON\n${JSON.stringify(call)}\n`);
  await vi.waitFor(() => expect(log).toContain('started'), 30_000);
  child.stdin.end();
  expect(await once(child, 'close')).toEqual([0, null]);
  expect(log).toContain('cancelled');
});

test('a message of 12 MiB is served, and one past the limit ends the server with its reason', async () => {
  const child = spawn(server.command, server.args);
  onTestFinished(() => void child.kill());
  const log = text(child.stderr);
  child.stdin.on('error', () => {});
  child.stdin.write(`${JSON.stringify(INITIALIZE)}${' '.repeat(12 * 2 ** 20)}\n`);
  expect(String(await once(child.stdout, 'data'))).toContain('serverInfo');
  child.stdin.write(Buffer.alloc(65 * 2 ** 20, ' '));
  expect(await log).toContain('exceeded maximum size');
});
