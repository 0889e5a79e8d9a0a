import { AgentError, createAgent, defineTool, memoryStore } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { createRunner } from '@x/runner';
import { validateUIMessages } from 'ai';
import { expect, onTestFinished, test } from 'vitest';
import { manualModel } from '../../server/test/manual-models.js';
import { PATIENCE, screen, serve, settles, shows } from './client.js';

const input = { type: 'object' } as const;
const lookUp = defineTool({ name: 'look_up', description: '', input, execute: (args) => args });
const inputs = async (agent) => (await agent.session('c')).entries.filter(({ type }) => type === 'input');

test('the history is what the client built from the stream', async () => {
  const calls = [{ name: 'look_up', args: { n: 1 } }, { name: 'missing' }];
  const model = scriptedModel([{ reasoning: 'Hm.', text: 'Looking.', calls }, 'Found it.', 'Bye.']);
  const server = serve(createAgent({ model, tools: [lookUp] }), { sendReasoning: true });
  const chat = await server.open();
  const file = { type: 'file', mediaType: 'text/plain', filename: 'a.txt', url: 'data:text/plain;base64,aGk=' };
  await chat.sendMessage({ text: 'Find it.', files: [file] });
  await chat.sendMessage({ text: 'Thanks.' });

  expect(screen(chat).slice(0, 4)).toEqual(['file', 'user: Find it.', 'reasoning: Hm.', 'assistant: Looking.']);
  expect(chat.messages[1].parts).toContainEqual(expect.objectContaining({ input: { n: 1 }, output: { n: 1 } }));
  const history = await server.history();
  const withoutCursor = (messages) => messages.map(({ metadata: _, ...message }) => message);
  expect(withoutCursor(history)).toEqual(withoutCursor(chat.messages));
  await validateUIMessages({ messages: history });
});

test('a discarded attempt leaves the screen, and earlier steps stay', async () => {
  const { model, next } = manualModel();
  const agent = createAgent({ model });
  const chat = await serve(agent).open();
  chat.sendMessage({ text: 'Hi' });
  const first = await next();
  await agent.steer('c', 'And then?');
  first.say('One.');
  first.end();
  const broken = await next();
  broken.say('Wrong');
  await shows(chat, 'user: Hi', 'assistant: One.', 'steering-message', 'assistant: Wrong');
  broken.fail(new AgentError('stream', 'Cut.', { retryable: true, retryAfterMs: 0 }));
  const retry = await next();
  await shows(chat, 'user: Hi', 'assistant: One.', 'steering-message');
  retry.say('Two.');
  retry.end();
  await settles(chat, 'user: Hi', 'assistant: One.', 'steering-message', 'assistant: Two.');
});

test('a disconnect does not cancel the run, and a reloaded page rejoins it', async () => {
  const { model, next } = manualModel();
  const server = serve(createAgent({ model }));
  const gone = await server.open();
  gone.sendMessage({ text: 'Hi' });
  const reply = await next();
  reply.say('Good ');
  await shows(gone, 'user: Hi', 'assistant: Good ');
  await gone.stop();

  const [chat, late] = [await server.open(), await server.open()];
  chat.resumeStream();
  await expect.poll(() => chat.messages.length, PATIENCE).toBe(2);
  reply.say('day');
  await shows(chat, 'user: Hi', 'assistant: Good day');
  reply.say('.');
  reply.end();
  await settles(chat, 'user: Hi', 'assistant: Good day.');
  // This page read the history before the run ended, and asks for the stream after.
  await late.resumeStream();
  expect(screen(late)).toEqual(screen(chat));
});

test('another server follows the run through the log, and can cancel it', async () => {
  const { model, next } = manualModel();
  const store = memoryStore();
  const first = await serve(createAgent({ model, store })).open();
  first.sendMessage({ text: 'Hi' });
  const reply = await next();
  const other = serve(createAgent({ model: scriptedModel([]), store: { ...store } }));
  const chat = await other.open();
  chat.resumeStream();
  await expect.poll(() => chat.messages.length, PATIENCE).toBe(2);
  reply.say('Hello.');
  reply.end();
  await settles(chat, 'user: Hi', 'assistant: Hello.');

  await settles(first, 'user: Hi', 'assistant: Hello.');
  first.sendMessage({ text: 'More' });
  await next();
  expect((await other.stream('DELETE')).status).toBe(204);
  await settles(first, 'user: Hi', 'assistant: Hello.', 'user: More');
  expect(other.errors).toEqual([]);
});

test('a stopped reply stays, marked, until the user tries again', async () => {
  const { model, next } = manualModel();
  const server = serve(createAgent({ model }));
  const chat = await server.open();
  chat.sendMessage({ text: 'Hi' });
  (await next()).say('Half');
  await shows(chat, 'user: Hi', 'assistant: Half');
  expect((await server.stream('DELETE')).status).toBe(204);
  await settles(chat, 'user: Hi', 'assistant: Half', 'data-stopped');
  await chat.resumeStream();
  expect([screen(chat), screen(await server.open())]).toEqual(
    Array(2).fill(['user: Hi', 'assistant: Half', 'data-stopped']),
  );
  chat.regenerate();
  const reply = await next();
  reply.say('Whole.');
  reply.end();
  await settles(chat, 'user: Hi', 'assistant: Whole.');
  expect(screen(await server.open())).toEqual(screen(chat));
  expect(server.errors).toEqual([]);
});

test('a working runner serves in place of an agent', async () => {
  const runner = createRunner(createAgent({ model: scriptedModel(['Hello.']) }));
  runner.work();
  onTestFinished(runner.stop);
  const chat = await serve(runner, { authorize: (_, session) => ({ session, owner: 'ada' }) }).open();
  await chat.sendMessage({ text: 'Hi' });
  expect(screen(chat)).toEqual(['user: Hi', 'assistant: Hello.']);
  expect((await runner.session('c')).owner).toBe('ada');
});

test('a failure shows only its code, also after a reload, and regenerate() resumes', async () => {
  const model = scriptedModel([new AgentError('quota', 'Account 4711 is empty.'), 'Hello.']);
  const agent = createAgent({ model });
  const server = serve(agent);
  await (await server.open()).sendMessage({ text: 'Hi' });
  const chat = await server.open();
  await chat.resumeStream();
  expect(chat.error?.message).toBe('The assistant could not finish (quota).');
  expect(server.errors).toMatchObject([{ message: 'Account 4711 is empty.' }]);
  await chat.regenerate();
  expect(screen(chat)).toEqual(['user: Hi', 'assistant: Hello.']);
  expect(await inputs(agent)).toHaveLength(1);
});

test('an edit, or the regeneration of an earlier reply, is refused', async () => {
  const agent = createAgent({ model: scriptedModel(['One.', 'Two.']) });
  const server = serve(agent);
  const chat = await server.open();
  await chat.sendMessage({ text: 'A' });
  await chat.sendMessage({ text: 'B' });
  await chat.sendMessage({ text: 'C', messageId: chat.messages[2].id });
  expect(chat.error).toMatchObject({ statusCode: 409 });
  const reloaded = await server.open();
  await reloaded.regenerate({ messageId: reloaded.messages[1].id });
  expect(reloaded.error).toMatchObject({ statusCode: 409 });
  expect(await inputs(agent)).toHaveLength(2);
});

test("a child's text is not the answer, and progress is transient", async () => {
  const child = createAgent({ model: scriptedModel(['Notes of the child.']) });
  const seen = Promise.withResolvers();
  const delegate = defineTool({
    name: 'delegate',
    description: '',
    input,
    async execute(_, call) {
      await child.run('Go.', { parent: call.child('helper') });
      call.progress({ done: 1 });
      await seen.promise;
      return 'ok';
    },
  });
  const model = scriptedModel([{ calls: [{ name: 'delegate', id: 'd' }] }, 'Done.']);
  const chat = await serve(createAgent({ model, tools: [delegate] })).open({ onData: seen.resolve });
  await chat.sendMessage({ text: 'Hi' });
  expect(await seen.promise).toMatchObject({ type: 'data-progress', data: { toolCallId: 'd', progress: { done: 1 } } });
  expect(screen(chat)).toEqual(['user: Hi', 'tool-delegate: output-available', 'assistant: Done.']);
});

test('keys that the client refuses to parse do not break the stream', async () => {
  const args = '{"__proto__":{"a":1},"constructor":{"prototype":1}}';
  const model = scriptedModel([{ calls: [{ name: 'look_up', args }] }, 'Done.']);
  const chat = await serve(createAgent({ model, tools: [lookUp] })).open();
  await chat.sendMessage({ text: 'Hi' });
  expect(chat.error).toBeUndefined();
  expect(chat.lastMessage.parts[1]).toMatchObject({ input: args, output: args });
});

test('a run that middleware stopped cannot be resumed from the browser', async () => {
  const model = scriptedModel(['Forbidden.']);
  const wrapInput = ({ stop }, next) => stop('blocked', 'Not allowed.') ?? next();
  const chat = await serve(createAgent({ model, use: [{ wrapInput }] })).open();
  await chat.sendMessage({ text: 'Hi' });
  await chat.regenerate();
  await chat.sendMessage();
  expect(chat.error?.message).toBe('The assistant could not finish (blocked).');
  expect(model.requests).toEqual([]);
});

test('an edit of only the attachment is refused too', async () => {
  const chat = await serve(createAgent({ model: scriptedModel(['One.']) })).open();
  const files = (data) => [{ type: 'file', mediaType: 'text/plain', url: `data:text/plain;base64,${data}` }];
  await chat.sendMessage({ text: 'Read it.', files: files('aGk=') });
  await chat.sendMessage({ text: 'Read it.', files: files('aG8='), messageId: chat.messages[0].id });
  expect(chat.error).toMatchObject({ statusCode: 409 });
});

test('progress may be one object that changes, and need not be JSON', async () => {
  const seen: unknown[] = [];
  const count = defineTool({
    name: 'count',
    description: '',
    input,
    async execute(_, { progress }) {
      for (const state = { rows: 0n }; state.rows < 2n; state.rows++) {
        progress(state);
        await expect.poll(() => seen.at(-1), PATIENCE).toEqual({ rows: String(state.rows) });
      }
    },
  });
  const agent = createAgent({ model: scriptedModel([{ calls: [{ name: 'count' }] }, 'Done.']), tools: [count] });
  const chat = await serve(agent).open({ onData: ({ data }) => seen.push(data.progress) });
  await chat.sendMessage({ text: 'Hi' });
  expect(seen).toEqual([{ rows: '0' }, { rows: '1' }]);
});

test('an ordinary key named prototype stays an object', async () => {
  const args = { prototype: 'v2' };
  const model = scriptedModel([{ calls: [{ name: 'look_up', args }] }, 'Done.']);
  const chat = await serve(createAgent({ model, tools: [lookUp] })).open();
  await chat.sendMessage({ text: 'Hi' });
  expect(chat.lastMessage.parts[1]).toMatchObject({ input: args, output: args });
});
