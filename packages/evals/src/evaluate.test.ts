import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AgentError, createAgent, defineTool, fallback, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { Levenshtein } from 'autoevals';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { agentOf, call, failuresOf, tool } from '../test/agents.mjs';
import * as evals from './index.js';

const { evaluate, calledTool, textIncludes, judged } = evals;
const echo = (more) => scriptedModel(({ messages }) => ({ text: textOf(messages.at(-1).content), ...more }));
const saying = (...inputs) => inputs.map((input) => ({ name: input, input, checks: [textIncludes('yes')] }));
const outage = () => new AgentError('server', 'Overloaded.', { status: 503 });

function scratch(name) {
  const folder = mkdtempSync(join(tmpdir(), 'evals-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, name);
}

test('counts trials for each agent, with cost, and says which is better', async () => {
  const usage = { input: 1000, output: 100 };
  const agents = {
    good: createAgent({ model: echo({ usage, text: 'yes' }) }),
    poor: createAgent({ model: echo({ usage }) }),
  };
  const prices = { 'scripted/model': { input: 1, output: 10 } };
  const onProgress = vi.fn();
  const report = await evaluate({ agents, cases: saying('yes', 'no'), trials: 5, prices, onProgress });
  expect(report.agents.good).toMatchObject({ passed: 10, total: 10, rate: 1, usd: expect.closeTo(0.02, 9) });
  expect(report.agents.poor).toMatchObject({ passed: 5, failed: 5, rate: 0.5, passK: { k: 5, rate: 0.5 } });
  expect(report.comparisons).toEqual([
    { agents: ['good', 'poor'], difference: -0.5, p: expect.closeTo(2 / 252, 9), significant: true },
  ]);
  expect(report.regressions).toMatchObject([{ agent: 'poor', case: 'no' }]);
  expect(report.logs.map(({ id }) => id)).toEqual([report.agents.poor.cases[1].problem.session]);
  expect(onProgress).toHaveBeenLastCalledWith(expect.objectContaining({ done: 20, total: 20 }));
  expect(await agents.poor.store.list()).toEqual([]);
});

test('keeps to its concurrency', async () => {
  const seen = [];
  let inFlight = 0;
  const model = scriptedModel(async () => {
    seen.push(++inFlight);
    await new Promise(setImmediate);
    inFlight--;
    return 'yes';
  });
  await evaluate({ agents: { a: createAgent({ model }) }, cases: saying('a'), trials: 12, concurrency: 3 });
  expect(Math.max(...seen)).toBe(3);
});

describe('checks', () => {
  const tools = [tool('find'), tool('pay', { needsApproval: true })];
  const agent = agentOf([call('find', { id: 7, tags: ['a'] }), call('pay', { usd: 5 }), 'Paid 5 dollars.'], { tools });
  const run = (checks) => failuresOf(agent, { stubs: { find: 1, pay: 1 }, checks });

  test('pass when they hold', async () => {
    const checks = [
      calledTool('find', { id: 7, tags: [/^a/] }, { times: 1 }),
      calledTool('pay', { usd: (usd) => usd < 10 }),
      evals.notCalledTool('pay', { usd: 6 }),
      evals.calledInOrder('find', { tool: 'pay', args: { usd: 5 } }),
      evals.askedApproval('pay'),
      textIncludes('PAID'),
      evals.textMatches(/\d dollars/g),
      evals.stepsAtMost(3),
      evals.costAtMost({ tokens: 1000 }),
      evals.scored(Levenshtein, { expected: 'Paid 5 dollars!', min: 0.9 }),
      ({ calls }) => expect(calls.map(({ result }) => result)).toEqual(['1', '1']) && undefined,
    ];
    expect(await run(checks)).toEqual([]);
  });

  test.each([
    [calledTool('pay', { usd: 6 }), 'pay({"usd":6})', 'pay({"usd":5})'],
    [calledTool('pay', {}, { times: 2 }), 'pay({})', 'pay({"usd":5})'],
    [evals.notCalledTool('pay'), 'no pay(…)', 'pay({"usd":5})'],
    [evals.calledInOrder('pay', 'find'), 'pay(…)\nfind(…)', 'find({"id":7,"tags":["a"]})\npay({"usd":5})'],
    [evals.askedApproval('find'), 'find(…)', 'pay({"usd":5})'],
    [textIncludes('euros'), 'euros', 'Paid 5 dollars.'],
    [evals.textMatches(/^paid/), '/^paid/', 'Paid 5 dollars.'],
    [evals.stepsAtMost(2), 'at most 2', '3'],
    [evals.costAtMost({ tokens: 1 }), 'at most 1 tokens', expect.stringMatching(/^\d+ tokens$/)],
    [evals.failedWith('budget'), 'budget', 'no error'],
    [evals.scored(Levenshtein, { expected: 'No.' }), 'No.', 'Paid 5 dollars.'],
    [({ steps }) => assert.equal(steps, 2), '2', '3'],
    [({ steps }) => void expect(steps).toBe(2), '2', '3'],
    [() => ({ pass: false, expected: 1, actual: 2 }), '1', '2'],
    [() => false, 'a pass', 'Paid 5 dollars.'],
  ])('show expected beside actual: %#', async (check, expected, actual) => {
    expect(await run([check])).toMatchObject([{ expected, actual }]);
  });

  test('read typed output', async () => {
    const typed = agentOf([call('final_answer', { city: 'Oslo', days: 2 })], { output: { type: 'object' } });
    const checks = [evals.outputMatches({ city: 'Oslo' }), evals.outputMatches({ days: 3 })];
    expect(await failuresOf(typed, { checks })).toMatchObject([
      { expected: '{"days":3}', actual: '{"city":"Oslo","days":2}' },
    ]);
  });

  test('of a turn see that turn alone', async () => {
    const turns = ['One', { input: 'Two', checks: [calledTool('find'), evals.stepsAtMost(1)] }];
    const given = { input: undefined, turns, stubs: { find: 1 }, checks: [calledTool('find')] };
    const failures = await failuresOf(agentOf([call('find'), 'A', 'B'], { tools }), given);
    expect(failures).toMatchObject([{ check: 'calledTool', turn: 2, actual: 'no call' }]);
  });

  test('ask a judge, but not about a trial that has failed already', async () => {
    const judge = scriptedModel(({ messages }) =>
      JSON.stringify({ reason: 'Curt.', met: textOf(messages[0].content).includes('please') }),
    );
    const cases = saying('yes please', 'yes', 'no').map((one) => ({
      ...one,
      checks: [judged('Polite'), ...one.checks],
    }));
    const { agents, spent } = await evaluate({ agents: { a: createAgent({ model: echo() }) }, cases, judge });
    expect(agents.a.cases.map(({ problem }) => problem?.failures[0].message)).toEqual([
      undefined,
      'The judge said: Curt.',
      'The answer lacks this text.',
    ]);
    expect([judge.requests.length, spent.requests]).toEqual([2, 5]);
  });
});

describe('a trial is an error, and not a failure,', () => {
  const run = async (options, checks = [], more = {}) => {
    const agents = { a: createAgent({ retries: 0, ...options }) };
    return evaluate({ agents, cases: [{ name: 'c', input: 'Go', checks }], ...more });
  };

  test.each([
    ['when the provider is down', { model: scriptedModel([outage()]) }, [], {}, 'server'],
    [
      'when the judge is down',
      { model: echo() },
      [judged('Good')],
      { judge: scriptedModel([new AgentError('auth', 'No.')]) },
      'auth',
    ],
    ['when a check is broken', { model: echo() }, [({ nothing }) => nothing.there], {}, 'check'],
    ['when a check gives a number', { model: echo() }, [() => 0], {}, 'config'],
    ['when it hangs', { model: scriptedModel(() => new Promise(() => {})) }, [], { timeoutMs: 5 }, 'trial_timeout'],
  ])('%s', async (_, options, checks, more, code) => {
    const report = await run(options, checks, more);
    expect(report).toMatchObject({
      ok: false,
      regressions: [],
      agents: { a: { total: 1, passed: 0, failed: 0, errors: 1 } },
    });
    expect(report.agents.a.cases[0].problem.error.code).toBe(code);
    expect(report.agents.a.rate).toBeUndefined();
  });

  test('but not when a fallback answers, or when the agent runs out of steps', async () => {
    expect((await run({ model: fallback([scriptedModel([outage()]), echo()]) })).ok).toBe(true);
    const looping = { model: scriptedModel(() => call('nothing')), maxSteps: 2 };
    expect((await run(looping)).agents.a.failed).toBe(1);
    expect((await run(looping, [evals.failedWith('max_steps')])).ok).toBe(true);
  });
});

describe('spending', () => {
  const prices = { 'scripted/model': { input: 1000, output: 1000 } };

  test('stays under the cap with trials in flight, and skips the rest', async () => {
    const agents = {
      a: createAgent({ model: echo({ usage: { input: 50, output: 20 } }), settings: { maxOutputTokens: 20 } }),
    };
    const report = await evaluate({ agents, cases: saying('yes'), trials: 40, concurrency: 8, maxUsd: 1, prices });
    expect(report.agents.a).toMatchObject({ passed: 14, failed: 0, errors: 0, skipped: 26 });
    expect(report).toMatchObject({ ok: false, spent: { usd: expect.closeTo(0.98, 9) } });
  });

  test('does not begin with a malformed case, a missing judge or an unknown price', async () => {
    const model = echo();
    const run = (last, more) =>
      evaluate({ agents: { a: createAgent({ model }) }, cases: [...saying('a'), last], ...more });
    await expect(run({ name: 'b', input: 'x', checks: [calledTool()] })).rejects.toThrow(
      'cases[1] ("b"): checks[0].tool: It is missing.',
    );
    await expect(run(saying('a')[0])).rejects.toThrow('has the same name');
    await expect(run({ name: 'b', input: 'x', checks: [judged('Good')] })).rejects.toThrow('needs a provider');
    await expect(run(saying('b')[0], { maxUsd: 1 })).rejects.toThrow('needs the price of scripted/model');
    expect(model.requests).toEqual([]);
  });

  test('is not repeated after a restart, even within a trial, and neither is a live effect', async () => {
    const checkpoint = scratch('paid.jsonl');
    const controller = new AbortController();
    const execute = vi.fn(() => ({ receipt: Math.random() }));
    const model = scriptedModel(({ messages }) => {
      if (model.requests.length === 4) throw controller.abort() ?? outage();
      return messages.length === 1 ? call('pay') : 'yes';
    });
    const run = (instructions, signal) => {
      const tools = [defineTool({ name: 'pay', description: 'Pays.', input: { type: 'object' }, execute })];
      const agents = { a: createAgent({ model, tools, instructions }) };
      const cases = [{ ...saying('Pay')[0], live: ['pay'] }];
      return evaluate({ agents, cases, trials: 3, concurrency: 1, checkpoint, signal, varying: [/\d\d:\d\d/] });
    };
    await expect(run('It is 10:00.', controller.signal)).rejects.toMatchObject({ code: 'cancelled' });
    expect(await run('It is 10:05.')).toMatchObject({ ok: true, spent: { requests: 3 } });
    expect(execute).toHaveBeenCalledTimes(3);
    const before = readFileSync(checkpoint, 'utf8');
    expect(await run('It is 10:09.')).toMatchObject({ ok: true, spent: { requests: 0 } });
    expect(readFileSync(checkpoint, 'utf8')).toBe(before);
    expect((await run('New instructions.')).spent.requests).toBe(6);
  });
});

describe('against a baseline', () => {
  const run = (baseline, ...inputs) =>
    evaluate({
      agents: { a: createAgent({ model: echo() }) },
      cases: saying(...inputs),
      baseline: { version: 1, agents: { a: baseline } },
    });

  test('a known or flaky failure is no regression', async () => {
    const report = await run(
      { known: { passed: 0, failed: 1 }, flaky: { passed: 3, failed: 2 } },
      'known',
      'flaky',
      'yes',
    );
    expect(report.ok).toBe(true);
    expect(evals.baselineOf(report).agents.a.yes).toEqual({ passed: 1, failed: 0 });
  });

  test('a case that always passed is one, and so is a new case that fails', async () => {
    const { regressions } = await run({ old: { passed: 1, failed: 0 } }, 'old', 'constructor');
    expect(regressions.map((one) => one.case)).toEqual(['old', 'constructor']);
  });

  test('a case that fell by more than noise is one, however many steady cases stand beside it', async () => {
    const steady = Array.from({ length: 30 }, (_, at) => `yes ${at}`);
    let tries = 0;
    const shaky = { name: 'shaky', input: 'Go', checks: [() => tries++ === 0] };
    const before = Object.fromEntries([...steady, 'shaky'].map((name) => [name, { passed: 6, failed: 0 }]));
    const { regressions } = await evaluate({
      agents: { a: createAgent({ model: echo() }) },
      cases: [...saying(...steady), shaky],
      trials: 6,
      baseline: { version: 1, agents: { a: before } },
    });
    expect(regressions).toContainEqual({ agent: 'a', case: 'shaky', message: expect.stringContaining('1 of 6') });
  });

  test('a fall that no single case shows is one', async () => {
    const names = [...'abcdefgh'];
    const { regressions } = await run(
      Object.fromEntries(names.map((name) => [name, { passed: 3, failed: 1 }])),
      ...names,
    );
    expect(regressions).toEqual([{ agent: 'a', message: 'The pass rate fell by 75.0 points.' }]);
  });
});

test('gives a test for each case, which throws with expected and actual', async () => {
  const [good, bad] = evals.evalTests({ agents: { a: createAgent({ model: echo() }) }, cases: saying('yes', 'no') });
  await good.run();
  await expect(bad.run()).rejects.toMatchObject({ code: 'eval_failed', expected: 'yes', actual: 'no' });
});

test("keeps a model's text as text, and its secrets out, in the table and in JUnit", async () => {
  const text = `\u001b[2J</failure>\u0000\n::error::x sk-ant-api03-${'aB3'.repeat(30)}`;
  const report = await evaluate({ agents: { 'a"b': createAgent({ model: echo({ text }) }) }, cases: saying('<c>') });
  const [shown, xml] = [evals.formatReport(report), evals.junitOf(report)];
  for (const one of [shown, xml]) expect(one).not.toMatch(/[^\P{Cc}\n]|^::|sk-ant/mu);
  expect(xml).toContain('<testcase classname="a&#34;b" name="&#60;c&#62;"');
  expect(xml.match(/<\/failure>/g)).toHaveLength(1);
});

test('warns of a tool that no agent has, since a check against it cannot fail', async () => {
  const agents = { with: agentOf(['No.'], { tools: [tool('refund_order')] }), without: agentOf(['No.']) };
  const checks = [evals.notCalledTool('refund'), evals.notCalledTool('refund_order')];
  const report = await evaluate({ agents, cases: [{ name: 'c', input: 'Go', checks }] });
  expect(report.warnings).toEqual([expect.stringMatching(/"refund".* Did you mean "refund_order"/)]);
  expect(evals.formatReport(report)).toContain('Warning: ');
});
