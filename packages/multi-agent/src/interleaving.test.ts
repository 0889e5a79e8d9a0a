import { memoryStore } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { isFixedSeed, seed } from '../../../scripts/seed.mjs';
import { lastText } from '../test/cast.js';
import { MultiAgentRuntime } from './index.js';

const LIMITS = { maxConcurrency: 2, maxSpawns: 5, mailboxSize: 2, taskTimeoutMs: 100 };
const REFUSALS = ['max_spawns', 'max_concurrency', 'duplicate_name', 'mailbox_full', 'agent_closed', 'cancelled'];

const pick = fc.nat(4);
const command = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.record({
      type: fc.constant('spawn'),
      name: fc.constantFrom('a', 'b', 'c'),
      fails: fc.nat(5).map((n) => n === 0),
    }),
  },
  { weight: 8, arbitrary: fc.record({ type: fc.constant('task'), pick }) },
  {
    weight: 6,
    arbitrary: fc.record({
      type: fc.constant('wait'),
      pick,
      any: fc.boolean(),
      timeoutMs: fc.constantFrom(undefined, 50),
    }),
  },
  { weight: 3, arbitrary: fc.record({ type: fc.constant('close'), pick }) },
  { weight: 2, arbitrary: fc.record({ type: fc.constant('tick'), ms: fc.constantFrom(60, 120) }) },
  { weight: 1, arbitrary: fc.record({ type: fc.constantFrom('cancel-waits', 'cancel-waits', 'cancel') }) },
);

beforeEach(() => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] }));
afterEach(() => vi.useRealTimers());

/** The real runtime, whose model replies and store writes the scheduler releases, beside a model of what it owes. */
function world(scheduler) {
  const later = (label) => scheduler.schedule(Promise.resolve(), label);
  const inner = memoryStore();
  const store = {
    ...inner,
    async append(session, entries, options) {
      await later('append');
      if (JSON.stringify(entries).includes('unwritable')) throw new Error('unwritable');
      return inner.append(session, entries, options);
    },
  };
  const model = { children: [], ended: new Map(), busy: new Set(), mostBusy: 0, received: [], cancelled: false };
  const use = [
    {
      async wrapRequest({ path, signal }, next) {
        const request = { path, signal };
        model.busy.add(request);
        model.mostBusy = Math.max(model.mostBusy, [...model.busy].filter((one) => !one.signal.aborted).length);
        return next().finally(() => model.busy.delete(request));
      },
    },
  ];
  const onEvent = ({ type, session, outcome, error }) => {
    const counts = type === 'run-finished' && (outcome === 'completed' || error?.code === 'task_timeout');
    if (counts) model.ended.set(session, (model.ended.get(session) ?? 0) + 1);
  };
  const controller = new AbortController();
  const llm = scriptedModel((request) => later('reply').then(() => lastText(request)));
  const runtime = new MultiAgentRuntime({ ...LIMITS, model: llm, store, use, onEvent, signal: controller.signal });
  return { runtime, model, controller, inner, waits: new AbortController(), posted: 0 };
}

async function perform(real, step) {
  const { runtime, model } = real;
  const child = model.children[step.pick % model.children.length];
  if (step.type === 'spawn') {
    const history = [{ role: 'user', content: [{ type: 'text', text: 'unwritable' }] }];
    const handle = await runtime.spawn({
      name: step.name,
      preset: 'coder',
      ...(step.fails && { history, forkHistory: 'all' }),
    });
    model.children.push({ handle, tasks: new Map(), closing: false });
    const open = model.children.filter((one) => !one.closing);
    expect(open.length).toBeLessThanOrEqual(LIMITS.maxConcurrency);
    expect(new Set(open.map((one) => one.handle.path)).size).toBe(open.length);
  } else if (step.type === 'task' && child) {
    const text = `${child.handle.session} ${++real.posted}`;
    child.tasks.set(await child.handle.task(text), text);
  } else if (step.type === 'wait' && child) {
    model.received.push(
      await (step.any ? runtime : child.handle).wait({ timeoutMs: step.timeoutMs, signal: real.waits.signal }),
    );
  } else if (step.type === 'close' && child) {
    child.closing = true;
    await child.handle.close();
  } else if (step.type === 'tick') {
    vi.advanceTimersByTime(step.ms);
  } else if (step.type === 'cancel-waits') {
    real.waits.abort();
    real.waits = new AbortController();
  } else if (step.type === 'cancel') {
    model.cancelled = true;
    real.controller.abort();
  }
  if (model.cancelled) return;
  for (const { tasks } of await runtime.list()) expect(tasks).toBeLessThanOrEqual(LIMITS.mailboxSize);
}

/** Releases everything. Work that is still unsettled when nothing is left to release would hang. */
async function settle(scheduler, work) {
  let settled = false;
  const done = work.finally(() => {
    settled = true;
  });
  done.catch(() => {});
  do {
    await scheduler.waitIdle();
    await new Promise(setImmediate);
  } while (scheduler.count() > 0);
  expect(settled, 'something hangs').toBe(true);
  return done;
}

async function drain(runtime, model) {
  for (let result = await runtime.wait(); result.task; result = await runtime.wait()) model.received.push(result);
}

/** Closes everything and spends the remaining tickets, which shows how many places and tickets there are. */
async function probe({ runtime, model }) {
  await Promise.all(model.children.map(({ handle }) => handle.close()));
  let spawned = model.children.length;
  while (spawned < LIMITS.maxSpawns) {
    const batch = ['x', 'y'].slice(0, LIMITS.maxSpawns - spawned);
    const handles = await Promise.all(batch.map((name) => runtime.spawn({ name, preset: 'coder' })));
    await Promise.all(handles.map((handle) => handle.close()));
    spawned += batch.length;
  }
  await expect(runtime.spawn({ name: 'z', preset: 'coder' })).rejects.toMatchObject({ code: 'max_spawns' });
}

test('under any interleaving, limits hold, nothing leaks or hangs, and each result arrives exactly once', async () => {
  const seen = new Set();
  const steps = fc.array(fc.tuple(command, fc.nat(8)), { minLength: 10, maxLength: 40 });
  const property = fc.asyncProperty(fc.scheduler(), steps, async (scheduler, commands) => {
    const real = world(scheduler);
    const { runtime, model } = real;
    await settle(scheduler, runtime.list());
    const pending = [];
    for (const [step, releases] of commands) {
      const refused = (error) =>
        error.message.includes('unwritable') || REFUSALS.includes(error.code)
          ? seen.add(error.code) && undefined
          : error;
      pending.push(perform(real, step).catch(refused));
      for (let left = releases; left > 0; left--) {
        await new Promise(setImmediate);
        if (scheduler.count() > 0) await scheduler.waitNext(1);
      }
    }
    expect((await settle(scheduler, Promise.all(pending))).filter(Boolean)).toEqual([]);
    await settle(scheduler, drain(runtime, model));

    expect(model.mostBusy).toBeLessThanOrEqual(LIMITS.maxConcurrency);
    expect(model.children.length).toBeLessThanOrEqual(LIMITS.maxSpawns);
    const results = model.received.filter((result) => result.task);
    const texts = results.flatMap((result) => result.text ?? []);
    expect(new Set(texts).size).toBe(texts.length);
    // Children that reuse a name share a path, so they are counted together.
    for (const path of new Set(model.children.map(({ handle }) => handle.path))) {
      const namesakes = model.children.filter(({ handle }) => handle.path === path);
      const own = results.filter((result) => result.path === path);
      const owed = namesakes.map(({ handle, tasks, closing }) =>
        closing || model.cancelled ? (model.ended.get(handle.session) ?? 0) : tasks.size,
      );

      const timedOut = own.filter((result) => result.error?.code === 'task_timeout');
      const completed = own.filter((result) => result.status === 'ok');
      expect(timedOut.length + completed.length).toBe(own.length);
      for (const { task, text } of completed)
        expect(namesakes.some(({ tasks }) => tasks.get(task) === text)).toBe(true);
      expect(own.length).toBe(owed.reduce((sum, count) => sum + count));
    }
    for (const result of model.received) seen.add(result.error?.code ?? result.status);

    if (!model.cancelled) await settle(scheduler, probe(real));
    await settle(scheduler, runtime.close());
    expect(await real.inner.list()).toEqual([]);
    expect(vi.getTimerCount()).toBe(0);
  });
  await fc.assert(property, { seed, numRuns: 400 });
  if (!isFixedSeed) return;
  expect([...seen]).toEqual(
    expect.arrayContaining([...REFUSALS, 'store', 'ok', 'timeout', 'task_timeout', 'closed', 'idle']),
  );
});
