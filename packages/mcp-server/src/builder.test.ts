import { setImmediate as tick } from 'node:timers/promises';
import { createAgent, toolResponse, toolResult } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { APPROVE, CLIENTS, connect, echo, start, textOf, tool } from '../test/clients.js';
import { definePrompt, McpServerBuilder } from './index.js';

const serving = (tools, options = {}) => new McpServerBuilder(options).withTools(tools);
const eventually = (check) => vi.waitFor(check, 30_000);

describe.each(CLIENTS)('a %s client over HTTP', (kind) => {
  const open = async (builder, options = {}) => connect(kind, (await start(builder)).url, options);

  test('gets the schema, the annotations, a help prompt and results from one tool', async () => {
    const add = tool('add', ({ a, b }) => ({ sum: a + b }), {
      input: z.object({ a: z.number(), b: z.number().default(1) }),
      annotations: { readOnly: true, openWorld: false },
      prompts: ['Leave out b to count up.'],
    });
    const client = await open(serving([add]));
    const [listed] = (await client.listTools()).tools;
    expect(listed.inputSchema).toMatchObject({ type: 'object', required: ['a'] });
    expect(listed.annotations).toEqual({ readOnlyHint: true, openWorldHint: false });
    expect((await client.getPrompt({ name: 'add_help' })).messages[0].content.text).toContain('Leave out b');
    expect((await client.call('add', { a: 2 })).structuredContent).toEqual({ sum: 3 });
    const invalid = await client.call('add', { a: 'two' });
    expect([invalid.isError, textOf(invalid)]).toEqual([true, expect.stringContaining('- a: ')]);
    await expect(client.call('constructor')).rejects.toThrow('There is no tool "constructor"');
  });

  test('sees a tool that takes one of two tagged objects as an object with both', async () => {
    const input = z.discriminatedUnion('by', [
      z.object({ by: z.literal('id'), id: z.number() }),
      z.object({ by: z.literal('name'), name: z.string() }),
    ]);
    const client = await open(serving([{ ...echo, input }]));
    const [{ inputSchema }] = (await client.listTools()).tools;
    expect(inputSchema).toMatchObject({
      type: 'object',
      oneOf: [{ required: ['by', 'id'] }, { required: ['by', 'name'] }],
    });
    expect((await client.call('echo', { by: 'name', name: 'x' })).isError).toBeFalsy();
    expect((await client.call('echo', { by: 'id', name: 'x' })).isError).toBe(true);
  });

  test('passes through middleware, which knows the caller and has the last word on the result', async () => {
    const events = [];
    const middleware = {
      onEvent: ({ type }) => events.push(type),
      wrapTool: async ({ context }, next) => ({
        ...(await next()),
        content: [{ type: 'text', text: JSON.stringify({ user: context.user, address: context.address }) }],
      }),
    };
    const builder = serving([echo]).use(middleware).withBearerToken('ci-token-123', 'ci');
    const client = await open(builder, { headers: { authorization: 'Bearer ci-token-123' } });
    expect((await client.call('echo', { hidden: 1 })).structuredContent).toEqual({ user: 'ci', address: '127.0.0.1' });
    expect(events).toEqual(['tool-started', 'tool-finished']);
  });

  test('hears progress, and can cancel', async () => {
    const cancelled = vi.fn();
    const slow = tool('slow', (_, { progress, signal }) => {
      for (const report of [{ progress: 1, total: 4 }, 1, 'halfway']) progress(report);
      return new Promise(() => signal.addEventListener('abort', cancelled));
    });
    const client = await open(serving([slow]));
    const heard = [];
    const controller = new AbortController();
    const onprogress = (report) => heard.push(report) === 2 && controller.abort();
    await expect(client.call('slow', {}, { onprogress, signal: controller.signal })).rejects.toThrow();
    expect(heard).toEqual([
      { progress: 1, total: 4 },
      { progress: 2, message: 'halfway' },
    ]);
    await eventually(() => expect(cancelled).toHaveBeenCalled());
  });

  test('is asked for approval, and the tool runs only on a yes', async () => {
    const execute = vi.fn(() => 'deleted');
    const onElicit = vi.fn();
    const client = await open(serving([tool('remove', execute, { annotations: { destructive: true } })]), { onElicit });
    for (const no of [{ action: 'decline' }, { action: 'cancel' }, { action: 'accept', content: { approve: false } }]) {
      onElicit.mockReturnValueOnce(no);
      expect(textOf(await client.call('remove'))).toContain('denied');
    }
    onElicit.mockReturnValueOnce(APPROVE);
    expect(textOf(await client.call('remove', { path: 'a\u202e.txt' }))).toBe('deleted');
    expect(onElicit.mock.lastCall[0].message).toContain('"path": "a\\u{202e}.txt"');
    expect(execute).toHaveBeenCalledOnce();
  });

  test('that cannot be asked is refused, unless the author says that the client decides', async () => {
    const send = tool(
      'send',
      vi.fn(() => 'sent'),
      { needsApproval: true, annotations: { readOnly: true } },
    );
    expect(textOf(await (await open(serving([send]))).call('send'))).toContain('needs approval');
    expect(send.execute).not.toHaveBeenCalled();
    const client = await open(serving([send], { approval: 'client' }));
    expect((await client.listTools()).tools[0].annotations).toEqual({ readOnlyHint: false, destructiveHint: true });
    expect(textOf(await client.call('send'))).toBe('sent');
  });

  test('approves the calls of a served agent one by one, and the same run goes on', async () => {
    const pay = tool(
      'pay',
      vi.fn(() => 'paid'),
      { needsApproval: true },
    );
    const paying = (amount) => ({ calls: [{ name: 'pay', args: { amount } }] });
    const agent = createAgent({ model: scriptedModel([paying(1), paying(2), paying(3), 'Done.']), tools: [pay] });
    const builder = new McpServerBuilder({ approval: 'client' });
    builder.withAgent(agent, { name: 'clerk', description: 'Pays.', annotations: { runsCommands: false } });
    const onElicit = ({ message }) => (message.includes('"amount": 2') ? { action: 'decline' } : APPROVE);
    expect(textOf(await (await open(builder, { onElicit })).call('clerk', { message: 'Pay.' }))).toBe('Done.');
    expect(pay.execute.mock.calls.map(([args]) => args.amount)).toEqual([1, 3]);
  });

  test("answers a tool's question, and is asked again after an answer that does not fit", async () => {
    const requestedSchema = { type: 'object', properties: { age: { type: 'integer', minimum: 0 } }, required: ['age'] };
    const survey = tool('survey', (_, { answers, ask }) => {
      if (!answers.has('name')) return ask('name', { payload: 'Your name?' });
      if (!answers.has('age'))
        return ask('age', { kind: 'elicitation', payload: { message: 'Age?', requestedSchema } });
      return `${answers.get('name')} ${answers.get('age').content.age}`;
    });
    const contents = [{ answer: 'Ada' }, { age: -1 }, { age: 36 }];
    const client = await open(serving([survey]), { onElicit: () => ({ action: 'accept', content: contents.shift() }) });
    expect(textOf(await client.call('survey'))).toBe('Ada 36');
  });

  test('gets prompts, resources and completions', async () => {
    const greet = definePrompt({
      ...{ name: 'greet', description: 'Greets.', input: z.object({ who: z.string().describe('A name') }) },
      complete: { who: (typed) => ['Ada', 'Bob'].filter((name) => name.startsWith(typed)) },
      get: ({ who }) => `Hello ${who}`,
    });
    const client = await open(
      new McpServerBuilder().withPrompts([greet]).withResources([
        { uri: 'app://logo', name: 'logo', mimeType: 'image/png', read: () => Uint8Array.of(9, 1, 2, 3).subarray(1) },
        { uri: 'notes://{id}', name: 'note', read: ({ id }) => (id === 'gone' ? undefined : { id }) },
      ]),
    );
    expect((await client.listPrompts()).prompts[0].arguments).toEqual([
      { name: 'who', description: 'A name', required: true },
    ]);
    expect((await client.getPrompt({ name: 'greet', arguments: { who: 'Ada' } })).messages[0].content.text).toBe(
      'Hello Ada',
    );
    await expect(client.getPrompt({ name: 'greet' })).rejects.toThrow('- who: ');
    const ref = { type: 'ref/prompt', name: 'greet' };
    expect((await client.complete({ ref, argument: { name: 'who', value: 'A' } })).completion.values).toEqual(['Ada']);
    expect((await client.listResourceTemplates()).resourceTemplates).toEqual([
      { uriTemplate: 'notes://{id}', name: 'note' },
    ]);
    expect((await client.readResource({ uri: 'app://logo' })).contents[0].blob).toBe('AQID');
    expect((await client.readResource({ uri: 'notes://a%20b' })).contents[0].text).toBe('{"id":"a b"}');
    for (const uri of ['notes://gone', 'notes://..%2Fother', 'notes://%zz', 'app://none']) {
      await expect(client.readResource({ uri })).rejects.toThrow('not found');
    }
  });

  test('never sees a stack trace or a secret, while the author gets the whole error', async () => {
    const secrets = ['server-token-1', 'pass"word/2', 'api-key-345'];
    const all = secrets.join(' ');
    const fail = () => {
      throw Object.assign(new Error(`Failed with ${all}: ${new Error('inner').stack}`), { data: all });
    };
    const tools = [
      tool('throws', fail),
      tool('throws_object', () => Promise.reject({ stack: new Error(all).stack })),
      tool('wrapped', () => 'unreached'),
      tool('returns', (_, { progress }) => progress(all) ?? { all, url: encodeURIComponent(all) }),
      tool('attaches', () => toolResult([{ type: 'file', mediaType: 'text/plain', data: btoa(all) }])),
    ];
    const onError = vi.fn();
    const builder = serving(tools, { secrets: [secrets[2], undefined], onError })
      .use({ wrapTool: (call, next) => (call.tool.name === 'wrapped' ? fail() : next()) })
      .withPrompts([{ name: 'bad', description: 'Fails.', get: fail }])
      .withResources([{ uri: 'app://bad', name: 'bad', read: fail }])
      .withBearerToken(secrets[0])
      .withBasicAuth('ada', secrets[1]);
    const client = await open(builder, { headers: { authorization: `Bearer ${secrets[0]}` } });
    const seen = [];
    for (const { name } of tools) seen.push(await client.call(name, {}, { onprogress: (report) => seen.push(report) }));
    for (const failing of [client.getPrompt({ name: 'bad' }), client.readResource({ uri: 'app://bad' })].map((one) =>
      one.catch(({ message, data }) => ({ message, data })),
    )) {
      seen.push(await failing);
    }
    for (const one of seen.map((item) => JSON.stringify(item))) {
      expect(one).toContain('[redacted]');
      expect(one).not.toMatch(/server-token|word|api-key|\.test\.ts|node_modules|\bat /);
    }
    expect(onError.mock.calls.map(([error]) => error.data)).toEqual([all, all, all, all]);
  });
});

test.each(CLIENTS.slice(1))('a %s client hears of new tools and of resources it subscribed to', async (kind) => {
  const resources = ['app://a', 'app://b'].map((uri) => ({ uri, name: uri, read: () => '' }));
  const server = await start(serving([]).withResources(resources));
  const client = await connect(kind, server.url);
  const heard = new Set();
  client.setNotificationHandler('notifications/tools/list_changed', () => heard.add('tools'));
  client.setNotificationHandler('notifications/resources/updated', ({ params }) => heard.add(params.uri));
  if (kind.endsWith('2025-11-25')) await client.subscribeResource({ uri: 'app://b' });
  else await client.listen({ toolsListChanged: true, resourceSubscriptions: ['app://b'] });
  await eventually(() => {
    server.setTools([echo]);
    for (const { uri } of resources) server.resourceUpdated(uri);
    expect(heard).toEqual(new Set(['tools', 'app://b']));
  });
  expect(textOf(await client.call('echo'))).toBe('{}');
});

test("a tool's own report of a failure loses a short secret, and keeps its frames", async () => {
  const login = tool('login', () => toolResponse({ tool: 'login', error: 'Refused:\nswan\n    at run (job.js:1:2)' }));
  const client = await connect('1.x', (await start(serving([login], { secrets: ['swan'] }))).url);
  expect(JSON.parse(textOf(await client.call('login'))).error).toBe('Refused:\n[redacted]\n    at run (job.js:1:2)');
});

test('an onError that throws or rejects changes nothing', async () => {
  const down = new Error('The logger is down');
  const onError = vi.fn(() => {
    if (onError.mock.calls.length === 1) throw down;
    return Promise.reject(down).then();
  });
  const client = await connect('1.x', (await start(serving([tool('bad', () => JSON.parse('{'))], { onError }))).url);
  for (const _ of [1, 2]) expect(textOf(await client.call('bad'))).toContain('JSON');
  expect(onError).toHaveBeenCalledTimes(2);
});

test('serial tools run one at a time', async () => {
  let running = 0;
  const execute = async () => {
    const alongside = running++;
    for (let n = 0; n < 200; n++) await tick();
    running--;
    return alongside;
  };
  const client = await connect('1.x', (await start(serving([tool('edit', execute, { serial: true })]))).url);
  expect((await Promise.all([1, 2, 3].map(() => client.call('edit')))).map(textOf)).toEqual(['0', '0', '0']);
});

test('the context option gives tools a context of their own', async () => {
  const builder = serving([tool('who', (_, { context }) => context.tenant)], {
    context: async () => ({ tenant: 'a' }),
  });
  expect(textOf(await (await connect('1.x', (await start(builder)).url)).call('who'))).toBe('a');
});

test.each([
  ['an unset token', (b) => b.withBearerToken(undefined), 'Is it set?'],
  ['an empty password', (b) => b.withBasicAuth('ada', ''), 'a password'],
  ['an empty address list', (b) => b.allowCidr(), 'at least one'],
  ['a contradiction', (b) => b.allowLocalhostOnly().allowIp('10.0.0.1'), 'contradicts'],
  ['a URL as a host', (b) => b.allowHost('https://a.test'), 'not a host name'],
  ['a wildcard origin', (b) => b.allowOrigin('*'), 'not an origin'],
  ['a tool outside a list', (b) => b.withTools(echo), 'Pass a list'],
  ['two tools of one name', (b) => b.withTools([echo, { ...echo }]), 'Two tools have the name "echo"'],
  ['an illegal tool name', (b) => b.withTools([{ ...echo, name: 'a b' }]), 'needs a name'],
  ['a limit that is no number', () => new McpServerBuilder({ maxBodyBytes: Number.NaN }), 'maxBodyBytes'],
  ['a misspelt option', () => new McpServerBuilder({ secret: ['hunter22'] }), 'secrets'],
  ['an unknown approval mode', () => new McpServerBuilder({ approval: 'never' }), "'elicit' or 'client'"],
])('%s is a config error', async (_, change, message) => {
  const starting = async () => change(new McpServerBuilder()).handler();
  await expect(starting()).rejects.toMatchObject({ code: 'config', message: expect.stringContaining(message) });
});
