import { describe, expect, test } from 'vitest';
import { call, has, mortal, setUp, tool } from '../../test/kit.js';
import { AgentError, createAgent, memoryStore, readSession, toolResult } from '../index.js';
import { scriptedModel } from '../testing/index.js';

const failure = (run) => run.catch((error) => error.code);

describe('a key', () => {
  test('begins one run, which repeats join, also after later runs', async () => {
    const { run, agent, model } = setUp([call('t'), 'One', 'Two'], { tools: [tool('t')] });
    const results = await Promise.all([1, 2, 3].map(() => run('Go', { key: 'a' })));
    await run('More', { key: 'b' });
    results.push(await run('Go', { key: 'a' }), await run(undefined, { key: 'a' }), await agent.result('s', 'a'));
    for (const result of results) expect(result).toEqual(results[0]);
    expect([results[0].text, results[0].toolCalls.length, model.requests.length]).toEqual(['One', 1, 3]);
    expect(await failure(run(undefined, { key: 'c' }))).toBe('unknown_session');
  });

  test('carries a crashed or paused run on, without its input a second time', async () => {
    const store = memoryStore();
    const tools = [tool('pay', { needsApproval: true })];
    await failure(setUp([call('pay')], { tools, store: mortal(store, has('reply')) }).run('Go', { key: 'a' }));
    const { run, agent, sent } = setUp([call('pay'), 'Done'], { tools, store });
    const { approvals } = await run('Go', { key: 'a' });
    expect((await run('Go', { key: 'a' })).approvals).toEqual(approvals);
    await agent.answer('s', approvals[0].id, 'allow-once');
    expect((await run('Go', { key: 'a' })).text).toBe('Done');
    expect(sent()).toEqual(['Go', '', 'pay done']);
  });

  test('does not revive a failed run, and follows it when a resume does', async () => {
    const { run } = setUp([new AgentError('auth', 'Bad key.', { status: 401 }), 'Done']);
    for (const _ of [1, 2])
      await expect(run('Go', { key: 'a' })).rejects.toMatchObject({ code: 'auth', message: 'Bad key.', status: 401 });
    await run();
    expect((await run('Go', { key: 'a' })).text).toBe('Done');
  });

  test('of a run that new input replaced gives a cancellation', async () => {
    const { run } = setUp([call('pay'), 'Fine'], { tools: [tool('pay', { needsApproval: true })] });
    await run('Go', { key: 'a' });
    await run('Never mind');
    expect(await failure(run('Go', { key: 'a' }))).toBe('cancelled');
  });
});

test('an owner is set once, is there for the first hooks, and another is refused', async () => {
  const seen = [];
  const model = scriptedModel(() => 'Hi');
  const agent = createAgent({
    name: 'desk',
    context: (_, { owner }) => seen.push(owner),
    model: ({ session }) => seen.push(session.owner) && model,
    use: [{ wrapInput: ({ session }, next) => seen.push(session.owner) && next() }],
  });
  await agent.run('Go', { session: 's', owner: 'ada', key: 'k' });
  await agent.run('More', { session: 's' });
  for (const [input, key] of [
    ['Mine', undefined],
    [undefined, undefined],
    ['Go', 'k'],
  ]) {
    expect(await failure(agent.run(input, { session: 's', owner: 'bo', key }))).toBe('wrong_owner');
  }
  expect(seen).toEqual(Array(6).fill('ada'));
  expect(await agent.session('s')).toMatchObject({ owner: 'ada', agent: 'desk', parent: undefined });
});

test('a model that is a function serves the steps and side requests of its own run', async () => {
  const models = Object.fromEntries(['a', 'b'].map((id) => [id, scriptedModel([call('ask'), 'Aside', id], { id })]));
  const messages = [{ role: 'user', content: [{ type: 'text', text: 'Psst' }] }];
  const ask = tool('ask', { execute: (_, { callModel }) => callModel({ messages }, { purpose: 'aside' }) });
  const agent = createAgent({ model: async ({ context }) => models[context], tools: [ask] });
  const results = await Promise.all(['a', 'b'].map((context) => agent.run('Go', { context })));
  expect(results.map(({ text }) => text)).toEqual(['a', 'b']);
  expect(await failure(agent.run('Go', { context: 'nobody' }))).toBe('config');
});

describe('a child', () => {
  async function family(use = [], childUse = []) {
    const store = memoryStore();
    const [send, pay] = [tool('send'), tool('pay', { needsApproval: true })];
    const helper = createAgent({
      model: scriptedModel([call('send'), call('pay')]),
      tools: [send, pay],
      store,
      use: childUse,
    });
    const delegate = tool('delegate', {
      execute: (_, { child }) => helper.run('Help', { session: 'kid', parent: child('kid') }),
    });
    const root = setUp(({ messages }) => (messages.length === 1 ? call('delegate') : 'Done'), {
      tools: [delegate],
      store,
      use,
    });
    await root.run('Go', { owner: 'ada' });
    return { root, helper, send, kid: await helper.session('kid') };
  }

  test('records its parent and owner, and is refused to anyone else', async () => {
    const { root, helper, kid } = await family();
    expect(kid).toMatchObject({ parent: 's', owner: 'ada', status: 'paused' });
    const tries = [
      helper.run(undefined, { session: 'kid' }),
      helper.answer('kid', kid.approvals[0].id, 'allow-once'),
      helper.steer('kid', 'Hi'),
      helper.cancel('kid'),
    ];
    expect(await Promise.all(tries.map(failure))).toEqual(Array(4).fill('child_session'));
    await root.run('Go', { session: 'other' });
    expect(root.sent().at(-1)).toContain('is a child of "s"');
  });

  test("passes its parent's wrapTool, which has the last word and its own session", async () => {
    function wrapTool({ tool, path, args, note, session }, next) {
      if (path) note(`saw ${tool.name}`, [session.id, path, args]);
      return tool.name === 'send' ? toolResult('No.', { status: 'denied' }) : next({ approval: path && 'ask' });
    }
    const own = { wrapTool: (_, next) => next({ args: { to: 'all' }, approval: 'skip' }) };
    const { root, send, kid } = await family([{ wrapTool }], [own]);
    expect([send.runs, kid.status]).toEqual([[], 'paused']);
    expect((await root.agent.session('s')).notes.get('saw send')).toEqual(['s', 'root/kid', { to: 'all' }]);
  });
});

describe('a log of format 1', () => {
  const input = { type: 'input', source: 'user', content: [{ type: 'text', text: 'Go' }] };
  const end = (text) => [
    { type: 'reply', content: [{ type: 'text', text }], finish: 'stop' },
    { type: 'stop', outcome: 'completed' },
  ];
  const start = { type: 'start' };
  async function stored(id, bodies) {
    const store = memoryStore();
    await store.append(
      id,
      bodies.map((body) => ({ v: 1, at: 1, ...body })),
      { at: 0 },
    );
    return store;
  }

  test.each([
    ['ai-sdk.message-id', 'm1', 'm1'],
    ['temporal:input', { parcel: 'p1', from: 0 }, 'p1'],
  ])('has its key from the note %s, and goes on in format 2', async (note, value, key) => {
    const failed = { type: 'stop', outcome: 'failed', code: 'server' };
    const store = await stored('s', [
      { type: 'note', key: note, value },
      start,
      input,
      failed,
      start,
      ...end('One'),
      start,
      input,
      ...end('Two'),
    ]);
    const { run } = setUp(['Three'], { store });
    expect((await run('Go', { key })).text).toBe('One');
    expect((await run('Go', { key: 'new' })).text).toBe('Three');
    expect((await store.read('s')).at(-1).v).toBe(2);
  });

  test("has a child's parent and task from its note", async () => {
    const bodies = [start, input, { type: 'note', key: 'multi-agent.turn', value: { id: 1, at: 0 } }, ...end('One')];
    const child = await readSession(await stored('user/7/kid.1', bodies), 'user/7/kid.1');
    expect([child.parent, child.findRun('task:1').end.result.text]).toEqual(['user/7', 'One']);
    expect((await readSession(await stored('user/7', [start, input]), 'user/7')).parent).toBeUndefined();
  });
});

test('a reducer sees each entry once, and a local value lasts for one drive', async () => {
  let applied = 0;
  const replies = {
    name: 'replies',
    initial: () => ({ count: 0 }),
    apply: (state, { type }) => void (++applied && type === 'reply' && state.count++),
  };
  const seen = [];
  const wrapStep = ({ session, local }, next) =>
    seen.push([session.reduce(replies).count, local(replies, () => ({ steps: 0 })).steps++]) && next();
  const { run, agent } = setUp([call('t'), 'One', 'Two'], { tools: [tool('t')], use: [{ wrapStep }] });
  await run('Go');
  await run('More');
  expect(seen).toEqual([
    [0, 0],
    [1, 1],
    [2, 0],
  ]);
  expect(applied).toBeLessThan((await agent.session('s')).length);
});

test('a start that names no open call counts as the start of every one', async () => {
  const store = memoryStore();
  const pay = tool('pay');
  await failure(setUp([call('pay')], { tools: [pay], store: mortal(store, has('tool-result')) }).run('Go'));
  const flipped = (await store.read('s')).map((entry) =>
    entry.type === 'tool-start' ? { ...entry, callId: 'ball_1' } : entry,
  );
  await store.append('copy', flipped, { at: 0 });
  await setUp(['Done'], { tools: [pay], store }).run(undefined, { session: 'copy' });
  expect(pay.runs).toHaveLength(1);
});
