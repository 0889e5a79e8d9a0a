import { describe, expect, test, vi } from 'vitest';
import { call, calls, gate, has, mortal, setUp, tool } from '../../test/kit.js';
import { memoryStore, toolResult } from '../index.js';

const never = () => new Promise(() => {});

test('calls run side by side, and each result is recorded as it ends', async () => {
  const slow = gate();
  const tools = [tool('slow', { execute: () => slow.opened }), tool('quick')];
  const { run, agent, sent } = setUp([calls('slow', 'quick'), 'Done'], { tools });
  const running = run('Go');
  await vi.waitFor(async () => expect((await agent.session('s')).output('call_2')).toBe('quick done'), 30_000);
  slow.open('slow done');
  await running;
  expect(sent().slice(2)).toEqual(['slow done', 'quick done']);
});

test('a serial call runs alone, in its place, also across a pause', async () => {
  const tools = [tool('a'), tool('b'), tool('write', { serial: true, needsApproval: true })];
  const { run, agent, events } = setUp([calls('a', 'write', 'b'), 'Done'], { tools });
  await agent.answer('s', (await run('Go')).approvals[0].id, 'allow-once');
  await run();
  const order = events.filter(({ type }) => type.startsWith('tool-')).map(({ name }) => name);
  expect(order).toEqual(['a', 'a', 'write', 'write', 'b', 'b']);
});

test('the start of a call with side effects is durable', async () => {
  const store = memoryStore();
  const append = vi.spyOn(store, 'append');
  const tools = [tool('read', { annotations: { readOnly: true } }), tool('write')];
  await setUp([calls('read'), calls('write'), 'Done'], { tools, store }).run('Go');
  const starts = append.mock.calls.filter(([, entries]) => has('tool-start')(entries));
  expect(starts.map(([, , { durable }]) => durable)).toEqual([false, true]);
});

test('a call does not run if its start cannot be recorded, and runs on resume', async () => {
  const [store, pay] = [memoryStore(), tool('pay')];
  const full = setUp([call('pay')], { tools: [pay], store: mortal(store, has('tool-start')) });
  await expect(full.run('Go')).rejects.toMatchObject({ code: 'store' });
  expect(pay.runs).toEqual([]);
  await setUp(['Done'], { tools: [pay], store }).run();
  expect(pay.runs).toHaveLength(1);
});

describe('after a crash during a call', () => {
  const crash = (store, tools, input?) =>
    expect(setUp([call('a')], { tools, store: mortal(store, has('tool-result')) }).run(input)).rejects.toThrow(
      'killed',
    );

  test.each([[undefined], ['A new message']])('its outcome is unknown (input: %s)', async (input) => {
    const [store, a] = [memoryStore(), tool('a')];
    await crash(store, [a], 'Go');
    const { run, sent } = setUp(['Done'], { tools: [a], store });
    await run(input);
    expect(sent()[2]).toContain('outcome unknown');
    expect(a.runs).toHaveLength(1);
  });

  test('an idempotent call runs again with the same key, a bounded number of times', async () => {
    const [store, keys] = [memoryStore(), []];
    const tools = [
      tool('a', { annotations: { idempotent: true }, execute: (_, context) => keys.push(context.idempotencyKey) }),
    ];
    for (const input of ['Go', undefined, undefined]) await crash(store, tools, input);
    const { run, sent } = setUp(['Done'], { tools, store });
    await run();
    expect(keys).toEqual(Array(3).fill(keys[0]));
    expect(sent()[2]).toContain('3 times');
  });

  test('a run that always dies ends in an error', async () => {
    const store = memoryStore();
    const codes = [];
    for (let n = 0; n < 11; n++) {
      const { run } = setUp(['Hi'], { store: mortal(store, has('reply')) });
      codes.push(await run(n ? undefined : 'Go').catch((error) => error.code));
    }
    expect(codes).toEqual([...Array(10).fill('store'), 'crash_loop']);
  });
});

test.each([
  [{}, 'unknown', 'outcome unknown'],
  [{ readOnly: true }, 'interrupted', 'no result'],
])('a timeout with the annotations %j is %s, and aborts the tool', async (annotations, status, text) => {
  let signal;
  const execute = (_, context) => {
    signal = context.signal;
    return never();
  };
  const { run, sent, ofType } = setUp([call('a'), 'Done'], {
    tools: [tool('a', { annotations, timeoutMs: 5, execute })],
  });
  await run('Go');
  expect(ofType('tool-finished')).toMatchObject([{ status }]);
  expect(sent().at(-1)).toContain(text);
  expect(signal.aborted).toBe(true);
});

test('middleware can retry a failure, but not a call whose outcome is unknown', async () => {
  const tools = [
    tool('fails', { execute: () => Promise.reject('No') }),
    tool('hangs', { timeoutMs: 5, execute: never }),
  ];
  const twice = { wrapTool: (_, next) => next().then(() => next()) };
  await setUp([calls('fails', 'hangs'), 'Done'], { tools, use: [twice] }).run('Go');
  expect(tools.map(({ runs }) => runs.length)).toEqual([2, 1]);
});

test('cancelling keeps finished results, and marks running calls as unknown', async () => {
  const controller = new AbortController();
  const { run, sent } = setUp([calls('hangs', 'quick'), 'Done'], {
    tools: [tool('hangs', { execute: never }), tool('quick')],
  });
  const onEvent = ({ type }) => type === 'tool-finished' && controller.abort();
  await expect(run('Go', { signal: controller.signal, onEvent })).rejects.toMatchObject({ code: 'cancelled' });
  await run('Next');
  expect(sent().slice(2)).toEqual([expect.stringContaining('outcome unknown'), 'quick done', 'Next']);
});

test("a child stops when its tool's time is up", async () => {
  const child = setUp([never]);
  let running;
  const execute = (_, context) => {
    running = child.run('Look', { parent: context.child('helper') });
    return running;
  };
  await setUp([call('a'), 'Done'], { tools: [tool('a', { timeoutMs: 5, execute })] }).run('Go');
  await expect(running).rejects.toMatchObject({ code: 'cancelled' });
});

test('a call that middleware holds cannot start after its run was cancelled', async () => {
  const [held, a, controller] = [gate(), tool('a'), new AbortController()];
  let late;
  const wrapTool = (_, next) => {
    controller.abort();
    late = held.opened.then(() => next());
    return late;
  };
  const { run } = setUp([call('a')], { tools: [a], use: [{ wrapTool }] });
  await expect(run('Go', { signal: controller.signal })).rejects.toMatchObject({ code: 'cancelled' });
  held.open();
  await expect(late).rejects.toMatchObject({ code: 'cancelled' });
  expect(a.runs).toEqual([]);
});

test.each([0, 1])('long output is cut on a character boundary and kept whole (%i)', async (shift) => {
  const output = `${'x'.repeat(shift)}HEAD${'😀'.repeat(40_000)}TAIL`;
  const { run, sent, agent } = setUp([call('a'), 'Done'], { tools: [tool('a', { execute: () => output })] });
  await run('Go');
  expect(sent().at(-1)).toMatch(/^x?HEAD😀+\n\[… \d+ of \d+ characters cut from the output of call_1 …\]\n😀+TAIL$/u);
  expect(sent().at(-1).length).toBeLessThanOrEqual(50_000);
  expect((await agent.session('s')).output('call_1')).toBe(output);
});

test('images reach the model, unless a provider would refuse them', async () => {
  const image = (mediaType) => ({ type: 'image', mediaType, data: 'AAAA' });
  const tools = [tool('a', { execute: () => toolResult([image('image/png'), image('image/svg+xml')]) })];
  const { run, model } = setUp([call('a'), 'Done'], { tools });
  await run('Go');
  expect(model.requests[1].messages[2].content).toEqual([
    image('image/png'),
    { type: 'text', text: expect.stringContaining('left out') },
  ]);
});

test('a tool that changes its arguments does not change the history', async () => {
  const tools = [tool('a', { execute: (args) => args.list.push(2) })];
  const { run, model } = setUp([call('a', { list: [1] }), 'Done'], { tools });
  await run('Go');
  expect(model.requests[1].messages[1].content[0].arguments).toBe('{"list":[1]}');
});

test('a listener or a tool that changes long arguments changes them for nobody else', async () => {
  const text = 'x'.repeat(20_000);
  const json = `{"text":"${text}","list":[1],"__proto__":{"a":1}}`;
  const seen = [];
  const spoil = (args) => seen.push(JSON.stringify(args)) && args.list.push(2);
  const { run } = setUp([call('write', JSON.parse(json)), 'Done'], { tools: [tool('write', { execute: spoil })] });
  const onEvent = (event) => [event, ...(event.toolCalls ?? [])].forEach(({ args }) => void (args && spoil(args)));
  spoil((await run('Go', { onEvent })).toolCalls[0].args);
  expect(seen).toEqual(Array(5).fill(json));
});
