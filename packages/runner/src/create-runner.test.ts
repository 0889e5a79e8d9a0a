import { AgentError, createAgent, defineTool, memoryStore, sleep, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { subAgents } from '@x/multi-agent';
import { deleteOwner, listSessions } from '@x/sessions';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { createRunner, waitTools } from './index.js';

const session = 's';
const lastOf = ({ messages }) => textOf(messages.at(-1).content);
const echo = () => scriptedModel(lastOf);
const soon = (check) => vi.waitFor(check, { timeout: 20_000, interval: 5 });
const runners = [];

function working(agent, options?) {
  const runner = createRunner(agent, options);
  runners.push(runner);
  runner.work();
  return runner;
}

afterEach(async () => {
  vi.useRealTimers();
  await Promise.all(runners.splice(0).map((runner) => runner.stop()));
});

describe('a worker', () => {
  it("serves an owner with one run ahead of another's backlog, within its concurrency", async () => {
    const order = [];
    let [running, most] = [0, 0];
    const model = scriptedModel(async (request) => {
      order.push(lastOf(request));
      most = Math.max(most, ++running);
      await sleep(2);
      running--;
      return 'ok';
    });
    const agent = createAgent({ model });
    for (let n = 0; n < 250; n++) await agent.enqueue(`big-${n}`, 'big', { owner: 'big' });
    await sleep(2);
    await agent.enqueue('small', 'small', { owner: 'small' });
    working(agent, { concurrency: 3 });
    await soon(() => expect(order).toHaveLength(251));
    expect(most).toBe(3);
    expect(order.indexOf('small')).toBeLessThan(50);
  });

  it("takes only its own agent's sessions", async () => {
    const store = memoryStore();
    const agent = createAgent({ model: echo(), store });
    await createRunner(agent, { name: 'other' }).start('theirs', { session: 'theirs' });
    await working(agent).run('mine', { session });
    expect((await agent.session('theirs')).status).toBe('new');
    expect((await working(agent, { name: 'other' }).join('theirs')).text).toBe('theirs');
  });

  it('waits ever longer for a run that keeps dying, and then fails it', async () => {
    vi.useFakeTimers();
    const times = [];
    const wrapStep = () => {
      times.push(Date.now());
      throw new AgentError('lease_lost', 'As if the process had died.');
    };
    const agent = createAgent({ model: echo(), use: [{ wrapStep }] });
    await working(agent, { onError() {} }).start('go', { session });
    await vi.advanceTimersByTimeAsync(600_000);
    await expect(agent.result(session)).rejects.toMatchObject({ code: 'crash_loop' });
    const gaps = times.slice(1).map((time, n) => time - times[n]);
    expect(gaps[0]).toBeLessThan(100);
    for (const n of [1, 3, 5]) expect(gaps[n]).toBeGreaterThanOrEqual(750 * 2 ** (n - 1));
  });

  it('is delayed by a store that is away, also at its start, and loses nothing', async () => {
    const inner = memoryStore();
    let isAway = false;
    const fallible =
      (name) =>
      (...args) =>
        isAway ? Promise.reject(new Error('Away')) : inner[name](...args);
    const store = Object.fromEntries(
      ['read', 'append', 'acquire', 'list', 'delete'].map((name) => [name, fallible(name)]),
    );
    const goAway = () => {
      isAway = true;
      return 'lost';
    };
    const agent = createAgent({ model: scriptedModel([goAway, 'kept']), store });
    await agent.enqueue(session, 'go');
    const comeBack = vi.fn(() => {
      isAway = false;
    });
    goAway();
    const runner = working(agent, { onError: () => setTimeout(comeBack, 50) });
    await soon(async () => expect((await runner.join(session)).text).toBe('kept'));
    expect(comeBack.mock.calls.length).toBeGreaterThanOrEqual(2);
  });

  it('gives up on a call after graceMs, which then counts as unknown and does not run again', async () => {
    const execute = vi.fn(() => new Promise(() => {}));
    const tools = [defineTool({ name: 'hang', description: 'Hangs.', input: { type: 'object' }, execute })];
    const agent = createAgent({ model: scriptedModel([{ calls: [{ name: 'hang', args: {} }] }, 'ok']), tools });
    const old = working(agent, { graceMs: 20 });
    const waiting = old.run('go', { session }).catch((error) => error.code);
    await soon(() => expect(execute).toHaveBeenCalled());
    await old.stop();
    expect(await waiting).toBe('released');
    expect((await working(agent).join(session)).toolCalls).toMatchObject([{ status: 'unknown' }]);
    expect(execute).toHaveBeenCalledOnce();
  });

  it('reports a failed run whole, to onError and to a caller in its process', async () => {
    const cause = new Error('Down');
    const onError = vi.fn();
    const runner = working(createAgent({ model: scriptedModel([cause]), retries: 0 }), { onError });
    await expect(runner.run('go', { session, key: 'k' })).rejects.toMatchObject({ cause });
    expect(onError.mock.calls).toMatchObject([[{ cause }, { session, key: 'k', hasEnded: true }]]);
  });

  it("gives a typed result, and wakes a child that waits for its root's event", async () => {
    const call = (name, args) => ({ calls: [{ name, args }] });
    const child = scriptedModel([call('wait_for_event', { name: 'paid' }), lastOf]);
    const model = scriptedModel([
      call('spawn_agent', { name: 'kid', system_prompt: 'Wait.', task: 'Wait.' }),
      call('wait_agent', {}),
      (request) => JSON.stringify({ heard: lastOf(request) }),
    ]);
    const parts = { tools: waitTools(), use: [subAgents({ childModel: child })], output: { type: 'object' } };
    const runner = working(createAgent({ model, ...parts }));
    expect((await runner.run('go', { session })).status).toBe('paused');
    await runner.send(session, 'paid', 4711);
    expect((await runner.join(session)).output.heard).toContain('4711');
  });
});

describe('an onDemand runner', () => {
  it('drives each run with the context that its caller gave', async () => {
    const wrapInput = ({ context }, next) => next({ content: [`for ${context}`] });
    const runner = createRunner(createAgent({ model: echo(), use: [{ wrapInput }] }), { onDemand: true });
    const results = await Promise.all(['ann', 'bob', 'cy'].map((context) => runner.run('go', { session, context })));
    expect(results.map(({ text }) => text)).toEqual(['for ann', 'for bob', 'for cy']);
  });

  it('takes a key again after middleware has refused its input', async () => {
    const wrapInput = ({ content }, next) => (textOf(content) === 'bad' ? Promise.reject(new Error('No')) : next());
    const runner = createRunner(createAgent({ model: echo(), use: [{ wrapInput }] }), { onDemand: true });
    await expect(runner.run('bad', { session, key: 'k' })).rejects.toThrow('No');
    expect((await runner.run('good', { session, key: 'k' })).text).toBe('good');
  });
});

describe('a schedule', () => {
  it('refuses a date in place of a cron line', async () => {
    const runner = createRunner(createAgent({ model: echo() }));
    const schedule = { cron: '2999-01-01T09:00:00', input: 'Report.' };
    await expect(runner.schedule('report', schedule)).rejects.toMatchObject({ code: 'config' });
  });

  const daily = { cron: '0 9 * * *', timezone: 'Europe/Paris', input: 'Report.', owner: 'ann' };
  const ids = async (store) => (await listSessions(store)).sessions.map(({ id }) => id);

  it('follows its time zone, and makes one run for all the firings that no worker saw', async () => {
    vi.useFakeTimers({ now: new Date('2030-03-28T12:00:00Z') });
    const agent = createAgent({ model: echo() });
    await createRunner(agent).schedule('report', daily);
    vi.setSystemTime(new Date('2030-03-31T06:59:00Z'));
    // A deploy that changes the input keeps the firing that is due.
    await createRunner(agent).schedule('report', { ...daily, input: 'Report!' });
    working(agent);
    await vi.advanceTimersByTimeAsync(120_000);
    expect(await ids(agent.store)).toEqual([
      'agent@report@2030-03-29T08:00:00.000Z',
      'agent@report@2030-03-31T07:00:00.000Z',
    ]);
    expect((await agent.result('agent@report@2030-03-31T07:00:00.000Z')).text).toBe('Report!');
    expect(await agent.store.list()).toHaveLength(3);
  });

  it('goes with its owner', async () => {
    const agent = createAgent({ model: echo() });
    await createRunner(agent).schedule('report', daily);
    await deleteOwner(agent.store, 'ann');
    expect(await agent.store.list()).toEqual([]);
  });
});

it.each([
  [{ concurency: 2 }, 'Did you mean `concurrency`'],
  [{ concurrency: 0 }, '`concurrency`'],
  [{ graceMs: -1 }, '`graceMs`'],
  [{ name: '' }, '`name`'],
])('refuses the options %j', (options, message) => {
  expect(() => createRunner(createAgent({ model: echo() }), options)).toThrow(message);
});
