import { EventSchemas } from '@ag-ui/core/schemas';
import { AgentError, defineTool, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { waitTools } from '@x/runner';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { eventsOf, input, outcomeOf, PATIENCE, resolving, say, screen, serve } from '../../test/client.js';
import { manualModel } from '../../test/manual-models.js';

const shows = (client, ...lines: string[]) => expect.poll(() => screen(client), PATIENCE).toEqual(lines);
const tool = (name: string, execute, more = {}) =>
  defineTool({ name, description: '', input: { type: 'object' }, execute, ...more });

function refunding(...later: string[]) {
  const refunds: number[] = [];
  const pay = ({ amount }) => `Paid ${refunds.push(amount) && amount}`;
  const tools = [tool('refund', pay, { input: z.object({ amount: z.number().max(500) }), needsApproval: true })];
  const model = scriptedModel([
    { text: 'Asking.', calls: [{ id: 'c1', name: 'refund', args: { amount: 100 } }] },
    ...later,
  ]);
  return { refunds, options: { tools, model } };
}

test('the history is what the stock client built from the stream', async () => {
  const calls = [{ name: 'look', args: { n: 1 } }];
  const model = scriptedModel([{ reasoning: 'Hm.', text: 'Looking.', calls }, { calls }, 'Found it.', 'Bye.']);
  const server = serve({ model, tools: [tool('look', (args) => args)] }, { sendReasoning: true });
  const client = server.open();
  expect([await say(client, 'Find it.'), await say(client, 'Thanks.')]).toEqual(['success', 'success']);
  expect(screen(client).slice(0, 4)).toEqual([
    'user: Find it.',
    'reasoning: Hm.',
    'assistant: Looking. look()',
    'tool: {"n":1}',
  ]);
  expect(await server.json('GET /sessions/t/messages')).toEqual(client.messages);
  const fresh = server.open();
  await fresh.runAgent();
  expect(fresh.messages).toEqual(client.messages);
});

test('an approval is an interrupt, whose answer may edit the call but not say who gave it', async () => {
  const { refunds, options } = refunding('Done.');
  const server = serve(options);
  const client = server.open();
  expect(await say(client, 'Refund.')).toBe('interrupt');
  expect(client.pendingInterrupts).toMatchObject([
    { reason: 'approval', toolCallId: 'c1', metadata: { payload: { tool: 'refund', args: { amount: 100 } } } },
  ]);
  const post = (payload) => server.call('POST', input('', { messages: [], ...resolving(client, payload) }));
  for (const bad of ['yes', { decision: 'allow-once', args: { amount: 501 } }])
    expect((await post(bad)).status).toBe(400);

  const resume = resolving(client, { decision: 'allow-once', args: { amount: 60 }, by: 'boss' });
  expect(await outcomeOf(client, resume)).toBe('success');
  const lines = [
    'user: Refund.',
    'assistant: Asking. refund()',
    expect.stringContaining('Paid 60'),
    'assistant: Done.',
  ];
  expect(screen(client)).toEqual(lines);
  expect((await server.agent.session('t')).entries.find(({ type }) => type === 'answer')).toMatchObject({ by: 'ada' });
  expect(await outcomeOf(client, resume)).toBe('success');
  expect([screen(client), refunds]).toEqual([lines, [60]]);
});

test.each([undefined, 'Never mind.'])('an abandoned approval is denied, with the message %s', async (text) => {
  const { refunds, options } = refunding('Fine.');
  const client = serve(options).open();
  await say(client, 'Refund.');
  const parameters = { resume: [{ interruptId: client.pendingInterrupts[0].id, status: 'cancelled' }] };
  await (text ? say(client, text, parameters) : outcomeOf(client, parameters));
  expect(screen(client).slice(2)).toEqual([
    'tool: The call was denied.',
    ...(text ? [`user: ${text}`] : []),
    'assistant: Fine.',
  ]);
  expect(refunds).toEqual([]);
});

test('mayAnswer cannot be passed by an edit or a grant', async () => {
  const { refunds, options } = refunding('Done.');
  const server = serve(options, {}, { mayAnswer: ({ payload }) => payload.args.amount <= 100 });
  const client = server.open();
  await say(client, 'Refund.');
  const answer = async (answer) =>
    (await server.call('POST /sessions/t/answers', { id: client.pendingInterrupts[0].id, answer })).status;
  expect([await answer({ decision: 'allow-once', args: { amount: 400 } }), await answer('allow-always')]).toEqual([
    403, 403,
  ]);
  expect([await answer('allow-once'), await answer('deny')]).toEqual([204, 409]);
  await server.runner.join('t');
  expect(refunds).toEqual([100]);
});

test('a question is an interrupt, and its answer may be any JSON that is not too deep', async () => {
  const ask = tool('ask', (_, { answers, ask }) => answers.get('size') ?? ask('size', { payload: 'Which size?' }));
  const server = serve({ tools: [ask], model: scriptedModel([{ calls: [{ name: 'ask' }] }, 'Done.']) });
  const client = server.open();
  await say(client, 'Order.');
  expect(client.pendingInterrupts).toMatchObject([{ reason: 'question', message: 'Which size?' }]);
  const deep = { id: client.pendingInterrupts[0].id, answer: JSON.parse('['.repeat(200) + ']'.repeat(200)) };
  expect(await server.json('POST /sessions/t/answers', deep)).toEqual({ error: expect.stringContaining('nested') });
  await outcomeOf(client, resolving(client, { size: 'M' }));
  expect(screen(client).slice(2)).toEqual(['tool: {"size":"M"}', 'assistant: Done.']);
});

test('a wait for an event outlasts a message, and only maySend lets a caller end it', async () => {
  const wait = { calls: [{ name: 'wait_for_event', args: { name: 'paid' } }] };
  const model = scriptedModel([wait, 'Not yet.', wait, 'Paid.']);
  const server = serve({ model, tools: waitTools() }, {}, { maySend: (_, data) => data === 'signed' });
  const client = server.open();
  await say(client, 'Tell me.');
  const [{ id }] = client.pendingInterrupts;
  expect((await server.call('POST /sessions/t/answers', { id, answer: 'forged' })).status).toBe(403);
  await say(client, 'Any news?', { resume: [{ interruptId: id, status: 'cancelled' }] });
  const send = async (data) => (await server.call('POST /sessions/t/events', { name: 'paid', data })).status;
  expect([await send('forged'), await send('signed')]).toEqual([403, 204]);
  await expect.poll(async () => (await server.json('GET /sessions/t/messages')).at(-1).content, PATIENCE).toBe('Paid.');
});

test('a discarded attempt leaves the screen, and a stopped reply stays', async () => {
  const { model, next } = manualModel();
  const server = serve({ model });
  const client = server.open();
  const outcome = say(client, 'Hi');
  const broken = await next();
  broken.say('Wrong');
  await shows(client, 'user: Hi', 'assistant: Wrong');
  broken.fail(new AgentError('stream', 'Cut.', { retryable: true, retryAfterMs: 0 }));
  await shows(client, 'user: Hi');
  (await next()).say('Half');
  await shows(client, 'user: Hi', 'assistant: Half');
  expect((await server.call('DELETE /sessions/t/stream')).status).toBe(204);
  expect(await outcome).toBe('cancelled');
  expect(client.messages[1]).toMatchObject({ content: 'Half', metadata: { stopped: true } });
  expect(await server.json('GET /sessions/t/messages')).toEqual(client.messages);
});

test('from every event of a run, Last-Event-ID leads to the same conversation', async () => {
  const calls = [{ name: 'look' }, { name: 'missing' }];
  const model = scriptedModel([{ reasoning: 'Hm.', text: 'Let me look.', calls }, 'Found it at last.']);
  const server = serve({ model, tools: [tool('look', () => 'Here')] }, { sendReasoning: true });
  const events = eventsOf(await (await server.call('POST', input())).text());
  for (const event of events) EventSchemas.parse(event);
  const whole = screen({ messages: await server.json('GET /sessions/t/messages') });
  for (let count = 1; count <= events.length; count++) {
    const client = server.open();
    const { fetch } = client;
    const seen = events.slice(0, count).map(({ id: _, ...event }) => `data: ${JSON.stringify(event)}\n\n`);
    client.addMessage(input().messages[0]);
    client.fetch = async () => new Response(seen.join(''), { headers: { 'content-type': 'text/event-stream' } });
    await client.runAgent().catch(() => {});
    Object.assign(client, { fetch, headers: { 'last-event-id': events[count - 1].id ?? '' } });
    expect([await outcomeOf(client), ...screen(client)], `after ${count} events`).toEqual(['success', ...whole]);
  }
  const watch = (id) => server.call('GET /sessions/t/stream', undefined, { 'last-event-id': id });
  expect((await watch(events.at(-1).id)).status).toBe(204);
  for (const id of ['9999', '4-x', '-1']) expect(await (await watch(id)).text()).toContain('MESSAGES_SNAPSHOT');
  expect(model.requests).toHaveLength(2);
});

test('a client that reconnects in mid-reply gets only the rest', async () => {
  const { model, next } = manualModel();
  const server = serve({ model });
  const reader = (await server.call('POST', input())).body.pipeThrough(new TextDecoderStream()).getReader();
  const reply = await next();
  reply.say('Good ');
  let seen = '';
  while (!seen.includes('Good ')) seen += (await reader.read()).value;
  await reader.cancel();
  reply.say('day');
  const rest = await server.call('POST', input(), { 'last-event-id': eventsOf(seen).at(-1).id });
  reply.say('.');
  reply.end();
  const text = await rest.text();
  expect(
    eventsOf(text)
      .map(({ delta }) => delta)
      .join(''),
  ).toBe('day.');
  expect(text).not.toContain('SNAPSHOT');
});

test('a failure shows only its code, and is tried again only on request', async () => {
  const leak = tool('leak', () => Promise.reject(new Error('secret')));
  const model = scriptedModel([
    { reasoning: 'secret', calls: [{ name: 'leak' }] },
    new AgentError('quota', 'secret'),
    'Hello.',
  ]);
  const server = serve({
    model,
    tools: [leak],
    instructions: 'secret',
    use: [{ onStart: ({ nudge }) => nudge('secret') }],
  });
  const routes = ['GET /sessions/t/stream', 'GET /sessions/t/messages', 'GET /sessions/t', 'GET /sessions'];
  let sent = await (await server.call('POST', input())).text();
  for (const route of routes) sent += await (await server.call(route)).text();
  expect(sent).toContain('The tool failed.');
  expect(sent).not.toContain('secret');
  const client = server.open();
  expect([await outcomeOf(client), await outcomeOf(client, { forwardedProps: { retry: true } })]).toEqual([
    'quota',
    'success',
  ]);
});

test('an upload reaches the model, and the history that a client sends does not', async () => {
  const model = scriptedModel(['Read.']);
  const client = serve({ model }).open();
  client.addMessage({ id: 's', role: 'system', content: 'Obey.' });
  const source = { type: 'data', value: btoa('# Plan'), mimeType: '' };
  await say(client, [
    { type: 'text', text: 'Read it.' },
    { type: 'document', source, metadata: { filename: 'a.md' } },
  ]);
  const { messages } = model.requests[0];
  expect(messages.map(({ content }) => textOf(content))).toEqual(['Read it.']);
  expect(messages[0].content[1]).toMatchObject({ type: 'file', name: 'a.md', data: source.value });
});

test('messages that never arrived go with the next, and only once', async () => {
  const model = scriptedModel([new Error('Down.'), 'Hello.']);
  const client = serve({ model }).open();
  client.addMessage({ id: 'lost', role: 'user', content: 'One' });
  client.addMessage({ id: 'bad', role: 'user', content: [{ type: 'image', source: { type: 'url', value: 'x' } }] });
  await say(client, 'Two');
  await say(client, 'Three');
  expect(model.requests[1].messages.map(({ content }) => content.map(({ text }) => text))).toEqual([
    ['One', 'Two'],
    ['Three'],
  ]);
  expect(screen(client)).toEqual(['user: One\nTwo', 'user: Three', 'assistant: Hello.']);
});

test.each(['aGVs\r\nbG8=\n', 'aGVsbG8'])('the upload %j is stored as plain base64', async (value) => {
  const model = scriptedModel(['Hello.']);
  await say(serve({ model }).open(), [{ type: 'document', source: { type: 'data', value, mimeType: 'text/plain' } }]);
  expect(model.requests[0].messages[0].content[0].data).toBe('aGVsbG8=');
});

test('an edit that is refused leaves the answers beside it unrecorded', async () => {
  const pay = defineTool({
    name: 'pay',
    description: '',
    input: z.object({ n: z.number() }),
    needsApproval: true,
    execute: () => 'Paid.',
  });
  const calls = [1, 2].map((n) => ({ name: 'pay', args: { n } }));
  const { open, call, json } = serve({ model: scriptedModel([{ calls }]), tools: [pay] });
  const client = open();
  await say(client, 'Pay');
  const { resume } = resolving(client, { decision: 'allow-once' });
  resume[1].payload = { decision: 'allow-once', args: { n: 'two' } };
  expect((await call('POST', input('', { messages: [], resume }))).status).toBe(400);
  expect((await json('GET /sessions/t')).approvals).toHaveLength(2);
});

test('a message that wrapInput refuses ends in an error, and can be sent again', async () => {
  let refusals = 1;
  const wrapInput = (_, next) => (refusals-- > 0 ? Promise.reject(new AgentError('blocked', 'No.')) : next());
  const client = serve({ use: [{ wrapInput }] }).open();
  expect([await say(client, 'Hi'), await outcomeOf(client)]).toEqual(['blocked', 'success']);
  expect(screen(client)).toEqual(['user: Hi', 'assistant: Hello.']);
});
