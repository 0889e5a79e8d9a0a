import { AgentError, createAgent, estimateTokens, memoryStore, textOf, toolResult } from '@x/agent-base';
import { openaiChat } from '@x/agent-base/providers';
import { scriptedModel } from '@x/agent-base/testing';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { seed } from '../../../../scripts/seed.mjs';
import { apiError, call as mockCall, say } from '../../../agent-base/test/faults/mock/replies.mjs';
import { call, fetching, filler, isSummary, setUp, tool } from '../../test/kit.js';
import { startMock } from '../../test/strict-mock.js';
import { compact, compaction, compactSession } from '../index.js';

const fetchTool = (size = 2000) => tool('fetch', ({ n }) => `result ${n} ${filler(size)}`);
const long = (count, options, rest = {}) =>
  setUp({ step: fetching(count), window: 8000, tools: [fetchTool()], use: [compaction(options)], ...rest });
const texts = (request) => request.messages.map((message) => textOf(message.content));

test.each([0, 0.5])('2,000 steps in a window of 32,000 tokens, with %d of the summaries failing', async (rate) => {
  const dice = fc.sample(fc.nat(999), { seed, numRuns: 5000, unbiased: true });
  const failures = [apiError(400, 'Refused.'), say(''), apiError(500, 'Down.', { headers: { 'retry-after': '0' } })];
  let steps = 0;
  let failedInARow = 0;
  const mock = await startMock(32_000, ({ tools }) => {
    if (tools) return ++steps < 2000 ? mockCall('fetch', { n: steps }) : say('Done.');
    const roll = dice.pop();
    // A long streak of failures on a full window rightly ends the run, which another test covers.
    failedInARow = roll < rate * 1000 && failedInARow < 2 ? failedInARow + 1 : 0;
    return failedInARow > 0 ? failures[roll % 3] : say(`The story so far. ${filler(2400)}`);
  });
  onTestFinished(mock.close);
  const model = openaiChat('mock', { baseURL: mock.baseURL, apiKey: 'key', contextWindow: 32_000 });
  const fetch = tool('fetch', ({ n }) => `result ${n} ${filler(200 + ((n * 7919) % 3800))}`);
  const agent = createAgent({ model, tools: [fetch], use: [compaction()], maxSteps: 2000 });
  const failed = [];
  const onEvent = (event) => event.code === 'compaction_failed' && failed.push(event);
  expect((await agent.run('Fetch them all.', { session: 's', onEvent })).text).toBe('Done.');
  // Failed summaries can fill the window up to the estimate's error. Compaction then recovers from the overflow.
  const overflows = mock.refused.filter((reason) => reason.includes('maximum context length'));
  expect(mock.refused).toEqual(overflows);
  expect(overflows.length).toBeLessThanOrEqual(failed.length / 20);
  expect(failed.length > 10).toBe(rate > 0);
  const { entries, messages } = await agent.session('s');
  const results = entries.filter((entry) => entry.type === 'tool-result');
  expect(results.map((entry) => Number(textOf(entry.content).split(' ')[1]))).toEqual(
    Array.from({ length: 1999 }, (_, index) => index + 1),
  );
  expect(textOf(messages[0].content)).toBe('Fetch them all.');
});

test.each([
  ['early', 0.5],
  [undefined, 0.7],
  ['late', 0.85],
])('starts at %s, and keeps one summary', async (at, share) => {
  const { run, steps, requests } = long(60, { at });
  await run('Go.');
  const largest = Math.max(...steps().map(estimateTokens)) / 8000;
  expect(largest).toBeLessThan(share);
  expect(largest).toBeGreaterThan(share - 0.08);
  expect(texts(steps().at(-1)).filter((text) => text.includes('The story so far.'))).toHaveLength(1);
  expect(texts(requests.findLast(isSummary))[0]).toContain('The story so far.');
});

test.each([
  ['fails', () => new AgentError('bad_request', 'No.')],
  ['is empty', () => ''],
  ['is cut', () => ({ text: 'The st', finish: 'length' })],
  ['is no shorter', () => filler(30_000)],
])('a summary that %s changes nothing and is reported', async (_, summary) => {
  const { run, steps, emitted } = long(12, {}, { summary });
  await run('Go.');
  expect(steps().at(-1).messages).toHaveLength(25);
  expect(emitted('compaction_failed').length).toBeGreaterThan(0);
});

test('when summaries keep failing the run ends, and resumes once they work', async () => {
  let works = false;
  const { run } = long(30, {}, { summary: () => (works ? 'Fine.' : new AgentError('bad_request', 'Out of order.')) });
  await expect(run('Go.')).rejects.toMatchObject({
    code: 'context_overflow',
    message: expect.stringContaining('Out of order'),
  });
  works = true;
  expect((await run()).text).toBe('Done.');
});

test('eight parallel results stay whole when three messages are kept', async () => {
  const eight = { calls: Array.from({ length: 8 }, (_, n) => ({ name: 'fetch', args: { n } })) };
  const script = [eight, eight, 'Done.'];
  const { run, steps } = long(0, { keepMessages: 3 }, { step: () => script.shift(), tools: [fetchTool(1500)] });
  await run('Go.');
  const roles = steps()
    .at(-1)
    .messages.map((message) => message.role);
  expect(roles).toEqual(['user', 'user', 'assistant', ...Array(8).fill('tool')]);
});

test('a loaded skill and the catalogue remain, and its request stands before the summary', async () => {
  const script = [call('load_skill'), 'The PDF is made.'];
  const later = fetching(30);
  const tools = [fetchTool(), tool('load_skill', () => toolResult('Skill text', { pinned: true }))];
  const { run, steps } = long(0, {}, { step: () => script.shift() ?? later(), tools, instructions: 'Catalogue' });
  await run('Make a PDF.');
  await run('Now fetch.');
  const [request, , skill, task, summary] = texts(steps().at(-1));
  expect([request, skill, task]).toEqual(['Make a PDF.', 'Skill text', 'Now fetch.']);
  expect(summary).toContain('not a new request');
  expect(steps().at(-1).instructions).toBe('Catalogue');
});

test('an overflow teaches it the window, for good', async () => {
  const store = memoryStore();
  const overflows = ({ requests }) => requests.filter((request) => estimateTokens(request) > 8000).length;
  for (const expected of [1, 0]) {
    const agent = long(50, {}, { hideWindow: true, store });
    expect((await agent.run('Go.')).text).toBe('Done.');
    expect(overflows(agent)).toBe(expected);
  }
});

test('recovers from an overflow that names no window', async () => {
  const limited = (next) => (request) =>
    estimateTokens(request) > 8000 ? new AgentError('context_overflow', 'Too long.') : next();
  const { run } = long(0, {}, { window: undefined, step: limited(fetching(60)), summary: limited(() => 'Fine.') });
  expect((await run('Go.')).text).toBe('Done.');
});

test('a request with too many bytes is compacted, and teaches no window', async () => {
  const next = fetching(40);
  let requests = 0;
  const step = () => (++requests === 10 ? new AgentError('context_overflow', 'Too large.', { status: 413 }) : next());
  const { run, emitted } = long(0, {}, { window: undefined, step });
  await run('Go.');
  expect(emitted('compacted')).toHaveLength(1);
});

test('a long history is summarised in requests that fit a smaller model', async () => {
  const model = scriptedModel(() => 'Short.', { contextWindow: 3000 });
  await long(12, { model }).run('Go.');
  expect(model.requests.length).toBeGreaterThan(2);
  expect(Math.max(...model.requests.map(estimateTokens))).toBeLessThan(3000 * 0.75);
  expect(
    model.requests
      .flatMap(texts)
      .join('')
      .match(/result \d/g)
      .slice(0, 8),
  ).toEqual([0, 1, 2, 3, 4, 5, 6, 7].map((n) => `result ${n}`));
});

test.each([
  ['the newest message', filler(40_000), {}],
  ['instructions and tool definitions', 'Go.', { instructions: filler(40_000) }],
  ['pinned messages', 'Go.', { tools: [tool('fetch', () => toolResult(filler(40_000), { pinned: true }))] }],
])('when it cannot help it names %s, and pays for no summary', async (what, input, rest) => {
  const { run, requests } = long(1, {}, rest);
  await expect(run(input)).rejects.toMatchObject({ code: 'context_overflow', message: expect.stringContaining(what) });
  expect(requests.length).toBeLessThanOrEqual(2);
  expect(requests.some(isSummary)).toBe(false);
});

test('a session goes on after a result that was too big', async () => {
  const { run } = long(1, {}, { tools: [fetchTool(40_000)] });
  await run('Go.').catch(() => {});
  expect((await run('Never mind.')).text).toBe('Done.');
});

test('asks first: a denial holds for a while, and always means always', async () => {
  const { run, agent, requests, emitted } = long(40, { policy: 'ask' });
  const sizes = [];
  let result = await run('Go.');
  for (const decision of ['deny', 'allow-once', 'allow-always']) {
    expect(requests.filter(isSummary).length > 0).toBe(decision === 'allow-always');
    sizes.push(result.approvals[0].args.tokens);
    await agent.answer('s', result.approvals[0].id, decision);
    result = await run();
  }
  expect(result.text).toBe('Done.');
  expect(sizes[1] - sizes[0]).toBeGreaterThanOrEqual(800);
  expect(emitted('compacted').length).toBeGreaterThan(2);
});

test('a minimum interval holds until the window is full', async () => {
  const { run, emitted } = long(40, { at: 'early', minIntervalMs: 3_600_000 });
  await run('Go.');
  const [first, ...later] = emitted('compacted').map(({ before }) => before);
  expect(first).toBeLessThan(4600);
  expect(later[0]).toBeGreaterThanOrEqual(7600);
});

test('compacts an idle session, through the middleware, and leaves it at rest', async () => {
  const purposes = [];
  const spy = { wrapRequest: ({ purpose }, next) => purposes.push(purpose) && next() };
  const { run, agent } = long(10, {}, { window: undefined, use: [spy] });
  await run('Go.');
  const { before, after } = await compactSession(agent, 's');
  const session = await agent.session('s');
  expect([session.status, session.text, purposes.at(-1)]).toEqual(['completed', 'Done.', 'summary']);
  expect(after).toBeLessThan(before / 3);
  expect(Math.abs(session.tokens - after)).toBeLessThan(10);
  expect((await run('More.')).text).toBe('Done.');
  expect(await compactSession(agent, 'unknown')).toBeUndefined();
  expect(await agent.store.list()).toEqual(['s']);
});

test('a pending approval outlives compaction on demand', async () => {
  const fetch = { ...fetchTool(), needsApproval: ({ n }) => n === 9 };
  const { run, agent, steps } = long(10, {}, { tools: [fetch], use: [] });
  const { approvals } = await run('Go.');
  expect((await compactSession(agent, 's')).hidden).toBeGreaterThan(10);
  await agent.answer('s', approvals[0].id, 'allow-once');
  await run();
  expect(texts(steps().at(-1)).at(-1)).toContain('result 9');
  expect(steps().at(-1).messages.length).toBeLessThan(10);
});

test('a tool can compact', async () => {
  const fetch = tool('fetch', async ({ n }, scope) => (n === 9 ? compact(scope) : filler(2000)));
  const { run, steps } = long(10, {}, { tools: [fetch], use: [] });
  await run('Go.');
  expect(steps().at(-1).messages.length).toBeLessThan(10);
});

test.each([{ at: 70 }, { at: 'soon' }, { policy: 'never' }, { contextWindow: 0 }])('refuses %o', (options) => {
  expect(() => compaction(options)).toThrow(expect.objectContaining({ code: 'config' }));
});
