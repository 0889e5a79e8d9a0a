import { execFileSync } from 'node:child_process';
import { appendFileSync, chmodSync, existsSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { callTool, createAgent, defineTool } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { McpServerBuilder } from '@x/mcp-server';
import { subAgents } from '@x/multi-agent';
import { expect, onTestFinished, test, vi } from 'vitest';
import { call, delegating, echo, linesOf, pay, scratchFile, startWriter } from '../../test/setup.js';
import { toolHistory } from './tool-history.js';

const WAIT = { timeout: 50_000 };
const outputs = (records) => records.map(({ output }) => output).join('');
async function say(history, texts) {
  for (const text of texts) await callTool(echo, { text }, { use: [history] });
}

test('records calls that ran, were invalid, unknown or denied, each once', async () => {
  const history = toolHistory();
  const script = [
    call('echo', { text: 'hi' }),
    call('echo', { text: 1 }),
    call('nope'),
    call('pay', { cents: 5 }),
    'ok',
  ];
  const agent = createAgent({
    model: scriptedModel(script),
    tools: [echo, pay],
    use: [history],
    approve: () => 'deny',
  });
  await agent.run('Go', { session: 's' });
  expect(await history.recent()).toMatchObject([
    { session: 's', tool: 'echo', args: { text: 'hi' }, status: 'ok', output: 'hi' },
    { tool: 'echo', args: { text: 1 }, status: 'invalid' },
    { tool: 'nope', status: 'invalid' },
    { tool: 'pay', args: { cents: 5 }, status: 'denied' },
  ]);
});

test("records a child's calls once, also when the child has the same history", async () => {
  const history = toolHistory();
  const { model, childModel } = delegating([call('echo', { text: 1 }), call('echo', { text: 'deep' }), 'Seen.']);
  await createAgent({ model, tools: [echo], use: [history, subAgents({ childModel, childUse: [history] })] }).run('Go');
  expect(await history.recent({ tool: 'echo' })).toMatchObject([
    { path: 'root/scout', args: { text: 1 }, status: 'invalid' },
    { path: 'root/scout', output: 'deep' },
  ]);
});

test('keeps apart the parallel calls of an MCP server', async () => {
  const history = toolHistory();
  const server = await new McpServerBuilder().withTools([echo]).use(history).withJsonRoutes().startOn(0);
  onTestFinished(() => server.close());
  const post = (text) =>
    fetch(new URL('/tools/execute', server.url), {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ tool: 'echo', parameters: { text } }),
    });
  await Promise.all(['a', 'b', 'c', 4].map(post));
  const seen = (await history.recent()).map(({ args, status, output }) => [
    args.text,
    status === 'ok' ? output : status,
  ]);
  expect(Object.fromEntries(seen)).toEqual({ a: 'a', b: 'b', c: 'c', 4: 'invalid' });
});

test('pages and filters the newest calls', async () => {
  const history = toolHistory({ keep: 5 });
  await say(history, 'abcdefghijkl');
  expect(outputs(await history.recent())).toBe('hijkl');
  expect(outputs(await history.recent({ limit: 2 }))).toBe('kl');
  expect(outputs(await history.recent({ offset: 0, limit: 2 }))).toBe('hi');
  expect(outputs(await history.recent({ offset: -3, limit: 2 }))).toBe('jk');
  expect(outputs(await history.recent({ offset: -99 }))).toBe('hijkl');
  expect(outputs(await history.recent({ since: '2001-01-01' }))).toBe('hijkl');
  for (const query of [{ limit: 0 }, { tool: 'pay' }, { since: Date.now() + 60_000 }]) {
    expect(await history.recent(query)).toEqual([]);
  }
  await expect(history.recent({ since: 'soon' })).rejects.toThrow('`since` must be');
  await expect(history.recent({ offset: 0.5 })).rejects.toThrow('`offset` must be');
  expect(() => toolHistory({ rotateAt: 0 })).toThrow('`rotateAt` must be');
});

test('writes a private file on its timer, without a secret that the tool repeats', async () => {
  const file = scratchFile();
  const history = toolHistory({ file, flushMs: 5 });
  const login = defineTool({ ...echo, execute: ({ password }) => `Welcome, ${password}` });
  await callTool(login, { text: '', password: 'correct horse' }, { use: [history] });
  await vi.waitFor(() => expect(linesOf(file)).toHaveLength(1), WAIT);
  expect(JSON.parse(linesOf(file)[0])).toMatchObject({
    args: { password: '[redacted]' },
    output: 'Welcome, [redacted]',
  });
  expect(statSync(file).mode & 0o777).toBe(0o600);
});

test('rotates, and a new history reads across the rotation', async () => {
  const file = scratchFile();
  const history = toolHistory({ file, rotateAt: 4 });
  await say(history, 'abcdefghij');
  await history.close();
  expect([linesOf(`${file}.1`).length, linesOf(file).length]).toEqual([4, 2]);
  const next = toolHistory({ file, rotateAt: 4 });
  await say(next, 'k');
  expect(outputs(await next.recent())).toBe('efghijk');
  await next.close();
  expect(outputs(await history.recent())).toBe('efghijk');
});

test('goes on after a kill that leaves half a line', async () => {
  const file = scratchFile();
  const writer = startWriter({ file, name: 'a', calls: 1e9, flushMs: 1, rotateAt: 50 });
  await vi.waitFor(() => expect(existsSync(`${file}.1`)).toBe(true), WAIT);
  writer.child.kill('SIGKILL');
  await writer.done;
  appendFileSync(file, '{"v":1,"at":17');
  const history = toolHistory({ file, onError: () => {} });
  await say(history, 'z');
  await history.close();
  const records = await history.recent();
  expect(records.pop().output).toBe('z');
  expect(records.length).toBeGreaterThanOrEqual(50);
  expect(records.map(({ args }) => args.n - records[0].args.n)).toEqual(records.map((_, n) => n));
});

test('two processes share a file through a rotation, and lose nothing at exit', async () => {
  const file = scratchFile();
  await Promise.all(['a', 'b'].map((name) => startWriter({ file, name, calls: 700, flushMs: 2, rotateAt: 800 }).done));
  expect([linesOf(`${file}.1`).length, linesOf(file).length]).toEqual([800, 600]);
  for (const tool of ['a', 'b']) {
    const records = await toolHistory({ file, keep: 2000 }).recent({ tool });
    expect(records.map(({ args }) => args.n)).toEqual([...Array(700).keys()]);
  }
});

test('serves calls and old records from a read-only place, and says so once', async () => {
  const file = scratchFile();
  await startWriter({ file, name: 'a', calls: 3 }).done;
  for (const path of [file, `${file}.lock`]) chmodSync(path, 0o444);
  chmodSync(dirname(file), 0o555);
  const { code, output } = await startWriter({ file, name: 'b', calls: 200, flushMs: 1, unprivileged: true }).done;
  chmodSync(dirname(file), 0o700);
  expect([code, output.match(/cannot be written: EACCES/g)?.length]).toEqual([0, 1]);
  expect(output).toContain('recent: 203');
});

test('leaves no half line when the disk fills up', async () => {
  const file = scratchFile();
  const { code, output } = await startWriter({ file, name: 'a', calls: 300, flushMs: 1 }, 'ulimit -f 8').done;
  expect([code, output.includes('EFBIG')]).toEqual([0, true]);
  const counts = linesOf(file).map((line) => JSON.parse(line).args.n);
  expect(counts).toEqual([...counts.keys()]);
});

test('writes what waited once the disk is back', async () => {
  const file = scratchFile();
  mkdirSync(file);
  const onError = vi.fn();
  const history = toolHistory({ file, flushMs: 5, onError });
  await say(history, 'ab');
  await vi.waitFor(() => expect(onError).toHaveBeenCalled(), WAIT);
  expect(outputs(await history.recent())).toBe('ab');
  rmSync(file, { recursive: true });
  await vi.waitFor(() => expect(linesOf(file)).toHaveLength(2), WAIT);
});

test('reads a file that an editor saved, and names a newer format', async () => {
  const file = scratchFile();
  const onError = vi.fn();
  writeFileSync(file, '\ufeff{"v":1,"at":1,"output":"a"}\r\n\r\n{"v":1,"at":2,"output":"b"}');
  expect(outputs(await toolHistory({ file }).recent())).toBe('ab');
  writeFileSync(file, '{"v":2}\n');
  await toolHistory({ file, onError }).recent();
  expect(onError.mock.calls[0][0].message).toContain('Upgrade');
  writeFileSync(file, 'tool,status\n');
  await toolHistory({ file, onError }).recent();
  expect(onError.mock.calls[1][0].message).toContain('no line of it');
});

test('names a damaged line once, and gives the other calls', async () => {
  const file = scratchFile();
  const onError = vi.fn();
  writeFileSync(file, '{"v":1,"at":1,"output":"a"}\n{"v":1,"a\n{"v":1,"at":2,"output":"b"}\n');
  const history = toolHistory({ file, onError });
  expect(outputs(await history.recent())).toBe('ab');
  await say(history, 'c');
  await history.close();
  expect(outputs(await history.recent())).toBe('abc');
  expect(onError.mock.calls).toMatchObject([[{ message: expect.stringContaining(`line 2 of ${file}`) }]]);
});

test('does not hang on a pipe', async () => {
  const file = scratchFile();
  const onError = vi.fn();
  execFileSync('mkfifo', [file]);
  const history = toolHistory({ file, onError });
  await say(history, 'a');
  await history.close();
  expect(outputs(await history.recent())).toBe('a');
  expect(onError.mock.calls[0][0].message).toContain('not a regular file');
});

test('loses no call to process.exit', async () => {
  const file = scratchFile();
  await startWriter({ file, name: 'a', calls: 100, flushMs: 60_000, exits: true }).done;
  expect(linesOf(file)).toHaveLength(100);
});

test('writes a call at once, so that a signal cannot lose it, unless `flushMs` says to wait', async () => {
  const [file, batched] = [scratchFile(), scratchFile()];
  const waiting = toolHistory({ file: batched, flushMs: 1000 });
  onTestFinished(() => void vi.useRealTimers());
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  await callTool(echo, { text: 'a' }, { use: [waiting, toolHistory({ file })] });
  vi.advanceTimersByTime(1);
  vi.useRealTimers();
  await vi.waitFor(() => expect(linesOf(file)).toHaveLength(1), WAIT);
  expect(existsSync(batched)).toBe(false);
  await waiting.close();
});
