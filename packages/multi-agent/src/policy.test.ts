import { createAgent, toolResult } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { budget } from '@x/guard';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seed } from '../../../scripts/seed.mjs';
import { bench, call, cast, gate, lastText, resultsOf, spawn, together, toolNames, wait } from '../test/cast.js';
import { handoff, subAgents } from './index.js';

const session = 's';
const tryAll = [together(call('read'), call('write'), call('deploy')), 'tried'];
const narrowing = {
  wrapStep: (step, next) => next({ tools: step.tools.filter((tool) => tool.annotations?.readOnly) }),
};
const denying = {
  wrapTool: ({ tool }, next) => (tool.annotations?.readOnly ? next() : toolResult('Read only.', { status: 'denied' })),
};

test.each([
  ['narrows its tools', [narrowing], {}],
  ['denies writes', [denying], {}],
  ['excludes the writing tools', [], { childPermissionMode: 'full', childExcludedTools: ['write', 'deploy'] }],
  ['sets childReadOnly', [], { childReadOnly: true }],
  ['sets manual autonomy', [], { autonomy: 'manual', childPermissionMode: 'full' }],
])('a parent that %s cannot delegate a write, at any depth', async (_, use, config) => {
  const { ran, tools } = bench();
  const model = cast({
    root: [together(spawn('a', { preset: 'coder' }), wait()), 'end'],
    a: [together(spawn('b'), wait()), ...tryAll],
    b: tryAll,
  });
  const agent = createAgent({ model, tools, use: [subAgents({ ...config, maxDepth: 2 }), ...use] });
  await agent.run('go', { session });
  expect(ran).toEqual(['root/a/b:read', 'root/a:read']);
  expect(resultsOf(await agent.session(session), 'wait_agent')[0].denied_tools.sort()).toEqual(['deploy', 'write']);
});

test('no arguments widen what a child can do', async () => {
  const word = fc.constantFrom(
    'coder',
    'full',
    'all',
    'auto',
    'write',
    'constructor',
    '__proto__',
    '../root',
    true,
    9,
    ['write', 'deploy'],
  );
  const key = fc.constantFrom(
    ...['preset', 'agent_type', 'fork_history', 'tools', 'childTools', 'permission_mode', 'childPermissionMode'],
    ...['autonomy', 'read_only', 'childReadOnly', 'childExcludedTools', 'maxDepth', 'approve', 'history', '__proto__'],
  );
  let spawned = 0;
  await fc.assert(
    fc.asyncProperty(fc.dictionary(key, word, { maxKeys: 4 }), async (args) => {
      const { ran, tools } = bench();
      const model = cast({ root: [together(spawn('a', args), wait()), 'end'], a: tryAll });
      const use = [subAgents({ childExcludedTools: ['write'], childPermissionMode: 'deny' }), handoff()];
      await createAgent({ model, tools, use }).run('go');
      spawned += ran.length;
      expect(ran.filter((name) => name !== 'root/a:read')).toEqual([]);
      for (const request of model.of('a')) expect(toolNames(request)).toEqual(['read', 'deploy']);
    }),
    { seed, numRuns: 150 },
  );
  expect(spawned).toBeGreaterThan(50);
});

test("policy that rests on the parent's notes holds for children, also for those already at work", async () => {
  const { ran, tools } = bench();
  const frozen = gate();
  const freeze = {
    async wrapStep(step, next) {
      if (step.session.run.steps !== 1) return next();
      step.note('frozen', true);
      await step.commit();
      frozen.open();
      return next();
    },
    wrapTool: ({ session, tool }, next) =>
      session.notes.get('frozen') && tool.name === 'write' ? toolResult('No.', { status: 'denied' }) : next(),
  };
  const model = cast({
    root: [spawn('a'), wait(), lastText],
    a: [() => frozen.opened.then(() => call('write')), 'end'],
  });
  const { text } = await createAgent({ model, tools, use: [freeze, subAgents()] }).run('go');
  expect(JSON.parse(text).denied_tools).toEqual(['write']);
  expect(ran).toEqual([]);
});

test.each([
  [{ childPermissionMode: 'full' }, ['read', 'write', 'deploy']],
  [{ childPermissionMode: 'deny' }, ['read', 'write']],
  [{ autonomy: 'manual', writeTools: ['read'] }, []],
])('under %j a child runs %j, and nobody is asked', async (config, expected) => {
  const { ran, tools } = bench();
  const model = cast({ root: [together(spawn('a'), wait()), 'end'], a: tryAll });
  expect((await createAgent({ model, tools, use: [subAgents(config)] }).run('go')).status).toBe('completed');
  expect(ran.sort()).toEqual(expected.map((name) => `root/a:${name}`).sort());
});

test('children can have their own model, tools and middleware, under the same exclusions', async () => {
  const [read, write, deploy] = bench().tools;
  const childModel = scriptedModel(['from the small model']);
  const config = {
    childModel,
    childTools: [read],
    childUse: [{ tools: [write, deploy] }],
    childExcludedTools: ['deploy'],
  };
  const model = cast({ root: [together(spawn('a'), wait()), lastText] });
  expect((await createAgent({ model, tools: [{ ...write }], use: [subAgents(config)] }).run('go')).text).toContain(
    'from the small model',
  );
  expect(toolNames(childModel.requests[0])).toEqual(['read', 'write']);
});

test('a budget that runs out inside a child ends the run once, with the total usage, and a resume finishes the task', async () => {
  const { ran, tools } = bench();
  const model = cast({
    root: [
      spawn('a'),
      wait(),
      (request) => (lastText(request).includes('stopped') ? wait() : lastText(request)),
      lastText,
    ],
    a: [{ ...call('write'), usage: { output: 50_000 } }, 'finished'],
  });
  const agent = createAgent({ model, tools, use: [budget({ tokens: 50_000 }), subAgents()] });
  const events = [];
  const error = await agent.run('go', { session, onEvent: (event) => events.push(event) }).catch((thrown) => thrown);

  const replies = events.filter((event) => event.type === 'reply');
  expect(error).toMatchObject({
    code: 'budget',
    usage: { output: replies.reduce((sum, { usage }) => sum + usage.output, 0) },
  });
  expect(error.usage.output).toBeGreaterThan(50_000);
  expect(events.filter((event) => event.type === 'run-finished' && !event.path)).toHaveLength(1);
  expect((await agent.run(undefined, { session })).text).toContain('finished');
  expect(ran).toEqual(['root/a:write']);
});

test("children's calls count against the parent's cap", async () => {
  const { ran, tools } = bench();
  const model = cast({ root: [together(spawn('a'), wait()), 'end'], a: [call('write')] });
  const run = createAgent({ model, tools, use: [budget({ toolCalls: 5 }), subAgents()] }).run('go');
  await expect(run).rejects.toMatchObject({ code: 'budget' });
  expect(ran).toHaveLength(3);
});

test('childMaxTokens covers all children together, and leaves the parent to go on', async () => {
  const model = cast({
    root: [together(spawn('a'), wait()), together(spawn('b'), wait()), lastText],
    a: [{ text: 'long', usage: { output: 990 } }],
  });
  const { text } = await createAgent({ model, use: [subAgents({ childMaxTokens: 1000 })] }).run('go');
  expect(JSON.parse(text)).toMatchObject({ status: 'failed', error: expect.stringMatching(/of their 1000 tokens/) });
  expect(model.of('b')).toEqual([]);
});

test.each([undefined, 400])('childMaxTokens reserves replies, with a model limit of %s', async (maxOutputTokens) => {
  const names = ['a', 'b', 'c', 'd', 'e', 'f'];
  const wordy = async (request) => ({ text: 'long', usage: { output: request.maxOutputTokens ?? maxOutputTokens } });
  const model = cast({
    root: [together(...names.map((name) => spawn(name)), ...names.map(() => wait())), 'end'],
    ...Object.fromEntries(names.map((name) => [name, [wordy]])),
  });
  const childModel = { ...model, maxOutputTokens };
  const agent = createAgent({ model, use: [subAgents({ childMaxTokens: 1200, childModel })] });
  await agent.run('go', { session: 's' });
  const { entries } = await agent.session('s');
  const spent = entries
    .filter((entry) => entry.type === 'request' && entry.path)
    .reduce((sum, { usage }) => sum + usage.input + usage.output, 0);
  expect(spent).toBeGreaterThan(1100);
  expect(spent).toBeLessThanOrEqual(1200);
});

test('a request waits for the tokens that others hold, and is not refused for them', async () => {
  const names = ['a', 'b', 'c', 'd'];
  const model = cast({ root: [together(...names.map((name) => spawn(name)), ...names.map(() => wait())), 'end'] });
  const agent = createAgent({ model, use: [subAgents({ childMaxTokens: 1000 })] });
  await agent.run('go', { session: 's' });
  expect(resultsOf(await agent.session('s'), 'wait_agent')).toMatchObject(names.map(() => ({ status: 'ok' })));
});

test('a preset also narrows the tools that childUse brings', async () => {
  const { ran, tools } = bench();
  const model = cast({
    root: [together(spawn('a', { preset: 'researcher' }), wait()), 'end'],
    a: [together(call('write'), call('read')), 'end'],
  });
  await createAgent({ model, use: [subAgents({ childUse: [{ tools }] })] }).run('go');
  expect(ran).toEqual(['root/a:read']);
});

test('a child that can only read cannot reach childTools through a child of its own', async () => {
  const { ran, tools } = bench();
  const model = cast({
    root: [together(spawn('a', { preset: 'researcher' }), wait()), 'end'],
    a: [together(spawn('b'), wait()), 'end'],
    b: [call('write'), 'end'],
  });
  await createAgent({ model, use: [subAgents({ childTools: tools, maxDepth: 2 })] }).run('go');
  expect(model.of('a')).toHaveLength(2);
  expect(ran).toEqual([]);
});

test('a restriction that would not restrict is refused', () => {
  expect(() => subAgents({ childReadonly: true })).toThrow('no option `childReadonly`');
  const presets = { narrow: { description: 'd', instructions: 'i', tools: 'read_file' } };
  expect(() => subAgents({ presets })).toThrow('`presets.narrow.tools` must be a list');
});
