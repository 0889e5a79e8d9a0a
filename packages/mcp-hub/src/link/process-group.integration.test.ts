import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { call, faulty, hubOf, isRunning, until } from '../../test/setup.js';

function behindShell({ config }: ReturnType<typeof faulty>) {
  return { ...config, command: 'sh', args: ['-c', '"$0" "$1"; true', config.command, ...config.args] };
}

test('close ends a server behind a shell, and children that ignore SIGTERM or left its group', async () => {
  const server = faulty({ stubborn: true });
  const hub = hubOf({ s: behindShell(server) });
  const children = await Promise.all([false, true].map((detached) => call(hub, 'mcp__s__fork', { detached })));
  const pids = [...server.pids(), ...children.map(({ text }) => Number(text))];
  expect(pids.map(isRunning)).toEqual([true, true, true]);
  await hub.close();
  expect(pids.filter(isRunning)).toEqual([]);
});

test("a crashed server's child ends too, though it left the group", async () => {
  const hub = hubOf({ s: faulty().config });
  const child = Number((await call(hub, 'mcp__s__fork', { detached: true })).text);
  expect(isRunning(child)).toBe(true);
  await call(hub, 'mcp__s__die');
  await until(() => expect(isRunning(child)).toBe(false));
});

test('close during the start leaves nothing running', async () => {
  const server = faulty({ silent: true });
  const hub = hubOf({ s: server.config, unstarted: server.config });
  const connecting = hub.connectAll();
  await until(() => expect(server.pids()).not.toEqual([]));
  await hub.close();
  expect(server.pids().filter(isRunning)).toEqual([]);
  expect(await connecting).toMatchObject([{ state: 'closed' }, { state: 'closed' }]);
});

test.each([
  ['runs out of work', ''],
  ['is killed', 'process.kill(process.pid, "SIGKILL")'],
])('no server outlives a host that %s without closing', async (_, ending) => {
  const server = faulty({ stubborn: true });
  const code = `import { McpHub } from '@x/mcp-hub';
    await new McpHub().addServer('s', ${JSON.stringify(behindShell(server))}).connectAll(); ${ending}`;
  await once(
    spawn(process.execPath, ['--input-type=module', '-e', code], { cwd: import.meta.dirname, stdio: 'inherit' }),
    'exit',
  );
  expect(server.pids()).toHaveLength(1);
  await until(() => expect(server.pids().filter(isRunning)).toEqual([]));
});

test("a server gets its own variables, and none of the host's secrets", async () => {
  vi.stubEnv('HOST_SECRET', 'x');
  onTestFinished(() => void vi.unstubAllEnvs());
  const names = (await call(hubOf({ s: faulty().config }), 'mcp__s__env')).text.split(',');
  expect(names).toEqual(expect.arrayContaining(['API_KEY', 'PATH']));
  expect(names).not.toContain('HOST_SECRET');
});
