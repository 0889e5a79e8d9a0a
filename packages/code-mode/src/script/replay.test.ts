import { memoryStore, sleep } from '@x/agent-base';
import { describe, expect, it, vi } from 'vitest';
import { agentFor, tool } from '../../test/setup.js';

const session = 's';

/** Answers each approval, and resumes with a new agent, as another process would. */
async function runThrough(code, setup, decision = 'allow-once') {
  const store = memoryStore();
  let result = await agentFor(code, { store, ...setup }).run('Go.', { session });
  const asked = [];
  while (result.status === 'paused') {
    const agent = agentFor(code, { store, ...setup });
    const approval = result.approvals.at(-1);
    asked.push(approval.args);
    await agent.answer(session, approval.id, decision);
    result = await agent.run(undefined, { session });
  }
  return { text: result.text, asked };
}

/** The store that a process leaves if it dies as soon as the log has an entry that `isLast` picks. */
async function crashed(code, setup, isLast) {
  const [whole, store] = [memoryStore(), memoryStore()];
  await agentFor(code, { store: whole, ...setup }).run('Go.', { session });
  const entries = await whole.read(session);
  await store.append(session, entries.slice(0, entries.findIndex(isLast) + 1), { at: 0 });
  return store;
}

const resume = async (code, setup) => (await agentFor(code, setup).run(undefined, { session })).text;
const startOf = (n) => (entry) => entry.type === 'tool-start' && entry.callId.endsWith(`.${n}`);

describe('an approval', () => {
  it('pauses a script any number of times, and no call runs twice', async () => {
    const pay = vi.fn(({ n }) => n * 2);
    const code = `let sum = 0;
      for (let n = 1; n <= 5; n++) { console.log(n); sum += await tools.pay({ n }) }
      return sum`;
    const { text, asked } = await runThrough(code, { tools: [tool('pay', pay, { needsApproval: true })] });
    expect(text).toBe('1\n2\n3\n4\n5\n30');
    expect(asked).toEqual([1, 2, 3, 4, 5].map((n) => ({ n })));
    expect(pay).toHaveBeenCalledTimes(5);
  });

  it('that is answered in process gives the same', async () => {
    const pay = vi.fn(({ n }) => n);
    const code = 'for (const n of [1, 2]) console.log(await Promise.all([tools.pay({ n }), tools.pay({ n: -n })]))';
    const tools = [tool('pay', pay, { needsApproval: ({ n }) => n > 0 })];
    expect((await runThrough(code, { tools, approve: () => 'allow-once' })).text).toBe('[1,-1]\n[2,-2]');
    expect(pay).toHaveBeenCalledTimes(4);
  });

  it('leaves time, chance, timers and the order of results as they were', async () => {
    const slow = tool('slow', ({ ms }) => sleep(ms), { annotations: { readOnly: true } });
    const tools = [slow, tool('pay', (args) => args, { needsApproval: true })];
    const code = `const order = [];
      setTimeout(() => order.push('timer'), 15);
      await Promise.all([40, 1, 25, 10].map(async (ms) => {
        await tools.slow({ ms });
        order.push([ms, Date.now()]);
        await tools.slow({ ms: ms % 7 });
      }));
      const seen = { order, chance: Math.random(), id: crypto.randomUUID(), date: String(new Date()) };
      await tools.pay(seen);
      return tools.pay(seen)`;
    const { text, asked } = await runThrough(code, { tools, options: { concurrency: 3 } });
    expect(asked).toEqual([JSON.parse(text), JSON.parse(text)]);
    expect(asked[0].order).toHaveLength(5);
    expect((await runThrough(code, { tools })).asked[0].chance).not.toBe(asked[0].chance);
  });

  it('can be answered in any order among parallel calls', async () => {
    const pay = vi.fn(({ n }) => n);
    const code = 'return Promise.all([1, 2, 3, 4, 5].map(async (n) => tools.pay({ n: 10 * await tools.pay({ n }) })))';
    const tools = [tool('pay', pay, { needsApproval: ({ n }) => n !== 2 })];
    expect((await runThrough(code, { tools, options: { concurrency: 3 } })).text).toBe('[10,20,30,40,50]');
    expect(pay).toHaveBeenCalledTimes(10);
  });

  it('that is denied throws, and a retry loop does not ask again', async () => {
    const pay = vi.fn();
    const code = `const seen = [];
      for (const n of [1, 1, 1, 2]) await tools.pay({ n }).catch((error) => seen.push(error.status));
      return seen.join()`;
    const { text, asked } = await runThrough(code, { tools: [tool('pay', pay, { needsApproval: true })] }, 'deny');
    expect(text).toBe('denied,denied,denied,denied');
    expect(asked).toEqual([{ n: 1 }, { n: 2 }]);
    expect(pay).not.toHaveBeenCalled();
  });
});

describe('a crash', () => {
  const retrying = `await tools.look({ n: 0 });
    for (let tries = 0; tries < 3; tries++) try { return await tools.charge({ n: 1 }) } catch {} finally { await tools.look() }`;
  const look = () => tool('look', vi.fn(), { annotations: { readOnly: true } });

  it('in a call with effects ends the script, whatever it catches, and the model is told what ran', async () => {
    const store = await crashed(retrying, { tools: [look(), tool('charge', () => 'paid')] }, startOf(2));
    const tools = [look(), tool('charge', vi.fn())];
    const text = await resume(retrying, { store, tools });
    expect(text).toMatch(/charge\(\{"n":1\}\) is unknown.*look\(\{"n":0\}\): ok.*charge\(\{"n":1\}\): unknown/s);
    for (const { execute } of tools) expect(execute).not.toHaveBeenCalled();
  });

  it('in a read-only call runs that call again, and the script goes on', async () => {
    const store = await crashed(retrying, { tools: [look(), tool('charge', () => 'paid')] }, startOf(3));
    const tools = [look(), tool('charge', vi.fn())];
    expect(await resume(retrying, { store, tools })).toBe('paid');
    expect(tools.map(({ execute }) => execute.mock.calls.length)).toEqual([1, 0]);
  });

  it.each([
    ['makes another call', 'await (Object.keys(tools).includes("gone") ? tools.look({ a: 1 }) : tools.look());'],
    ['ends early', 'await tools.gone();'],
  ])('is followed by a replay that stops if the script %s', async (_, first) => {
    const code = `${first} await tools.charge({ n: 1 }); await tools.look()`;
    const store = await crashed(code, { tools: [look(), tool('gone', vi.fn()), tool('charge', vi.fn())] }, startOf(3));
    const tools = [look(), tool('charge', vi.fn())];
    expect(await resume(code, { store, tools })).toMatch(/diverged.*charge \{"n":1\}: ok/s);
    for (const { execute } of tools) expect(execute).not.toHaveBeenCalled();
  });
});

it('starts nothing after a timeout has left an outcome unknown', async () => {
  const charge = vi.fn(() => new Promise(() => {}));
  const tools = [tool('charge', charge, { timeoutMs: 5, serial: true })];
  const { text } = await runThrough('await Promise.allSettled([1, 2, 3].map((n) => tools.charge({ n })))', { tools });
  expect(text).toMatch(/unknown.*2 more calls did not start/s);
  expect(charge).toHaveBeenCalledOnce();
});

it.each([
  ['ends the script', { idempotent: true }, /charge\(\{\}\) is unknown/, 1],
  ['can be caught if the call only reads', { readOnly: true }, /^gave up$/, 3],
])('a timeout of a repeatable call %s', async (_, annotations, expected, times) => {
  const charge = vi.fn(() => new Promise(() => {}));
  const code = 'for (let n = 0; n < 3; n++) try { return await tools.charge() } catch {}; return "gave up"';
  const { text } = await runThrough(code, { tools: [tool('charge', charge, { timeoutMs: 5, annotations })] });
  expect(text).toMatch(expected);
  expect(charge).toHaveBeenCalledTimes(times);
});

it.each([
  ['a lower concurrency', { concurrency: 1 }, {}],
  ['a tool that has become serial', {}, { serial: true }],
])('stops a replay that %s gives another order of results', async (_, options, more) => {
  const code = `const first = await Promise.race([tools.look({ n: 1 }), tools.look({ n: 2 })]);
    await tools.pay();
    return first`;
  const [store, pay] = [memoryStore(), vi.fn()];
  const toolsWith = (more) => [
    tool('look', ({ n }) => (n === 1 ? sleep(20).then(() => n) : n), more),
    tool('pay', pay, { needsApproval: true }),
  ];
  const agent = agentFor(code, { store, tools: toolsWith({}) });
  await agent.answer(session, (await agent.run('Go.', { session })).approvals[0].id, 'allow-once');
  expect(await resume(code, { store, options, tools: toolsWith(more) })).toMatch(/diverged/);
  expect(pay).not.toHaveBeenCalled();
});

describe("a script's own timeout", () => {
  const code = `for (let attempt = 0; attempt < 3; attempt++) {
    const timeout = new Promise((_, reject) => setTimeout(reject, 1));
    try { return await Promise.race([tools.charge({ attempt }), timeout]) } catch {}
  }
  return 'gave up'`;
  const charge = (more) =>
    tool(
      'charge',
      vi.fn(() => sleep(20).then(() => 'paid')),
      more,
    );

  it.each([
    ['a slow call with effects', {}],
    ['a call that waits for an approval', { needsApproval: true }],
    ['a read that waits for an approval', { needsApproval: true, annotations: { readOnly: true } }],
  ])('does not overtake %s', async (_, more) => {
    const tools = [charge(more)];
    expect((await runThrough(code, { tools }, 'allow-always')).text).toBe('paid');
    expect(tools[0].execute).toHaveBeenCalledOnce();
  });

  it('does not hide an unknown outcome after a crash', async () => {
    const store = await crashed(code, { tools: [charge()] }, startOf(1));
    const tools = [charge()];
    expect(await resume(code, { store, tools })).toMatch(/is unknown/);
    expect(tools[0].execute).not.toHaveBeenCalled();
  });

  it('does overtake a read', async () => {
    const tools = [tool('charge', () => sleep(500), { annotations: { readOnly: true } })];
    expect((await runThrough(code.replace('attempt < 3', 'attempt < 1'), { tools })).text).toBe('gave up');
  });

  it('does not count the time that a call with effects took', async () => {
    const code = `const timeout = new Promise((resolve) => setTimeout(resolve, 15, 'late'));
      return Promise.race([timeout, tools.charge().then(() => new Promise((resolve) => setTimeout(resolve, 1, 'done')))])`;
    expect((await runThrough(code, { tools: [charge()] })).text).toBe('done');
  });
});
