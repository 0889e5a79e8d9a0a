import { describe, expect, test } from 'vitest';
import { call, calls, gate, setUp, tool } from '../test/kit.js';
import { AgentError, createAgent, memoryStore } from './index.js';
import { scriptedModel } from './testing/index.js';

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
