import { expect, onTestFinished, test, vi } from 'vitest';
import { call, faulty, hubOf, isRunning, until } from '../test/setup.js';

test('a server that dies in a call gives an unknown outcome, and comes back with the same tools', async () => {
  const [server, other] = [faulty(), faulty()];
  const states: string[] = [];
  const hub = hubOf(
    { s: server.config, other: other.config },
    { onStatus: ({ name, state }) => name === 's' && states.push(state) },
  );
  const before = await hub.listTools();
  const result = await call(hub, 'mcp__s__die');
  expect(result).toEqual({
    status: 'unknown',
    text: expect.stringMatching(/exited with code 3.*\nfatal: \[redacted]/),
  });
  await until(() => expect(states).toEqual(['connecting', 'ready', 'failed', 'connecting', 'ready']));
  expect((await hub.listTools()).every((tool, index) => tool === before[index])).toBe(true);
  for (const name of ['s', 'other']) expect((await call(hub, `mcp__${name}__echo`)).status).toBe('ok');
  expect(server.logged('call')).toEqual(['die', 'echo']);
  expect(other.pids()).toHaveLength(1);
});

test('while a killed server stays down, its calls fail as not sent, and then work again', async () => {
  const server = faulty();
  const hub = hubOf({ s: server.config });
  await hub.connectAll();
  server.set({ crash: true });
  process.kill(server.pids()[0], 'SIGKILL');
  await until(() => expect(hub.status()[0].state).not.toBe('ready'));
  expect(await call(hub, 'mcp__s__echo')).toEqual({
    status: 'error',
    text: expect.stringContaining('nothing was done'),
  });
  server.set({});
  await until(() => expect(hub.status()[0].state).toBe('ready'));
  expect(server.logged('call')).toEqual([]);
});

test('the pause before each new try doubles', async () => {
  const spies = [vi.spyOn(Math, 'random').mockReturnValue(0), vi.spyOn(globalThis, 'setTimeout')];
  onTestFinished(() => void vi.restoreAllMocks());
  await hubOf({ s: { command: 'no-such-program' } }, { reconnectDelayMs: 7 }).connectAll();
  const pauses = () => spies[1].mock.calls.map(([, ms]) => ms).filter((ms) => ms && ms % 7 === 0);
  await until(() => expect(pauses().slice(0, 4)).toEqual([7, 14, 28, 56]));
});

test('a frozen server times out and is replaced', async () => {
  const server = faulty();
  const hub = hubOf({ s: { ...server.config, timeoutMs: 200 }, other: faulty().config });
  await hub.connectAll();
  const frozen = call(hub, 'mcp__s__freeze');
  expect((await call(hub, 'mcp__other__echo')).status).toBe('ok');
  expect(await frozen).toEqual({ status: 'unknown', text: expect.stringContaining('did not answer in time') });
  await until(() => expect([server.pids().map(isRunning), hub.status()[0].state]).toEqual([[false, true], 'ready']));
  expect(server.logged('call')).toEqual(['freeze']);
});

test('a server that never answers its handshake is given up, and stopped', async () => {
  const server = faulty({ silent: true });
  const hub = hubOf({ s: server.config }, { connectTimeoutMs: 300, reconnectDelayMs: 60_000 });
  expect(await hub.connectAll()).toMatchObject([{ state: 'failed', error: 'The server did not start in time.' }]);
  expect(server.pids().filter(isRunning)).toEqual([]);
});

test('a server that lists badly fails alone, or keeps its last list', async () => {
  const server = faulty({ badList: true });
  const hub = hubOf({ s: server.config, other: faulty().config }, { reconnectDelayMs: 60_000 });
  expect(await hub.connectAll()).toMatchObject([
    { error: expect.stringContaining('could not be listed') },
    { state: 'ready' },
  ]);
  server.set({ pages: [['change']] });
  await hub.connectAll();
  server.set({ badList: true });
  await hub.callTool('s', 'change');
  await until(() => expect(hub.status()[0].warnings).toEqual([expect.stringContaining('the last list stays')]));
  expect(hub.status()[0]).toMatchObject({ state: 'ready', tools: ['mcp__s__change'] });
});

test('a listing that failed after a change is tried again', async () => {
  const server = faulty({ pages: [['change']] });
  const hub = hubOf({ s: server.config });
  await hub.connectAll();
  server.set({ badList: true });
  await hub.callTool('s', 'change');
  await until(() => expect(hub.status()[0].warnings).toHaveLength(1));
  server.set({ pages: [['new']] });
  await until(() => expect(hub.status()[0]).toMatchObject({ tools: ['mcp__s__new'], warnings: [] }));
});

test('a flood on stderr, junk on stdout and a 12 MiB result all pass, and a message past the limit costs a restart', async () => {
  const server = faulty();
  const hub = hubOf({ s: server.config });
  expect((await call(hub, 'mcp__s__flood')).text).toBe('flooded');
  expect(JSON.stringify(await hub.callTool('s', 'big', { mib: 12 })).length).toBeGreaterThan(12 * 2 ** 20);
  expect(server.pids()).toHaveLength(1);
  const { status, text } = await call(hub, 'mcp__s__big', { mib: 65 });
  expect([status, text.includes('over 64 MiB'), text.length < 3000]).toEqual(['unknown', true, true]);
  expect((await call(hub, 'mcp__s__echo')).status).toBe('ok');
});

test('progress becomes events, and cancelling tells the server', async () => {
  const server = faulty();
  const hub = hubOf({ s: server.config });
  const progress: unknown[] = [];
  await call(
    hub,
    'mcp__s__slow',
    { steps: 2 },
    { onEvent: (event) => event.type === 'tool-progress' && progress.push(event.progress) },
  );
  expect(progress).toEqual([
    { progress: 1, total: 2 },
    { progress: 2, total: 2 },
  ]);

  const controller = new AbortController();
  const waiting = hub.callTool('s', 'wait', {}, { signal: controller.signal });
  await until(() => expect(server.logged('call')).toContain('wait'));
  controller.abort();
  await expect(waiting).rejects.toMatchObject({ code: 'cancelled' });
  await until(() => expect(server.logged('cancelled')).toHaveLength(1));
});

test.each([
  ['ignore', 1],
  ['exit', 2],
])('an older server may %s on the version probe', async (probe, starts) => {
  const server = faulty({ probe });
  expect(await hubOf({ s: server.config }).connectAll()).toMatchObject([
    { state: 'ready', protocolVersion: '2025-11-25' },
  ]);
  expect(server.pids()).toHaveLength(starts);
});
