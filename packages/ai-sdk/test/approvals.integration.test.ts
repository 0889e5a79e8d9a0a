import { createAgent, defineTool, memoryStore, type Tool } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { subAgents } from '@x/multi-agent';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { PATIENCE, pending, screen, serve, settles } from './client.js';

function refunding(changes: Partial<Tool> = {}) {
  const refunds: unknown[] = [];
  const input = z.object({ order: z.number(), currency: z.string().default('EUR') });
  const execute = ({ order }) => `Refund ${refunds.push(order)}`;
  return { refunds, tools: [{ name: 'refund', description: '', input, needsApproval: true, execute, ...changes }] };
}

const calls = (...orders: number[]) => ({
  text: 'Asking.',
  calls: orders.map((order) => ({ name: 'refund', args: { order } })),
});
const answer = (chat, approved: boolean) =>
  chat.addToolApprovalResponse({ id: pending(chat)[0].approval.id, approved });
const ASKED = ['user: Refund.', 'assistant: Asking.'];

test('approvals show what will run, and another server takes the answers', async () => {
  const { refunds, tools } = refunding();
  const store = memoryStore();
  await (await serve(createAgent({ model: scriptedModel([calls(1, 2)]), tools, store })).open()).sendMessage({
    text: 'Refund.',
  });

  const server = serve(createAgent({ model: scriptedModel(['Done.']), tools, store }));
  const chat = await server.open();
  await chat.resumeStream();
  expect(pending(chat)[0].input).toEqual({ order: 1, currency: 'EUR' });
  await answer(chat, true);
  await answer(chat, false);
  await settles(chat, ...ASKED, 'tool-refund: output-available', 'tool-refund: output-denied', 'assistant: Done.');
  expect((await server.history())[1].parts).toEqual(chat.lastMessage.parts);

  expect(await (await server.post(server.posts[0])).text()).toContain('Done.');
  expect(refunds).toEqual([1]);
});

test('serial calls are asked about one after the other', async () => {
  const { refunds, tools } = refunding({ serial: true });
  const chat = await serve(createAgent({ model: scriptedModel([calls(1, 2), 'Done.']), tools })).open();
  await chat.sendMessage({ text: 'Refund.' });
  await answer(chat, true);
  await settles(chat, ...ASKED, 'tool-refund: output-available', 'tool-refund: approval-requested');
  await answer(chat, true);
  await settles(chat, ...ASKED, 'tool-refund: output-available', 'tool-refund: output-available', 'assistant: Done.');
  expect(refunds).toEqual([1, 2]);
});

test('a tab that answers second is shown the answer that holds', async () => {
  const { refunds, tools } = refunding();
  const server = serve(createAgent({ model: scriptedModel([calls(1), 'Done.']), tools }));
  const first = await server.open();
  await first.sendMessage({ text: 'Refund.' });
  const second = await server.open();
  for (const chat of [first, second]) {
    await answer(chat, chat === second);
    await settles(chat, ...ASKED, 'tool-refund: output-denied', 'assistant: Done.');
  }
  expect(refunds).toEqual([]);
});

test('a new message denies what is pending', async () => {
  const { refunds, tools } = refunding();
  const server = serve(createAgent({ model: scriptedModel([calls(1), 'Fine.']), tools }));
  const chat = await server.open();
  await chat.sendMessage({ text: 'Refund.' });
  const stale = await server.open();
  await chat.sendMessage({ text: 'No.' });
  await answer(stale, true);
  await expect.poll(() => stale.error, PATIENCE).toMatchObject({ statusCode: 409 });
  expect(screen(await server.open())).toEqual([
    ...ASKED,
    'tool-refund: output-denied',
    'user: No.',
    'assistant: Fine.',
  ]);
  expect(refunds).toEqual([]);
});

test('an approval that is for staff is refused to the user, whose page goes on once staff give it', async () => {
  const { refunds, tools } = refunding();
  const agent = createAgent({ model: scriptedModel([calls(1), 'Done.']), tools });
  const chat = await serve(agent, { authorize: (_, session) => ({ session, mayAnswer: () => false }) }).open();
  await chat.sendMessage({ text: 'Refund.' });
  const { id } = pending(chat)[0].approval;
  await answer(chat, true);
  await expect.poll(() => chat.error, PATIENCE).toMatchObject({ statusCode: 403 });
  expect(refunds).toEqual([]);
  await agent.answer('c', id, 'allow-once');
  await chat.resumeStream();
  expect(screen(chat)).toEqual([...ASKED, 'tool-refund: output-available', 'assistant: Done.']);
});

test("a child's approval is a part of its own, which the stock client answers", async () => {
  const { refunds, tools } = refunding();
  const child = [calls(7), 'Refunded.'];
  const root = [
    { calls: [{ name: 'spawn_agent', args: { name: 'clerk', system_prompt: 'Refund.', task: 'Child task' } }] },
    { calls: [{ name: 'wait_agent', args: {} }] },
  ];
  const model = scriptedModel(
    ({ messages }) => (JSON.stringify(messages[0]).includes('Child task') ? child : root).shift() ?? 'Done.',
  );
  const chat = await serve(createAgent({ model, tools, use: [subAgents()] })).open();
  await chat.sendMessage({ text: 'Refund.' });
  expect(pending(chat)).toMatchObject([
    { type: 'tool-refund', input: { order: 7 }, approval: { descriptor: { path: 'root/clerk' } } },
  ]);
  await answer(chat, true);
  await expect.poll(() => [chat.status, screen(chat).at(-1)], PATIENCE).toEqual(['ready', 'assistant: Done.']);
  expect(screen(chat)).not.toContain('assistant: Refunded.');
  expect(refunds).toEqual([7]);
});

test('a question is a data part, and is answered in the body', async () => {
  const askUser = defineTool({
    name: 'ask_user',
    description: '',
    input: { type: 'object' },
    execute: (_, { answers, ask }) => answers.get('size') ?? ask('size', { payload: 'Which size?' }),
  });
  const model = scriptedModel([{ calls: [{ name: 'ask_user' }] }, 'Done.']);
  const chat = await serve(createAgent({ model, tools: [askUser] })).open();
  await chat.sendMessage({ text: 'Order.' });
  const { id, data } = chat.lastMessage.parts.at(-1);
  expect(data).toEqual({ kind: 'question', payload: 'Which size?' });
  await chat.sendMessage(undefined, { body: { answers: { [id]: 'M' } } });
  expect(chat.lastMessage.parts).toMatchObject([{}, { output: 'M' }, { data: { answer: 'M' } }, {}, { text: 'Done.' }]);
});

const endless = { name: 'wait', description: '', input: z.object({}), execute: () => new Promise(() => {}) };

test('a POST that arrives again does not undo a cancellation', async () => {
  const model = scriptedModel([calls(1), { calls: [{ name: 'wait' }] }, 'Went on.']);
  const server = serve(createAgent({ model, tools: [...refunding().tools, endless] }));
  const chat = await server.open();
  await chat.sendMessage({ text: 'Refund.' });
  await answer(chat, true);
  await expect.poll(() => screen(chat), PATIENCE).toContain('tool-wait: input-available');
  await server.stream('DELETE');
  for (const body of [...server.posts]) expect(await (await server.post(body)).text()).toContain('"interrupted"');
  expect(model.requests).toHaveLength(2);
});

test('cancelling a run denies the approvals that it has asked for', async () => {
  const model = scriptedModel([{ text: 'Asking.', calls: [{ name: 'wait' }, ...calls(1).calls] }]);
  const agent = createAgent({ model, tools: [...refunding().tools, endless] });
  const server = serve(agent);
  const chat = await server.open();
  chat.sendMessage({ text: 'Refund.' });
  await expect.poll(() => screen(chat), PATIENCE).toContain('tool-refund: approval-requested');
  await server.stream('DELETE');
  await expect.poll(() => chat.status, PATIENCE).toBe('ready');
  expect(screen(chat)).toContain('tool-refund: output-denied');
  expect(await agent.session('c')).toMatchObject({ status: 'cancelled', approvals: [] });
});

test('a call that was approved before a new message is shown once, where it ran', async () => {
  const { refunds, tools } = refunding();
  const agent = createAgent({ model: scriptedModel([calls(1), 'Done.']), tools });
  const server = serve(agent);
  const chat = await server.open();
  await chat.sendMessage({ text: 'Refund.' });
  await agent.answer('c', pending(chat)[0].approval.id, 'allow-once');
  await agent.run('Well?', { session: 'c' });
  await settles(await server.open(), ...ASKED, 'user: Well?', 'tool-refund: output-available', 'assistant: Done.');
  expect(refunds).toEqual([1]);
});

test("a denial's reason reaches the model and the history, with who gave it", async () => {
  const model = scriptedModel([calls(1), 'Fine.']);
  const agent = createAgent({ model, tools: refunding().tools });
  const server = serve(agent, { authorize: (_, session) => ({ session, owner: 'ada' }) });
  const chat = await server.open();
  await chat.sendMessage({ text: 'Refund.' });
  await chat.addToolApprovalResponse({ id: pending(chat)[0].approval.id, approved: false, reason: 'Wrong order' });
  await settles(chat, ...ASKED, 'tool-refund: output-denied', 'assistant: Fine.');
  expect(JSON.stringify(model.requests[1].messages.at(-1))).toContain('Wrong order');
  expect((await server.history())[1].parts[2].approval).toMatchObject({ approved: false, reason: 'Wrong order' });
  expect((await agent.session('c')).entries.find(({ type }) => type === 'answer')).toMatchObject({ by: 'ada' });
});

test("a nested call's approval is a part of its own, which the stock client answers", async () => {
  const { refunds, tools } = refunding();
  const script = defineTool({
    name: 'script',
    description: '',
    input: { type: 'object' },
    annotations: { idempotent: true },
    execute: async (_, { callTool }) => (await callTool(tools[0], { order: 3 }))?.status,
  });
  const model = scriptedModel([{ calls: [{ name: 'script' }] }, 'Done.']);
  const chat = await serve(createAgent({ model, tools: [script, ...tools] })).open();
  await chat.sendMessage({ text: 'Refund.' });
  expect(pending(chat)).toMatchObject([{ type: 'tool-refund', input: { order: 3 } }]);
  await answer(chat, true);
  await settles(chat, ASKED[0], 'tool-script: output-available', 'tool-refund: output-available', 'assistant: Done.');
  expect(refunds).toEqual([3]);
});
