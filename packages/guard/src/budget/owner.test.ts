import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { memoryStore } from '@x/agent-base';
import { deleteOwner, fileStore, listSessions } from '@x/sessions';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { setUp } from '../../test/kit.js';
import { acrossProcesses } from '../../test/processes.js';
import { budget } from '../index.js';

const reply = { text: 'Done.', usage: { input: 100, output: 100 } };

/** A store of a user's own, with the five methods and no more. */
function viewOf(inner = memoryStore(), changes = {}) {
  const { read, append, acquire, list, delete: remove } = inner;
  return { read, append, acquire, list: (options) => list(options), delete: remove, ...changes };
}

function tenant(options, store = viewOf(), script = () => reply) {
  const cap = budget({ per: 'owner', ...options });
  const { agent, model } = setUp(script, [cap], { store, tools: [], settings: { maxOutputTokens: 100 } });
  const ask = (owner = 'ann', more = {}) =>
    agent.run('Go.', { owner, ...more }).then(
      ({ status }) => status,
      ({ code }) => code,
    );
  return {
    cap,
    agent,
    model,
    store,
    ask,
    tokens: async (owner = 'ann', at) => (await cap.spentBy(store, owner, { at })).tokens,
  };
}

function useClock(now, toFake = ['Date']) {
  vi.useFakeTimers({ toFake, now: new Date(now) });
  onTestFinished(() => void vi.useRealTimers());
}

describe('on files', () => {
  acrossProcesses(() => {
    const directory = mkdtempSync(join(tmpdir(), 'budget-'));
    onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
    return { store: fileStore(directory), where: { directory } };
  });
});

test('each owner has a cap of their own, which a new cap does not reset', async () => {
  const { ask, store, cap } = tenant({ tokens: 450, prices: { 'scripted/model': { input: 1, output: 4 } } });
  const long = 'é/'.repeat(500);
  expect([await ask(), await ask(), await ask(), await ask(long)]).toEqual([
    'completed',
    'completed',
    'budget',
    'completed',
  ]);
  expect(await cap.spentBy(store, 'ann')).toMatchObject({ tokens: 400, usd: expect.closeTo(0.001, 9) });
  const raised = tenant({ tokens: 650, toolCalls: 5 }, store);
  expect([await raised.ask(), await raised.ask()]).toEqual(['completed', 'budget']);
});

test('a run with no owner is refused before anything is sent', async () => {
  const { agent, model, cap, store } = tenant({ tokens: 1000 });
  await expect(agent.run('Go.')).rejects.toMatchObject({ code: 'config', message: expect.stringMatching(/no owner/) });
  expect(model.requests).toEqual([]);
  await expect(cap.spentBy(store)).rejects.toMatchObject({ code: 'invalid_input' });
  await expect(cap.spentBy(store, 'ann', { at: 'soon' })).rejects.toMatchObject({ code: 'invalid_input' });
});

test.each([
  ['day', '2027-01-14T23:59:59Z', '2027-01-15T00:00:00Z'],
  ['month', '2027-01-01T00:00:00Z', '2027-02-01T00:00:00Z'],
])('a %s begins in UTC, and an earlier one can still be read', async (period, before, after) => {
  useClock(before);
  const { ask, tokens } = tenant({ tokens: 250, period });
  expect(await ask()).toBe('completed');
  vi.setSystemTime(Date.parse(after) - 1);
  expect(await ask()).toBe('budget');
  vi.setSystemTime(after);
  expect(await tokens()).toBe(0);
  expect(await ask()).toBe('completed');
  expect(await tokens('ann', before)).toBe(200);
});

test('a request reads no more after a long history, and deleteOwner leaves nothing', async () => {
  const inner = memoryStore();
  let entriesRead = 0;
  async function read(...args) {
    const entries = await inner.read(...args);
    entriesRead += entries.length;
    return entries;
  }
  const { ask, tokens, store } = tenant({ tokens: 1e9 }, viewOf(inner, { read }));
  for (let n = 0; n < 300; n++) {
    entriesRead = 0;
    await ask();
    expect(entriesRead).toBeLessThan(80);
  }
  expect(await tokens()).toBe(60_000);
  expect((await listSessions(store)).sessions).toEqual([]);
  await deleteOwner(store, 'ann');
  expect(await inner.list()).toEqual([]);
});

test('a live request keeps its hold, and one that was given up for dead is charged what it cost', async () => {
  useClock('2027-01-01', ['Date', 'setTimeout', 'clearTimeout']);
  let answer;
  const { ask, tokens, model } = tenant({ tokens: 1000 }, viewOf(), () => new Promise((resolve) => (answer = resolve)));
  const asked = ask();
  while (model.requests.length === 0) await new Promise(setImmediate);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(await tokens()).toBe(0);
  // As in a process that is frozen, the clock moves and no timer fires.
  vi.setSystemTime(Date.now() + 60_000);
  expect(await tokens()).toBeGreaterThan(100);
  answer({ text: 'Done.', usage: { input: 5, output: 5 } });
  expect([await asked, await tokens()]).toEqual(['completed', 10]);
});

test('nothing is sent while the store is away', async () => {
  const { ask, model } = tenant(
    { tokens: 1000 },
    viewOf(undefined, { append: () => Promise.reject(new Error('Away.')) }),
  );
  expect([await ask(), model.requests]).toEqual(['store', []]);
});

test.each([false, true])(
  'a charge that fails keeps the reply, and counts once (it was written: %s)',
  async (isWritten) => {
    useClock('2027-01-01', ['Date', 'setTimeout', 'clearTimeout']);
    const inner = memoryStore();
    let appends = 0;
    async function append(...args) {
      if (++appends !== 2) return inner.append(...args);
      if (isWritten) await inner.append(...args);
      throw new Error('Away.');
    }
    const { ask, tokens } = tenant({ tokens: 1000 }, viewOf(inner, { append }));
    const onEvent = vi.fn();
    expect(await ask('ann', { onEvent })).toBe('completed');
    expect(onEvent).toHaveBeenCalledWith(expect.objectContaining({ type: 'warning', code: 'store' }));
    await vi.advanceTimersByTimeAsync(60_000);
    expect(await tokens()).toBe(200);
  },
);

test('a damaged entry is passed over, and one of a newer format is refused', async () => {
  const { ask, tokens, store } = tenant({ tokens: 1000 });
  await ask();
  const [id] = await store.list();
  const add = async (body) => store.append(id, [{ v: 2, at: 1, ...body }], { at: (await store.read(id)).length });
  await add({ type: 'damaged' });
  await add({ type: 'note', key: 'budget.owner', value: { v: 1, spent: { tokens: 'none' }, holds: {} } });
  expect([await ask(), await tokens()]).toEqual(['completed', 400]);
  await add({ type: 'note', key: 'budget.owner', value: { v: 2 } });
  expect(await ask()).toBe('newer_format');
});
