import { memoryStore } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { budget } from '@x/guard';
import { expect, test, vi } from 'vitest';
import { allText, bench, call, cast, gate, lastText, never } from '../test/cast.js';
import { MultiAgentRuntime } from './index.js';

const child = (name, more = {}) => ({ name, systemPrompt: `I am ${name}.`, ...more });

test('spawns, collects and tears down, leaving nothing in the store', async () => {
  const store = memoryStore();
  const onEnd = vi.fn();
  const runtime = new MultiAgentRuntime({
    model: scriptedModel(lastText),
    tools: bench().tools,
    store,
    use: [{ onEnd }],
  });
  const a = await runtime.spawn({ name: 'a', preset: 'researcher' });
  expect(a).toMatchObject({ path: 'root/a', spawnedTools: ['read'] });
  expect(await a.wait()).toEqual({ status: 'idle', path: 'root/a' });
  await a.send('hint, ');
  expect([await a.task('one'), await a.task('two')]).toEqual([1, 2]);
  expect(await a.wait()).toMatchObject({ status: 'ok', task: 1, text: 'hint, one', denied: [] });
  expect(await runtime.wait()).toMatchObject({ path: 'root/a', task: 2, text: 'two' });
  expect(await runtime.list()).toEqual([{ path: 'root/a', status: 'idle', preset: 'researcher', tasks: 0 }]);
  expect(runtime.usage.input).toBeGreaterThan(0);

  await Promise.all([runtime.close(), runtime.close()]);
  expect(await a.wait()).toMatchObject({ status: 'closed' });
  await expect(a.task('three')).rejects.toMatchObject({ code: 'agent_closed' });
  await expect(runtime.spawn(child('b'))).rejects.toMatchObject({ code: 'agent_closed' });
  expect(await store.list()).toEqual([]);
  expect(onEnd.mock.calls).toMatchObject([[{}, { outcome: 'completed' }]]);
});

test.each([
  [{ name: 'b' }, /needs a system prompt or a preset/],
  [{ name: 'b', preset: 'toString' }, /no preset "toString"/],
  [child('x/y'), /cannot name an agent/],
  [child('a'), /root\/a is live/],
  [child('b', { task: ' ' }), /needs some text/],
])('rejects %j without spending a ticket', async (options, message) => {
  const runtime = new MultiAgentRuntime({ model: cast({}), maxSpawns: 2 });
  await runtime.spawn(child('a'));
  await expect(runtime.spawn(options)).rejects.toThrow(message);
  await runtime.spawn(child('c'));
  await expect(runtime.spawn(child('d'))).rejects.toMatchObject({ code: 'max_spawns' });
  await runtime.close();
});

test('a launch that fails gives back its ticket, place and name', async () => {
  const store = memoryStore();
  const runtime = new MultiAgentRuntime({ model: cast({}), store, session: 's', maxSpawns: 1, maxConcurrency: 1 });
  await runtime.list();
  vi.spyOn(store, 'append').mockRejectedValueOnce(new Error('disk full'));
  await expect(runtime.spawn(child('a', { task: 'go' }))).rejects.toThrow('disk full');
  expect(await (await runtime.spawn(child('a', { task: 'go' }))).wait()).toMatchObject({ status: 'ok' });
  await runtime.close();
});

test('a full mailbox refuses, and loses nothing', async () => {
  const runtime = new MultiAgentRuntime({ model: scriptedModel(lastText) });
  const a = await runtime.spawn(child('a'));
  const texts = Array.from({ length: 32 }, (_, index) => `${index};`);
  for (const post of [a.send, a.task]) {
    await Promise.all(texts.map(post));
    await expect(post('one more')).rejects.toMatchObject({ code: 'mailbox_full' });
  }
  const results = await Promise.all(texts.map(() => a.wait()));
  expect(results.map((result) => result.text)).toEqual([`${texts.join('')}0;`, ...texts.slice(1)]);
  await runtime.close();
});

test('the presets have 32 and 64 steps', async () => {
  const model = scriptedModel(() => call('read'));
  for (const [preset, steps] of [
    ['reviewer', 32],
    ['tester', 64],
  ]) {
    const runtime = new MultiAgentRuntime({ model, tools: bench().tools });
    const result = await (await runtime.spawn({ name: 'a', preset, task: 'go' })).wait();
    expect(result.error.message).toContain(`its ${steps} steps`);
    await runtime.close();
  }
});

test('a paused child is answered through its handle, also by a later runtime on the same session', async () => {
  const { ran, tools } = bench();
  const controller = new AbortController();
  const options = { model: cast({ a: [call('deploy'), lastText] }), tools, store: memoryStore(), session: 's' };
  const first = new MultiAgentRuntime({ ...options, signal: controller.signal });
  const paused = await (await first.spawn(child('a', { task: 'go' }))).wait();
  expect(paused).toMatchObject({ status: 'paused', approvals: [{ tool: 'deploy', path: 'root/a' }] });
  controller.abort();
  await first.close();

  const second = new MultiAgentRuntime(options);
  const a = await second.get('root/a');
  await expect(a.answer(paused.approvals[0].id, 'yes')).rejects.toMatchObject({ code: 'invalid_input' });
  await a.answer(paused.approvals[0].id, 'allow-once');
  expect(await a.wait()).toMatchObject({ status: 'ok', text: 'deploy 1' });
  expect(ran).toHaveLength(1);
  await second.close();
});

test('`approve` is asked one request at a time', async () => {
  const { ran, tools } = bench();
  let asking = 0;
  const approve = async () => {
    asking++;
    await new Promise(setImmediate);
    return asking-- === 1 ? 'allow-once' : 'deny';
  };
  const runtime = new MultiAgentRuntime({
    model: cast({ a: [call('deploy'), 'end'], b: [call('deploy'), 'end'] }),
    tools,
    approve,
  });
  await Promise.all(['a', 'b'].map(async (name) => (await runtime.spawn(child(name, { task: 'go' }))).wait()));
  expect(ran).toHaveLength(2);
  await runtime.close();
});

test('a wait that is cancelled or times out leaves the result for the next', async () => {
  const go = gate();
  const runtime = new MultiAgentRuntime({ model: cast({ a: [() => go.opened.then(() => 'late')] }) });
  const a = await runtime.spawn(child('a', { task: 'go' }));
  await expect(a.wait({ signal: AbortSignal.timeout(1) })).rejects.toMatchObject({ code: 'cancelled' });
  expect(await a.wait({ timeoutMs: 0 })).toMatchObject({ status: 'timeout' });
  go.open();
  expect(await a.wait()).toMatchObject({ text: 'late' });
  await runtime.close();
});

test('forks a history that the application gives, and keeps to its budget', async () => {
  const model = cast({ a: [{ text: 'costly', usage: { output: 9000 } }], b: [never] });
  const runtime = new MultiAgentRuntime({ model, use: [budget({ tokens: 9000 })] });
  const history = [{ role: 'user', content: [{ type: 'text', text: 'earlier' }] }];
  await (await runtime.spawn(child('a', { task: 'go', history, forkHistory: 'all' }))).wait();
  expect(allText(model.requests[0])).toBe('earlier\ngo');
  expect(await (await runtime.spawn(child('b', { task: 'go' }))).wait()).toMatchObject({ error: { code: 'budget' } });
  await runtime.close();
});
