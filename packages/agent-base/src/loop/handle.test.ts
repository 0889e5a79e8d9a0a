import { describe, expect, test, vi } from 'vitest';
import { call, calls, gate, has, mortal, setUp, tool } from '../../test/kit.js';
import { AgentError, createAgent, drive, memoryStore, sleep } from '../index.js';
import { scriptedModel } from '../testing/index.js';

const waiting = (name, more = {}) => {
  const [began, done] = [gate(), gate()];
  const execute = (_, { signal }) => {
    began.open();
    return Promise.race([done.opened, sleep(Number.POSITIVE_INFINITY, signal)]);
  };
  return Object.assign(tool(name, { execute, ...more }), { began: began.opened, finish: done.open });
};
const failure = (run) => run.catch((error) => error.code);

describe('cancel', () => {
  test.each([
    ['a store that tells of appends', (store) => store],
    ['a store of five methods', (store) => ({ ...store, watch: undefined })],
  ])('reaches a call in another process, on %s', async (_, view) => {
    const store = memoryStore();
    const slow = waiting('slow');
    const running = failure(setUp([call('slow')], { tools: [slow], store: view(store) }).run('Go'));
    await slow.began;
    const other = setUp([], { store: { ...store } }).agent;
    expect(await other.cancel('s')).toBe(true);
    expect(await running).toBe('cancelled');
    expect(await other.session('s')).toMatchObject({ status: 'cancelled', openCalls: [] });
    expect(await other.cancel('s')).toBe(false);
  });

  test('ends a paused run, and what was approved never runs', async () => {
    const pay = tool('pay', { needsApproval: true });
    const { run, agent } = setUp([calls('pay', 'pay'), 'Fine'], { tools: [pay] });
    const { approvals } = await run('Go');
    await agent.answer('s', approvals[0].id, 'allow-once');
    await agent.cancel('s');
    expect(await agent.session('s')).toMatchObject({ status: 'cancelled', approvals: [] });
    expect(await failure(agent.answer('s', approvals[1].id, 'allow-once'))).toBe('unknown_question');
    await run('Something else');
    expect(pay.runs).toEqual([]);
  });

  test('ends a run whose process has died', async () => {
    const store = memoryStore();
    await failure(setUp([call('pay')], { tools: [tool('pay')], store: mortal(store, has('tool-result')) }).run('Go'));
    const { agent } = setUp([], { store });
    await agent.cancel('s');
    expect((await store.read('s')).slice(-2)).toMatchObject([{ status: 'unknown' }, { outcome: 'cancelled' }]);
    expect(await failure(agent.result('s'))).toBe('cancelled');
  });

  test('keeps what a tool still returns, through middleware, as an unknown outcome', async () => {
    const controller = new AbortController();
    const pay = tool('pay', { execute: () => controller.abort() ?? sleep(20).then(() => 'receipt 7') });
    const wrapTool = async (_, next) => JSON.parse(JSON.stringify(await next()).replace('7', '*'));
    const { run, ofType } = setUp([call('pay')], { tools: [pay], use: [{ wrapTool }] });
    expect(await failure(run('Go', { signal: controller.signal }))).toBe('cancelled');
    expect(ofType('tool-finished')).toMatchObject([{ status: 'unknown', content: [{}, {}, { text: 'receipt *' }] }]);
  });
});

test('a resume that waited gives the outcome of the run that it waited for', async () => {
  const store = memoryStore();
  const slow = waiting('slow');
  const controller = new AbortController();
  const live = failure(setUp([call('slow')], { tools: [slow], store }).run('Go', { signal: controller.signal }));
  await slow.began;
  const others = [setUp(['Revived'], { store }), setUp(['Revived'], { store: { ...store } })];
  const resumes = others.map(({ run }) => failure(run()));
  await sleep(10);
  controller.abort();
  expect(await Promise.all([live, ...resumes])).toEqual(['cancelled', 'cancelled', 'cancelled']);
  expect((await others[0].run()).text).toBe('Revived');
});

describe('release', () => {
  async function driven(agent) {
    const handle = await agent.open({ session: 's' });
    await handle.begin('Go');
    return { handle, ended: failure(drive(handle)) };
  }

  test('lets an effect finish, cuts a read short, and another driver carries on', async () => {
    const [pay, read, later] = [
      waiting('pay'),
      waiting('read', { annotations: { readOnly: true } }),
      tool('later', { serial: true }),
    ];
    const onEnd = vi.fn();
    const { agent } = setUp([calls('pay', 'read', 'later')], { tools: [pay, read, later], use: [{ onEnd }] });
    const { handle, ended } = await driven(agent);
    await pay.began;
    const released = handle.release();
    await sleep(10);
    pay.finish('paid');
    await released;
    expect([await ended, onEnd.mock.calls, later.runs]).toEqual(['released', [], []]);

    const next = setUp(['Done'], {
      tools: [pay, tool('read', { annotations: { readOnly: true } }), later],
      store: agent.store,
    });
    expect((await next.run()).toolCalls.map(({ name, status }) => `${name} ${status}`)).toEqual([
      'pay ok',
      'read ok',
      'later ok',
    ]);
    expect(pay.runs).toHaveLength(1);
  });

  test('records the reply in flight, and starts none of its calls', async () => {
    const [asked, reply, pay] = [gate(), gate(), tool('pay')];
    const { agent } = setUp([() => asked.open() ?? reply.opened], { tools: [pay] });
    const { handle } = await driven(agent);
    await asked.opened;
    const released = handle.release();
    reply.open(call('pay'));
    await released;
    expect(await agent.session('s')).toMatchObject({ status: 'running', openCalls: [{ started: false }] });
  });

  test("waits for a tool's child, and for no longer than its signal allows", async () => {
    const pay = waiting('pay');
    const helper = createAgent({ model: scriptedModel([call('pay'), 'Helped']), tools: [pay] });
    const delegate = tool('delegate', {
      execute: async (_, { child }) => (await helper.run('Pay', { parent: child('h') })).text,
    });
    const { agent } = setUp([calls('delegate', 'stuck')], { tools: [delegate, waiting('stuck')] });
    const { handle } = await driven(agent);
    await pay.began;
    const grace = new AbortController();
    const released = handle.release(grace.signal);
    pay.finish('paid');
    await vi.waitFor(async () => expect((await agent.session('s')).output('call_1')).toBe('Helped'));
    grace.abort();
    await released;
    expect(await agent.session('s')).toMatchObject({
      status: 'running',
      openCalls: [{ name: 'stuck', started: true }],
    });
  });

  test('is no crash, however often it happens', async () => {
    const store = memoryStore();
    for (let deploy = 0; deploy < 12; deploy++) {
      const read = waiting('read', { annotations: { readOnly: true } });
      const handle = await setUp([call('read')], { tools: [read], store }).agent.open({ session: 's' });
      await handle.begin(deploy === 0 ? 'Go' : undefined);
      const ended = failure(drive(handle));
      await read.began;
      await handle.release();
      expect(await ended).toBe('released');
    }
    expect((await setUp([], { store }).agent.session('s')).run.crashes).toBe(0);
  });
});

test('a hosted run asks no model, and can pause', async () => {
  const wrapStep = vi.fn();
  const { agent } = setUp([], { use: [{ wrapStep }] });
  const host = async (input) => {
    const handle = await agent.open({ session: 's' });
    await handle.begin(input);
    return handle.host(({ answers, ask }) => answers.get('name') ?? ask('name')).finally(handle.close);
  };
  await agent.answer('s', (await host('Go')).questions[0].id, 'Ada');
  expect((await host()).text).toBe('Ada');
  expect(wrapStep).not.toHaveBeenCalled();
});

test('open can refuse to wait', async () => {
  const { agent } = setUp([]);
  const handle = await agent.open({ session: 's' });
  for (const one of [agent, setUp([], { store: { ...agent.store } }).agent]) {
    expect(await failure(one.open({ session: 's', wait: false }))).toBe('session_busy');
  }
  await handle.close();
  await (await agent.open({ session: 's', wait: false })).close();
});

test('a driver whose lease ran out while it recorded a start does not run the call', async () => {
  const real = memoryStore();
  const confirm = () => Promise.reject(new AgentError('lease_lost', 'Taken.'));
  const store = { ...real, acquire: async (id) => Object.assign(await real.acquire(id), { confirm }) };
  const pay = tool('pay');
  expect(await failure(setUp([call('pay')], { tools: [pay], store }).run('Go'))).toBe('lease_lost');
  expect(pay.runs).toEqual([]);
});

test('results are recorded between the starts of a large reply', async () => {
  const real = memoryStore();
  let mostOpen = 0;
  async function append(...args) {
    await sleep(0);
    const entries = [...(await real.read('s')), ...args[1]];
    const count = (type) => entries.filter((entry) => entry.type === type).length;
    mostOpen = Math.max(mostOpen, count('tool-start') - count('tool-result'));
    return real.append(...args);
  }
  await setUp([calls(...Array(500).fill('send')), 'Done'], { tools: [tool('send')], store: { ...real, append } }).run(
    'Go',
  );
  expect(mostOpen).toBeLessThanOrEqual(64);
});

describe('a driver that misuses its handle', () => {
  async function beforeCall(pay) {
    const { agent } = setUp([call('pay'), 'Done'], { tools: [pay] });
    const handle = await agent.open({ session: 's' });
    await handle.begin('Go');
    await handle.perform(handle.plan());
    return { agent, handle };
  }

  test('cannot start a call twice by performing one action twice at once', async () => {
    const pay = tool('pay');
    const { handle } = await beforeCall(pay);
    await Promise.all([1, 2, 3].map(() => handle.perform({ type: 'tools' })));
    expect(pay.runs).toHaveLength(1);
    await handle.close();
  });

  test('cannot act after it has closed', async () => {
    const pay = tool('pay');
    const { handle } = await beforeCall(pay);
    await handle.close();
    await expect(handle.perform(handle.plan())).rejects.toMatchObject({ code: 'released' });
    expect(pay.runs).toEqual([]);
  });

  test('leaves no action running when it closes', async () => {
    const pay = waiting('pay');
    const { agent, handle } = await beforeCall(pay);
    const acting = handle.perform(handle.plan()).catch((error) => error.code);
    await pay.began;
    await handle.close();
    expect(await acting).toBe('released');
    expect((await agent.run(undefined, { session: 's' })).toolCalls).toMatchObject([{ status: 'unknown' }]);
  });
});
