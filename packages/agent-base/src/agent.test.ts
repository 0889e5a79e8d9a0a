import { describe, expect, test } from 'vitest';
import { call, calls, gate, setUp, shownText, tool } from '../test/kit.js';
import { AgentError, createAgent, fallback, memoryStore, toolResult } from './index.js';
import { scriptedModel } from './testing/index.js';

const busy = (retryAfterMs = 1) => new AgentError('server', 'Busy.', { retryable: true, retryAfterMs });

describe('a run', () => {
  test('calls a tool, answers, and adds up usage', async () => {
    const usage = { input: 10, output: 2, cachedInput: 1 };
    const { run, sent, events } = setUp(
      [
        { ...call('a'), usage },
        { text: 'Done', usage },
      ],
      { tools: [tool('a')] },
    );
    expect(await run('Go')).toEqual({
      status: 'completed',
      text: 'Done',
      toolCalls: [{ id: 'call_1', name: 'a', args: {}, status: 'ok', content: [{ type: 'text', text: 'a done' }] }],
      usage: { input: 20, output: 4, cachedInput: 2 },
    });
    expect(sent()).toEqual(['Go', '', 'a done']);
    const types = ['reply', 'tool-started', 'tool-finished', 'text-delta', 'reply', 'run-finished'];
    expect(events).toMatchObject(types.map((type) => ({ type, session: 's' })));
  });

  test('with no session keeps nothing', async () => {
    const { agent } = setUp(['Hi']);
    await agent.run('Go');
    expect(await agent.store.list()).toEqual([]);
  });

  test('resumed after it completed gives the same answer without a request', async () => {
    const { run, model } = setUp(['Hi']);
    expect(await run('Go')).toEqual(await run());
    expect(model.requests).toHaveLength(1);
  });

  test('stops at maxSteps and can be resumed', async () => {
    const { run, ofType } = setUp([call('a', { n: 1 }), call('a', { n: 2 }), 'Done'], {
      tools: [tool('a')],
      maxSteps: 2,
    });
    await expect(run('Go')).rejects.toMatchObject({ code: 'max_steps', session: 's' });
    expect(ofType('run-finished')).toMatchObject([{ outcome: 'out-of-steps' }]);
    expect((await run()).text).toBe('Done');
  });

  test.each([
    ['the same call', () => call('a'), 9],
    ['two calls in turn', (request) => call('a', { n: (request.messages.length >> 1) % 2 }), 10],
    ['an unknown tool', () => call('nope'), 9],
    ['a result that is cut', () => call('long'), 9],
  ])('stops repeating %s', async (_, script, requests) => {
    const { run, model } = setUp(script, { tools: [tool('a'), tool('long', { execute: () => 'x'.repeat(60_000) })] });
    await expect(run('Go')).rejects.toMatchObject({ code: 'repeating' });
    expect(model.requests).toHaveLength(requests);
  });

  test('lets a poll repeat', async () => {
    const { run } = setUp([...Array(20).fill(call('a')), 'Done'], { tools: [tool('a', { poll: true })] });
    expect((await run('Go')).text).toBe('Done');
  });

  test('gives tools a context that is neither stored nor sent', async () => {
    const seen = [];
    const tools = [tool('a', { execute: (_, { context }) => void seen.push(context) })];
    const { run, agent, model } = setUp([call('a'), 'One', call('a'), 'Two'], {
      tools,
      context: (id) => `secret of ${id}`,
    });
    await run('Go', { context: 'secret given' });
    await run('Again');
    expect(seen).toEqual(['secret given', 'secret of s']);
    expect(JSON.stringify([await agent.store.read('s'), model.requests])).not.toContain('secret');
  });

  test.each([
    [''],
    [' \n'],
    [[]],
    [42],
    [null],
    [[{ type: 'image', mediaType: 'image/png', data: 'data:image/png;x' }]],
  ])('refuses the input %j, and records nothing', async (input) => {
    const { run, agent, ofType } = setUp([]);
    await expect(run(input)).rejects.toMatchObject({ code: 'invalid_input' });
    expect(await agent.store.list()).toEqual([]);
    expect(ofType('run-finished')).toHaveLength(1);
  });

  test('has nothing to resume in an unknown session', async () => {
    await expect(setUp([]).run()).rejects.toMatchObject({ code: 'unknown_session' });
  });

  test('goes on after input that was too large for the model', async () => {
    const model = scriptedModel(['Hi'], { contextWindow: 100 });
    const { run } = setUp([], { model });
    await expect(run('x'.repeat(1000))).rejects.toMatchObject({ code: 'context_overflow' });
    expect((await run('Shorter')).text).toBe('Hi');
  });

  test('fails, after its tool is recorded, when a listener throws', async () => {
    const { run, agent } = setUp([call('a'), 'Done'], { tools: [tool('a')] });
    const onEvent = (event) => event.type === 'tool-finished' && event.missing.field;
    await expect(run('Go', { onEvent })).rejects.toMatchObject({ code: 'unexpected', cause: expect.any(TypeError) });
    expect((await agent.session('s')).output('call_1')).toBe('a done');
  });

  test('fails when an async listener rejects', async () => {
    const { run } = setUp([call('a'), () => new Promise(() => {})], { tools: [tool('a')] });
    await expect(run('Go', { onEvent: () => Promise.reject(new Error('No')) })).rejects.toMatchObject({
      code: 'unexpected',
    });
  });

  test('starts afresh in a session that was deleted', async () => {
    const { run, agent, sent } = setUp(['One', 'Two']);
    await run('First');
    await agent.store.delete('s');
    await run('Second');
    expect(sent()).toEqual(['Second']);
  });

  test('refuses a log of a newer format', async () => {
    const { run, agent } = setUp([]);
    await agent.store.append('s', [{ v: 3, at: 1, type: 'start' }], { at: 0 });
    for (const _ of [1, 2]) await expect(run('Go')).rejects.toMatchObject({ code: 'newer_format' });
  });
});

describe('model faults', () => {
  test('a broken attempt is discarded and retried', async () => {
    const { run, events } = setUp([{ text: 'Half a', error: busy() }, 'Whole']);
    expect((await run('Go')).text).toBe('Whole');
    expect(shownText(events)).toBe('Whole');
  });

  test('three retries, then the error', async () => {
    const { run, model } = setUp(() => busy());
    await expect(run('Go')).rejects.toMatchObject({ code: 'server' });
    expect(model.requests).toHaveLength(4);
  });

  test('a delay over a minute is an error that carries it', async () => {
    const { run } = setUp([busy(90_000), 'Late']);
    await expect(run('Go')).rejects.toMatchObject({ retryAfterMs: 90_000, message: expect.stringContaining('90 s') });
  });

  test('a refusal is announced and not retried, and its calls do not run', async () => {
    const a = tool('a');
    const { run, ofType } = setUp([{ text: 'No.', ...call('a'), finish: 'refusal' }, 'Yes'], { tools: [a] });
    await expect(run('Go')).rejects.toMatchObject({ code: 'refusal' });
    expect(ofType('reply')).toMatchObject([{ finish: 'refusal', text: 'No.' }]);
    expect((await run('Other')).text).toBe('Yes');
    expect(a.runs).toEqual([]);
  });

  test('blank replies end in an error', async () => {
    await expect(setUp([' ', { reasoning: 'Hm' }], { retries: 1 }).run('Go')).rejects.toMatchObject({
      code: 'blank_reply',
    });
  });

  test('cut text is continued, also across a failure', async () => {
    const { run } = setUp([{ text: 'One ', finish: 'length' }, new AgentError('auth', 'No key.'), 'two', 'Three']);
    await expect(run('Go')).rejects.toMatchObject({ code: 'auth' });
    expect((await run()).text).toBe('One two');
    expect((await run('More')).text).toBe('Three');
  });

  test('cut text is no part of the answer to newer input', async () => {
    const { run } = setUp([{ text: 'One ', finish: 'length' }, new AgentError('auth', 'No key.'), 'Other']);
    await expect(run('Go')).rejects.toMatchObject({ code: 'auth' });
    expect((await run('Never mind')).text).toBe('Other');
  });

  test('text that is always cut ends in an error', async () => {
    await expect(setUp(() => ({ text: 'la ', finish: 'length' })).run('Go')).rejects.toMatchObject({
      code: 'truncated',
    });
  });

  test.each([
    ['length', '', 'token limit'],
    ['length', '{"x":"ab', 'token limit'],
    ['tool_calls', '{"x":"ab', 'not valid JSON'],
    ['tool_calls', '[1]', 'JSON object'],
    ['tool_calls', `{"x":${'['.repeat(50_000)}${']'.repeat(50_000)}}`, 'nest'],
  ])('finish %s with bad arguments (%#) runs only the whole call', async (finish, args, told) => {
    const a = tool('a');
    const reply = {
      calls: [
        { name: 'a', args: { n: 1 } },
        { name: 'a', args },
      ],
      finish,
    };
    const { run, sent, ofType } = setUp([reply, 'Done'], { tools: [a] });
    await run('Go');
    expect(a.runs).toEqual([{ n: 1 }]);
    expect(sent().at(-1)).toContain(told);
    expect(ofType('reply')[0].toolCalls).toHaveLength(1);
  });

  test('ids used in an earlier step, illegal names and lone surrogates are repaired', async () => {
    const a = tool('a');
    const same = (name, args) => ({ calls: [{ id: 'x', name, args }], text: 'half \ud83d' });
    const script = [same('a', '{"s":"\\ud83d \\\\ud83d \\ud83d\\ude00"}'), same('no such.tool', {}), 'Done'];
    const { run, sent } = setUp(script, { tools: [a] });
    await run('Go');
    expect(a.runs).toEqual([{ s: '\ufffd \\ud83d 😀' }]);
    expect(sent().at(-1)).toContain('no such.tool');
  });

  test('a call that was delivered twice runs once, and one with no name or a rounded id not at all', async () => {
    const a = tool('a');
    const twice = { id: 'x', name: 'a', args: '{"n":10000000000000000,"s":"1234567890123456789"}' };
    const { run, sent } = setUp(
      [{ calls: [twice, twice, {}, { name: 'a', args: '{"id":1234567890123456789}' }] }, 'Done'],
      { tools: [a] },
    );
    await run('Go');
    expect(a.runs).toHaveLength(1);
    expect(sent().slice(2)).toEqual([
      'a done',
      expect.stringContaining('no tool'),
      expect.stringContaining('as a string'),
    ]);
  });

  test('a reply that lost its calls is no answer', async () => {
    expect((await setUp([{ text: 'Let me look.', finish: 'tool_calls' }, 'Whole']).run('Go')).text).toBe('Whole');
  });

  test('steering does not split a cut reply', async () => {
    const cut = () => agent.steer('s', 'Also').then(() => ({ text: 'One ', finish: 'length' }));
    const { run, agent, sent } = setUp([cut, 'two', 'Three']);
    expect((await run('Go')).text).toBe('Three');
    expect(sent().slice(-2)).toEqual(['two', 'Also']);
  });

  test("a tool's image that the server refuses does not wedge the session", async () => {
    const tools = [
      tool('a', { execute: () => toolResult([{ type: 'image', mediaType: 'image/png', data: 'AA_\nA' }]) }),
    ];
    const picky = ({ messages }) =>
      JSON.stringify(messages).includes('AA/A') ? new AgentError('bad_request', 'Bad image.') : 'Fine';
    const { run } = setUp([call('a'), picky, picky], { tools });
    await expect(run('Go')).rejects.toMatchObject({ code: 'bad_request' });
    expect((await run('Again')).text).toBe('Fine');
  });

  test('fallback tries the next model, and reports all when all fail', async () => {
    const first = scriptedModel(() => new AgentError('quota', 'Spent.'), { id: 'a/1' });
    const second = scriptedModel([busy(), 'From the second', new Error('Broken.')], { id: 'b/2' });
    const { run, ofType } = setUp([], { model: fallback([first, second]) });
    expect((await run('Go')).text).toBe('From the second');
    expect(first.requests).toHaveLength(1);
    expect(ofType('reply')).toMatchObject([{ model: 'b/2' }]);
    await expect(run('Again')).rejects.toThrow(/a\/1: Spent.*b\/2: .*Broken/s);
  });

  test('a count far below what was sent is a warning, and does not steer the estimate', async () => {
    const { run, agent, ofType } = setUp([
      { text: 'A', usage: { input: 2000 } },
      { text: 'B', usage: { input: 12_000 } },
    ]);
    await run('word '.repeat(6400));
    expect(ofType('warning')).toMatchObject([{ code: 'prompt_truncated' }]);
    expect((await agent.session('s')).tokens).toBeCloseTo(8000, -2);
    await run('More');
    expect((await agent.session('s')).tokens).toBeCloseTo(12_000, -2);
  });

  test('a request that wrapRequest made smaller is not taken for one that the server cut', async () => {
    const tools = [tool('large', { description: 'word '.repeat(6400) })];
    const use = [{ wrapRequest: ({ request }, next) => next({ request: { ...request, tools: [] } }) }];
    const { run, agent, ofType } = setUp([{ text: 'A', usage: { input: 10 } }], { tools, use });
    await run('Go');
    expect(ofType('warning')).toEqual([]);
    expect((await agent.session('s')).tokens).toBeLessThan(100);
  });
});

describe('sessions', () => {
  test('runs on one session queue in order, also across agents, and one can leave the queue', async () => {
    const store = memoryStore();
    const held = gate();
    const model = scriptedModel(({ messages }) => held.opened.then(() => `re ${messages.at(-1).content[0].text}`));
    const leave = new AbortController();
    const runs = ['A', 'B', 'C'].map((text) =>
      createAgent({ model, store }).run(text, { session: 's', signal: text === 'B' ? leave.signal : undefined }),
    );
    leave.abort();
    await expect(runs[1]).rejects.toMatchObject({ code: 'cancelled' });
    held.open();
    expect((await runs[2]).text).toBe('re C');
    expect(model.requests.at(-1).messages.map(({ content }) => content[0].text)).toEqual(['A', 're A', 'C']);
  });

  test('a driver that lost its lease writes nothing when its request ends late', async () => {
    const [inner, lost, late] = [memoryStore(), new AbortController(), gate()];
    const store = { ...inner, acquire: async (id) => Object.assign(await inner.acquire(id), { signal: lost.signal }) };
    const loseLease = () => {
      lost.abort(new AgentError('lease_lost', 'Lost.'));
      return late.opened;
    };
    await expect(setUp([loseLease], { store }).run('Go')).rejects.toMatchObject({ code: 'lease_lost' });
    const entries = await store.read('s');
    late.open('Late');
    await new Promise(setImmediate);
    expect(await store.read('s')).toEqual(entries);
  });

  test('steering is seen at the next step, and follow-ups one by one at the end', async () => {
    const { agent, run, sent } = setUp(
      [
        async () => {
          await Promise.all([agent.followUp('s', 'F1'), agent.followUp('s', 'F2'), agent.steer('s', 'S1')]);
          return calls('a');
        },
        () => agent.steer('s', 'S2').then(() => 'One'),
        ...['Two', 'Three', 'Four'],
      ],
      { tools: [tool('a')] },
    );
    expect((await run('Go')).text).toBe('Four');
    expect(sent()).toEqual(['Go', '', 'a done', 'S1', 'One', 'S2', 'Two', 'F1', 'Three', 'F2']);
  });

  test('a run with no session can be steered by the id in its events', async () => {
    const tools = [tool('a', { execute: (_, { session }) => agent.steer(session.id, 'Steered') })];
    const { agent, sent } = setUp([call('a'), 'Done'], { tools });
    await agent.run('Go');
    expect(sent().at(-1)).toBe('Steered');
  });

  test('each half of the loop can run under a lease of its own, and a stale action does nothing', async () => {
    const a = tool('a');
    const { agent } = setUp([call('a'), 'Done'], { tools: [a] });
    const alone = async (work) => {
      const handle = await agent.open({ session: 's' });
      return Promise.resolve(work(handle)).finally(handle.close);
    };
    await alone((handle) => handle.begin('Go'));
    let result;
    while (!result) {
      const action = await alone((handle) => handle.plan());
      await alone((handle) => handle.perform(action));
      result = await alone((handle) => handle.perform(action));
    }
    expect(result.text).toBe('Done');
    expect(a.runs).toHaveLength(1);
  });
});

describe('stream', () => {
  test('yields every event, then throws what run would', async () => {
    const types = [];
    const read = async () => {
      for await (const event of setUp([{ text: 'No', finish: 'refusal' }]).agent.stream('Go')) types.push(event.type);
    };
    await expect(read()).rejects.toMatchObject({ code: 'refusal' });
    expect(types).toEqual(['text-delta', 'reply', 'run-finished']);
  });

  test('cancels the run when it is left, also while it waits', async () => {
    const asked = gate();
    const { agent } = setUp([(_, { signal }) => new Promise(() => asked.open(signal))]);
    const events = agent.stream('Go', { session: 's' });
    const waiting = events.next();
    const signal = await asked.opened;
    await events.return();
    await waiting;
    expect(signal.aborted).toBe(true);
    expect((await agent.session('s')).status).toBe('cancelled');
  });
});

test.each([
  [{ model: 'gpt' }, /resolveModel/],
  [{ use: [() => ({})] }, /factory/],
  [{ maxSteps: Number.NaN }, /maxSteps/],
])('createAgent names the fault in %o', (options, message) => {
  expect(() => setUp([], options)).toThrow(message);
});
