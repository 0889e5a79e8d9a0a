// Small versions of the add-ons, written from the published entries alone.
import { AgentError, callsOf, createAgent, defineTool, memoryStore, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, test } from 'vitest';

const echo = defineTool({ name: 'echo', description: 'Echo.', input: { type: 'object' }, execute: ({ text }) => text });
const callEcho = (text) => ({ calls: [{ name: 'echo', args: { text } }] });
const lastText = ({ messages }) => textOf(messages.at(-1).content);

test('approval', async () => {
  const askAboutSecrets = { wrapTool: ({ args }, next) => next(args.text === 'secret' ? { approval: 'ask' } : {}) };
  const model = scriptedModel([callEcho('plain'), callEcho('secret'), lastText]);
  const agent = createAgent({ model, tools: [echo], use: [askAboutSecrets] });
  const { session, approvals } = await agent.run('Go');
  expect(approvals).toMatchObject([{ args: { text: 'secret' } }]);
  await agent.answer(session, approvals[0].id, 'allow-once');
  expect((await agent.run(undefined, { session })).text).toBe('secret');
});

test('compaction', async () => {
  const compaction = {
    async wrapStep({ session, model, callModel, edit }, next) {
      if (session.tokens > model.contextWindow * 0.7) {
        const old = session.messages.slice(0, -2);
        const { content } = await callModel({ instructions: 'Summarise.', messages: old }, { purpose: 'summary' });
        edit({ reason: 'compaction', hide: old.map(({ id }) => id), summary: textOf(content) });
      }
      return next();
    },
  };
  let steps = 0;
  const play = ({ instructions }) =>
    instructions ? 'So far, echoes.' : ++steps < 30 ? callEcho(`${steps}`.repeat(100)) : 'Done';
  const model = scriptedModel(play, { contextWindow: 1000 });
  const agent = createAgent({ model, tools: [echo], use: [compaction] });
  expect((await agent.run('Go', { session: 's' })).text).toBe('Done');
  const session = await agent.session('s');
  expect(textOf(session.messages[0].content)).toBe('So far, echoes.');
  expect(session.entries.filter(({ type }) => type === 'tool-result')).toHaveLength(29);
});

test('a nudging guard', async () => {
  const guard = {
    async wrapStep({ nudge }, next) {
      const reply = await next();
      const promises = callsOf(reply.content).length === 0 && textOf(reply.content).startsWith('I will');
      return promises ? nudge('Do it now.') : reply;
    },
  };
  const model = scriptedModel(['I will echo.', callEcho('hi'), lastText]);
  expect((await createAgent({ model, tools: [echo], use: [guard] }).run('Go')).text).toBe('hi');
  expect(model.requests[1].messages.map(({ content }) => textOf(content))).toEqual(['Go', 'Do it now.']);
});

test('a token budget that counts retries and children', async () => {
  const attempts = [];
  let spent = 0;
  const budget = {
    async wrapRequest({ path, tokens, request }, next) {
      if (spent + tokens > 250) throw new AgentError('budget', 'The budget is spent.');
      attempts.push(path);
      const reply = await next({ request: { ...request, maxOutputTokens: 250 - spent - tokens } });
      spent += reply.usage.input + reply.usage.output;
      return reply;
    },
  };
  const usage = { input: 100, output: 25 };
  const busy = new AgentError('server', 'Busy.', { retryable: true, retryAfterMs: 1 });
  const child = createAgent({ model: scriptedModel([busy, { text: 'Found', usage }]) });
  const delegate = { ...echo, execute: (_, context) => child.run('Look', { parent: context.child('helper') }) };
  const agent = createAgent({ model: scriptedModel([{ ...callEcho(''), usage }]), tools: [delegate], use: [budget] });
  await expect(agent.run('Go')).rejects.toMatchObject({ code: 'budget', usage: { input: 200, output: 50 } });
  expect(attempts).toEqual([undefined, 'root/helper', 'root/helper']);
});

test('a waiting child', async () => {
  const store = memoryStore();
  let payments = 0;
  const pay = { ...echo, needsApproval: true, execute: () => `payment ${++payments}` };
  const childModel = scriptedModel([callEcho(''), lastText]);
  const delegate = defineTool({
    name: 'delegate',
    description: 'Hand a task to a child.',
    input: { type: 'object' },
    annotations: { idempotent: true },
    timeoutMs: Number.POSITIVE_INFINITY,
    async execute(_, { idempotencyKey: session, answers, ask, child: link, store }) {
      const child = createAgent({ model: childModel, tools: [pay], store });
      for (const [id, answer] of answers) await child.answer(session, id, answer, { parent: link('payer') });
      const isNew = (await child.session(session)).status === 'new';
      const result = await child.run(isNew ? 'Pay' : undefined, { session, parent: link('payer') });
      for (const { id, ...payload } of result.approvals ?? []) ask(id, { kind: 'approval', payload });
      return result.text;
    },
  });
  const model = scriptedModel([{ calls: [{ name: 'delegate' }] }, lastText]);
  const newProcess = () => createAgent({ model, use: [{ tools: [delegate] }], store: { ...store } });

  const paths = new Set();
  const { approvals } = await newProcess().run('Go', { session: 's', onEvent: ({ path }) => paths.add(path) });
  expect(approvals).toMatchObject([{ tool: 'echo', path: 'root/payer' }]);
  expect([...paths]).toEqual([undefined, 'root/payer']);
  await newProcess().answer('s', approvals[0].id, 'allow-once');
  expect((await newProcess().run(undefined, { session: 's' })).text).toBe('payment 1');
  expect(payments).toBe(1);
});
