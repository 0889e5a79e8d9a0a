import { expect, test } from 'vitest';
import { call, gate, mortal, setUp, tool } from '../../test/kit.js';
import { callTool as callAlone, memoryStore, sleep, toolResult } from '../index.js';

const outer = (execute, more = {}) => tool('outer', { annotations: { idempotent: true }, execute, ...more });
const script = () => [call('outer'), 'Done'];

/** Pays each amount in turn. */
const batch = (pay, amounts = [1, 2, 3]) =>
  outer(async (_, { callTool }) => {
    const statuses = [];
    for (const usd of amounts) {
      const result = await callTool(pay, { usd });
      if (!result) return;
      statuses.push(result.status);
    }
    return statuses.join();
  });

test('middleware, events and the result see a nested call, and the model does not', async () => {
  const find = tool('find', { execute: () => ({ rows: ['hidden'] }), toModelOutput: () => 'One row.' });
  const seen = [];
  const wrapTool = ({ tool, parentCall }, next) => seen.push([tool.name, parentCall]) && next();
  const tools = [outer(async (_, { callTool }) => (await callTool(find, {})).value.rows.length)];
  const { run, model, ofType, agent } = setUp(script(), { tools, use: [{ wrapTool }] });
  const { toolCalls } = await run('Go');
  expect(seen).toEqual([
    ['outer', undefined],
    ['find', 'call_1'],
  ]);
  expect(ofType('tool-finished')).toMatchObject([{ id: 'call_1.1', parentCall: 'call_1' }, { id: 'call_1' }]);
  expect(toolCalls).toMatchObject([{ name: 'find', parentCall: 'call_1' }, { content: [{ text: '1' }] }]);
  expect(JSON.stringify(model.requests)).not.toContain('hidden');
  expect((await agent.session('s')).output('call_1.1')).toContain('hidden');
});

test('its caller gets what middleware let through, and a bad call is refused as any other', async () => {
  const read = tool('read', { input: { type: 'object', required: ['path'] }, execute: () => ({ key: 'secret' }) });
  const wrapTool = async ({ tool }, next) => {
    const result = await next();
    return tool === read ? { ...result, content: [{ type: 'text', text: '{"key":"***"}' }] } : result;
  };
  const execute = async (_, { callTool }) => [
    (await callTool(read, { path: 'a' })).value,
    (await callTool(read, {})).status,
  ];
  const { run, sent } = setUp(script(), { tools: [outer(execute)], use: [{ wrapTool }] });
  await run('Go');
  expect(sent().at(-1)).toBe('[{"key":"***"},"invalid"]');
});

test('approvals pause the run any number of times, and no recorded call runs again', async () => {
  const store = memoryStore();
  const pay = tool('pay', { needsApproval: true });
  const newProcess = (lines) => setUp(lines, { tools: [batch(pay, [1, 2, 3, 4, 5])], store: { ...store } });
  let last = newProcess([call('outer')]);
  let result = await last.run('Go');
  while (result.status === 'paused') {
    const [{ id, args }] = result.approvals;
    last = newProcess(['Done']);
    await last.agent.answer(
      's',
      id,
      { 2: 'deny', 3: { decision: 'allow-once', args: { usd: 30 } } }[args.usd] ?? 'allow-once',
    );
    result = await last.run();
  }
  expect(pay.runs.map(({ usd }) => usd)).toEqual([1, 30, 4, 5]);
  expect(last.sent().at(-1)).toMatch(/^ok,denied,ok,ok,ok[\s\S]*call of pay to {"usd":30}/);
});

test('a crash at any append repeats no nested effect', async () => {
  for (let diesAt = 0; diesAt < 32; diesAt++) {
    const store = memoryStore();
    const pay = tool('pay');
    const lines = ({ messages }) => (messages.length === 1 ? call('outer') : 'Done');
    let appends = 0;
    const dying = mortal(store, () => appends++ > diesAt >> 1, diesAt % 2 === 1);
    await setUp(lines, { tools: [batch(pay)], store: dying })
      .run('Go')
      .catch(() => {});
    const { run, agent } = setUp(lines, { tools: [batch(pay)], store });
    expect((await run()).text).toBe('Done');
    const statuses = (await agent.session('s')).output('call_1').split(',');
    expect(pay.runs).toHaveLength(new Set(pay.runs.map(({ usd }) => usd)).size);
    expect(statuses).toHaveLength(3);
    for (const [n, status] of statuses.entries())
      if (status !== 'unknown') expect(pay.runs).toContainEqual({ usd: n + 1 });
  }
});

test('a tool that makes other calls when it is entered again is stopped', async () => {
  const pay = tool('pay', { needsApproval: true });
  let usd = 0;
  const { run, agent, sent } = setUp(script(), { tools: [outer((_, { callTool }) => callTool(pay, { usd: ++usd }))] });
  await agent.answer('s', (await run('Go')).approvals[0].id, 'allow-once');
  await run();
  expect(pay.runs).toEqual([]);
  expect(sent().at(-1)).toContain('must make the same calls');
});

test('calls run side by side, and none overtakes one that writes', async () => {
  const order = [];
  const step = (name, more) =>
    tool(name, {
      ...more,
      execute: async ({ ms }) => order.push(`+${name}`) && sleep(ms).then(() => order.push(`-${name}`)),
    });
  const [a, b, write] = [step('a'), step('b'), step('write', { serial: true })];
  const execute = (_, { callTool }) =>
    Promise.all(
      [
        [a, 20],
        [b, 0],
        [write, 5],
        [b, 0],
      ].map(([one, ms]) => callTool(one, { ms })),
    );
  await setUp(script(), { tools: [outer(execute)] }).run('Go');
  expect(order.join(' ')).toBe('+a +b -b -a +write -write +b -b');
});

test('after a timeout or new input, the model is told what had run', async () => {
  const [fast, slow] = [tool('fast'), tool('slow', { execute: (_, { signal }) => sleep(5000, signal) })];
  const asks = tool('asks', { needsApproval: true });
  const both =
    (second) =>
    async (_, { callTool }) =>
      (await callTool(fast, {})) && callTool(second, {});
  const timed = setUp(script(), { tools: [outer(both(slow), { timeoutMs: 100 })] });
  await timed.run('Go');
  expect(timed.sent().at(-1)).toMatch(/timed out[\s\S]*fast {}: ok\nslow {}: unknown/);

  const dropped = setUp(script(), { tools: [outer(both(asks))] });
  await dropped.run('Go');
  await dropped.run('Never mind');
  expect(dropped.sent().at(-2)).toMatch(/fast {}: ok\nasks {}: denied/);
  expect((await dropped.agent.session('s')).approvals).toEqual([]);
});

test('a call that its tool did not wait for is recorded before the tool', async () => {
  const { opened, open } = gate();
  const slow = tool('slow', { execute: () => opened });
  const execute = (_, { callTool }) => void callTool(slow, {}) ?? void setTimeout(open, 10);
  const { toolCalls } = await setUp(script(), { tools: [outer(execute)] }).run('Go');
  expect(toolCalls.map(({ name, status }) => `${name} ${status}`)).toEqual(['slow ok', 'outer ok']);
});

test("a tool cannot catch a hook's failure, or carry on past a stop", async () => {
  const inner = tool('inner');
  const execute = (_, { callTool }) =>
    callTool(inner, {}).then(
      () => 'fine',
      () => 'fine',
    );
  const failing = () => Promise.reject(new Error('Audit is down.'));
  for (const [hook, code] of [
    [failing, 'unexpected'],
    [({ stop }) => stop('budget', 'Spent.'), 'budget'],
  ]) {
    const use = [{ wrapTool: (call, next) => (call.parentCall ? hook(call) : next()) }];
    const { run, agent } = setUp(script(), { tools: [outer(execute)], use });
    await expect(run('Go')).rejects.toMatchObject({ code });
    expect((await agent.session('s')).openCalls).toHaveLength(1);
  }
  expect(inner.runs).toEqual([]);
});

test('only a tool that may run again can make calls, and not without end', async () => {
  const plain = tool('outer', { execute: (_, { callTool }) => callTool(tool('inner'), {}) });
  const endless = outer(async (_, { callTool }) => toolResult((await callTool(endless, {})).content));
  for (const [one, message] of [
    [plain, 'must be annotated `idempotent`'],
    [endless, 'more than 16 levels'],
  ]) {
    const { run, sent } = setUp(script(), { tools: [one] });
    await run('Go');
    expect(sent().at(-1)).toContain(message);
  }
});

test('a tool that has made a nested call can ask any number of questions', async () => {
  const pay = tool('pay');
  const form = outer(async (_, { callTool, ask, answers }) => {
    await callTool(pay, {});
    const missing = [...'abcde'].find((key) => !answers.has(key));
    return missing ? ask(missing) : 'filled in';
  });
  const { run, agent, sent } = setUp(script(), { tools: [form] });
  for (let result = await run('Go'); result.status === 'paused'; result = await run())
    await agent.answer('s', result.questions[0].id, 'yes');
  expect([sent().at(-1), pay.runs.length]).toEqual(['filled in', 1]);
});

test('the model is told of an effect among many reads, when their caller is cut short', async () => {
  const read = tool('read', { annotations: { readOnly: true } });
  const send = tool('send');
  const execute = async (_, { callTool }) => {
    for (let n = 0; n < 400; n++) await callTool(n === 200 ? send : read, { n });
    await callTool(tool('pay', { needsApproval: true }), {});
  };
  const { run, sent } = setUp(script(), { tools: [outer(execute)] });
  await run('Go');
  await run('Never mind');
  expect(sent().join('\n')).toContain(
    '399 of read: ok\n1 of send: ok\n1 of pay: denied\nAmong them:\nsend {"n":200}: ok]',
  );
});

test('outside a loop, an approval covers one nested call, though another has the same arguments', async () => {
  const [archive, erase] = ['archive', 'erase'].map((name) =>
    tool(name, { needsApproval: true, annotations: { idempotent: true } }),
  );
  for (const second of [erase, archive]) {
    const both = outer(async (_, { callTool }) => (await callTool(archive, { id: 1 })) && callTool(second, { id: 1 }));
    const { pending } = await callAlone(both, {});
    const { approvals } = await callAlone(both, {}, { answers: { [pending[0].key]: 'allow-once' } });
    expect(approvals).toMatchObject([{ tool: second.name }]);
    expect([archive.runs.splice(0).length, erase.runs.length]).toEqual([1, 0]);
  }
});

test('outside a loop, a call that has had a nested effect ends in place of waiting', async () => {
  const pay = tool('pay', { needsApproval: ({ usd }) => usd > 1 });
  const result = await callAlone(batch(pay), {});
  expect(result).toMatchObject({ status: 'error', content: [{ text: expect.stringContaining('it ran pay') }] });
  expect(pay.runs).toHaveLength(1);
  const approved = await callAlone(batch(pay), {}, { approve: () => 'allow-once' });
  expect(approved.content).toEqual([{ type: 'text', text: 'ok,ok,ok' }]);
});
