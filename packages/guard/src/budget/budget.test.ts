import { AgentError, createAgent, estimateTokens, memoryStore } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { seed } from '../../../../scripts/seed.mjs';
import { call, script as nesting, setUp, tool } from '../../test/kit.js';
import { budget, priceOf } from '../index.js';

const prices = { 'scripted/model': { input: 2, output: 10 } };
let serial = 0;

/** A model that never finishes, writes all it may up to `most`, and keeps its own bill. */
function spender(most = 400, tokensPerEstimate = 1.3) {
  const bill = { tokens: 0, usd: 0, inFlight: 0, mostInFlight: 0 };
  const script = async (request) => {
    const input = Math.ceil(estimateTokens(request) * tokensPerEstimate);
    const output = Math.min(most, request.maxOutputTokens ?? most);
    bill.tokens += input + output;
    bill.usd += (2 * input + 10 * output) / 1e6;
    bill.mostInFlight = Math.max(bill.mostInFlight, ++bill.inFlight);
    await new Promise(setImmediate);
    bill.inFlight--;
    return { ...call('look', { n: serial++ }), usage: { input, output } };
  };
  return { bill, script };
}

test('20 runs in parallel never pass a shared budget, and use most of it', async () => {
  const cases = fc.record({
    cap: fc.constantFrom('tokens', 'usd'),
    tokens: fc.integer({ min: 20_000, max: 200_000 }),
    most: fc.integer({ min: 50, max: 20_000 }),
    result: fc.string({ maxLength: 500, size: 'max' }),
  });
  const property = fc.asyncProperty(cases, async ({ cap, tokens, most, result }) => {
    const limit = cap === 'usd' ? tokens / 2e5 : tokens;
    const shared = budget({ [cap]: limit, per: 'shared', prices });
    const { bill, script } = spender(most);
    const { agent } = setUp(script, [shared], { tools: [tool('look', () => result)], maxSteps: 1000 });
    const codes = await Promise.all(Array.from({ length: 20 }, () => agent.run('Go.').catch((error) => error.code)));
    expect(codes).toEqual(Array(20).fill('budget'));
    expect(bill[cap]).toBeLessThanOrEqual(limit);
    expect(bill[cap]).toBeGreaterThan(limit * 0.9);
    expect(shared.spent()[cap]).toBeCloseTo(bill[cap]);
  });
  await fc.assert(property, { seed, numRuns: 25 });
});

test('runs stay parallel, and a request unchanged, while there is room', async () => {
  const { bill, script } = spender();
  const { agent, model } = setUp(script, [budget({ tokens: 10_000_000, per: 'shared' })], { maxSteps: 1 });
  await Promise.allSettled(Array.from({ length: 20 }, () => agent.run('Go.')));
  expect(bill.mostInFlight).toBe(20);
  expect(model.requests.filter((request) => request.maxOutputTokens)).toEqual([]);
});

test('text that is denser than the estimate is reserved for', async () => {
  const { run, model } = setUp(['Done.'], [budget({ tokens: 3000 })]);
  await expect(run('漢'.repeat(4000))).rejects.toMatchObject({
    code: 'budget',
    message: expect.stringMatching(/3000 tokens/),
  });
  expect(model.requests).toEqual([]);
});

test("a run's budget is fresh on resume, and a session's survives a restart", async () => {
  const { bill, script } = spender();
  const store = memoryStore();
  const start = (options, input) =>
    setUp(script, [budget(options)], { store })
      .run(input)
      .catch((error) => error);
  const { code, usage } = await start({ tokens: 2000 }, 'Go.');
  expect([code, usage.input + usage.output]).toEqual(['budget', bill.tokens]);
  await start({ tokens: 2000 });
  expect(bill.tokens).toBeGreaterThan(2000);
  for (const tokens of [6000, 6000, 9000]) {
    expect((await start({ tokens, per: 'session' })).code).toBe('budget');
    expect(bill.tokens).toBeLessThanOrEqual(tokens);
    expect(bill.tokens).toBeGreaterThan(tokens - 1000);
  }
});

test('charges a broken stream and a reply with no usage, but not a refused request', async () => {
  const fault = (code) => new AgentError(code, 'No.', { retryable: true, retryAfterMs: 0 });
  const shared = budget({ tokens: 100_000, per: 'shared' });
  const script = [fault('rate_limit'), fault('stream'), { text: 'Done.', usage: { input: 0, output: 0 } }];
  await setUp(script, [shared], { tools: [] }).run('word '.repeat(800));
  expect(Math.round(shared.spent().tokens / 1000)).toBe(2);
});

test('caps parallel tool calls, and resumes with those that are left', async () => {
  const execute = vi.fn();
  const three = { calls: [1, 2, 3].map((n) => ({ name: 'look', args: { n } })) };
  const { run } = setUp([three, 'Done.'], [budget({ toolCalls: 2 })], { tools: [tool('look', execute)] });
  await expect(run('Go.')).rejects.toMatchObject({ code: 'budget', message: expect.stringMatching(/2 tool calls/) });
  expect(execute).toHaveBeenCalledTimes(2);
  expect((await run()).text).toBe('Done.');
  expect(execute.mock.calls.map(([{ n }]) => n)).toEqual([1, 2, 3]);
});

test.each(['run', 'session', 'owner'])('two budgets per %s count once, and the lower cap holds', async (per) => {
  for (const order of [1, -1]) {
    const pair = (caps) => [budget({ tokens: 1e9, per }), budget({ ...caps, per })].sort(() => order);
    const look = vi.fn();
    const three = () => ({ calls: [1, 2, 3].map(() => ({ name: 'look', args: { n: serial++ } })) });
    const calling = setUp(three, pair({ toolCalls: 5 }), { tools: [tool('look', look)] });
    await expect(calling.run('Go.')).rejects.toThrow('has spent 5 tool calls');
    expect(look).toHaveBeenCalledTimes(5);

    const { bill, script } = spender();
    await expect(setUp(script, pair({ tokens: 5000 })).run('Go.')).rejects.toThrow('budget of 5000 tokens');
    expect(bill.tokens).toSatisfy((tokens) => tokens > 4000 && tokens <= 5000);
  }
});

test('requests that meet two full budgets in opposite orders do not wait for each other', async () => {
  const store = memoryStore();
  const pair = [budget({ tokens: 5000, per: 'shared' }), budget({ tokens: 5000, per: 'owner' })];
  const agents = [pair, pair.toReversed()].map(
    (use) => setUp(() => ({ text: 'Done.', usage: { input: 5, output: 5 } }), use, { store }).agent,
  );
  await Promise.all([...agents, ...agents].map((agent) => agent.run('Go.', { owner: 'ann' })));
  expect([pair[0].spent().tokens, (await pair[1].spentBy(store, 'ann')).tokens]).toEqual([40, 40]);
});

test('counts nested calls, and resumes with those that are left', async () => {
  const execute = vi.fn();
  const tools = [nesting(tool('look', execute), [{ n: 1 }, { n: 2 }, { n: 3 }])];
  const { run } = setUp([call('script'), 'Done.'], [budget({ toolCalls: 3 })], { tools });
  await expect(run('Go.')).rejects.toMatchObject({ code: 'budget' });
  expect(execute).toHaveBeenCalledTimes(2);
  expect((await run()).text).toBe('Done.');
  expect(execute.mock.calls.map(([{ n }]) => n)).toEqual([1, 2, 3]);
});

test.each(['cut', 'cancelled'])('charges what a stream had sent when it was %s', async (how) => {
  const shared = budget({ tokens: 100_000, timeMs: 60_000, per: 'shared' });
  const controller = new AbortController();
  const generate = async (_, { onDelta }) => {
    onDelta({ type: 'text-delta', text: 'word'.repeat(1000) });
    if (how === 'cancelled') controller.abort();
    throw new AgentError('stream', 'Cut.');
  };
  const agent = createAgent({ model: { id: 'm', generate }, use: [shared] });
  await expect(agent.run('Go.', { signal: controller.signal })).rejects.toBeInstanceOf(AgentError);
  await vi.waitFor(() => expect(Math.round(shared.spent().tokens / 100)).toBe(10));
});

test('counts the notes of format 1, and the prompt of a request whose process died', async () => {
  const store = memoryStore();
  const share = (by, tokens) => ({
    type: 'note',
    key: 'budget.session',
    value: { from: 0, by, spent: { tokens, usd: 0, toolCalls: 0, timeMs: 0 } },
  });
  const input = { type: 'input', source: 'user', content: [{ type: 'text', text: 'word'.repeat(96) }] };
  const bodies = [{ type: 'start' }, input, share('a', 100), share('b', 200), share('a', 600)];
  await store.append(
    's',
    bodies.map((body) => ({ v: 1, at: 1, ...body })),
    { at: 0 },
  );
  const { run } = setUp([], [budget({ tokens: 1000, per: 'session' })], { store });
  await expect(run()).rejects.toThrow('it has spent 900 tokens');
});

test('a wait for approval costs neither a call nor time', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  const approve = () => vi.setSystemTime(Date.now() + 3_600_000) && 'allow-once';
  const tools = [tool('look', undefined, { needsApproval: true })];
  const { run } = setUp([call('look'), 'Done.'], [budget({ toolCalls: 1, timeMs: 60_000 })], { tools, approve });
  expect((await run('Go.')).text).toBe('Done.');
});

test('time ends a request in flight', async () => {
  const { run } = setUp(() => new Promise(() => {}), [budget({ timeMs: 10 })]);
  await expect(run('Go.')).rejects.toMatchObject({ code: 'budget', message: expect.stringMatching(/10 ms/) });
});

test('a run that waits for room can be cancelled, and holds nothing', async () => {
  let release;
  const blocked = () => new Promise((resolve) => (release = resolve));
  const { agent, model } = setUp([blocked, 'Third.'], [budget({ tokens: 5000, per: 'shared' })]);
  const controller = new AbortController();
  const [first, second] = [agent.run('1'), agent.run('2', { signal: controller.signal })];
  await vi.waitFor(() => expect(model.requests).toHaveLength(1));
  controller.abort();
  await expect(second).rejects.toMatchObject({ code: 'cancelled' });
  release('First.');
  expect([(await first).text, (await agent.run('3')).text]).toEqual(['First.', 'Third.']);
});

describe.each([
  ['run', false],
  ['run', true],
  ['shared', false],
  ['shared', true],
  ['owner', false],
  ['owner', true],
])('a child, per %s, inheriting the middleware: %s', (per, inherits) => {
  function family(caps) {
    const { bill, script } = spender();
    const use = [budget({ ...caps, per })];
    const look = vi.fn(() => 'x'.repeat(2000));
    const store = memoryStore();
    const child = createAgent({
      model: scriptedModel(script),
      store,
      tools: [tool('look', look)],
      use: inherits ? use : [],
    });
    const delegate = tool('delegate', (_, scope) => child.run('Work.', { parent: scope.child('worker') }));
    const first = { ...call('delegate'), usage: { input: 50, output: 50 } };
    return { bill, look, ...setUp([first, 'The child failed, so I guess.'], use, { store, tools: [delegate] }) };
  }

  test('that spends the budget gives one final error with the total usage', async () => {
    const { run, bill, model, events } = family({ tokens: 10_000 });
    const { code, usage } = await run('Go.').catch((error) => error);
    expect([code, usage.input + usage.output]).toEqual(['budget', bill.tokens + 100]);
    expect(bill.tokens).toBeGreaterThan(6000);
    expect(bill.tokens + 100).toBeLessThanOrEqual(10_000);
    expect(model.requests).toHaveLength(1);
    expect(events.filter((event) => event.type === 'run-finished' && !event.path)).toHaveLength(1);
  });

  test('has its calls counted once', async () => {
    const { run, look } = family({ toolCalls: 4 });
    await expect(run('Go.')).rejects.toMatchObject({ code: 'budget' });
    expect(look).toHaveBeenCalledTimes(3);
  });
});

test('a money cap on a model with no price is an error before anything is sent', async () => {
  const { run, model } = setUp(['Done.'], [budget({ usd: 1 })]);
  await expect(run('Go.')).rejects.toMatchObject({ code: 'config', message: expect.stringMatching(/scripted\/model/) });
  expect(model.requests).toEqual([]);
});

test.each([
  [undefined],
  [{ tokens: Number.NaN }],
  [{ usd: '5' }],
  [{ tokens: 1, maxCost: 1 }],
  [{ tokens: 1, per: 'day' }],
  [{ tokens: 1, period: 'day' }],
  [{ tokens: 1, per: 'owner', period: 'week' }],
  [{ usd: 1, prices: { m: { input: 1 } } }],
])('refuses %o', (options) => {
  expect(() => budget(options)).toThrow(expect.objectContaining({ code: 'config' }));
});

test('prices a usage by preset and model', async () => {
  const usage = { input: 1000, output: 100, cachedInput: 200 };
  expect(await priceOf('openai/gpt-4o', usage)).toBeCloseTo(0.00325, 8);
  expect(await priceOf('openai-chat/gpt-4o', usage)).toBeCloseTo(0.00325, 8);
  expect(await priceOf('groq/openai/gpt-oss-20b', usage)).toBeGreaterThan(0);
  expect(await priceOf('compatible/gpt-4o', usage)).toBeUndefined();
  expect(await priceOf('openai/unheard-of', usage)).toBeUndefined();
  const own = { 'openai/gpt-4o': { input: 1, output: 2, cachedInput: 0.5, cacheWrite: 3 } };
  expect(await priceOf('openai/gpt-4o', { ...usage, cacheWrite: 100 }, own)).toBeCloseTo(0.0013, 8);
});
