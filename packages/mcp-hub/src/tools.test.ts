import { callTool, createAgent } from '@x/agent-base';
import { anthropic } from '@x/agent-base/providers';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seed } from '../../../scripts/seed.mjs';
import { API_KEY, call, faulty, hubOf, step } from '../test/setup.js';
import { hubToolName, isToolOf } from './tools.js';

const object = { type: 'object' };

test('names are legal, stable, and distinct for distinct pairs', () => {
  const name = fc.string({
    unit: fc.constantFrom('a', '_', '__', '.', 'é', 'x'.repeat(30)),
    minLength: 1,
    maxLength: 4,
  });
  const owners = new Map<string, string>();
  fc.assert(
    fc.property(name, name, (server, tool) => {
      const result = hubToolName(server, tool);
      const pair = `${server} ${tool}`;
      expect(result).toMatch(/^[\w-]{1,64}$/);
      expect(isToolOf(server, result)).toBe(true);
      expect(owners.get(result) ?? pair).toBe(pair);
      owners.set(result, pair);
    }),
    { seed, numRuns: 3000 },
  );
  expect(hubToolName('a__b', 'c')).not.toBe(hubToolName('a', 'b__c'));
});

test('shortened names route back', async () => {
  const long = [1, 2].map((end) => `${'t'.repeat(69)}${end}`);
  const hub = hubOf({ 'a.b': faulty({ pages: [long] }).config });
  const results = await Promise.all((await hub.listTools()).map(({ name }) => call(hub, name)));
  expect(results.map(({ text }) => text)).toEqual(long.map((name) => `ran ${name}`));
});

test('a bad tool is mended or reported by name, and the others work', async () => {
  const draft4 = { $schema: 'http://json-schema.org/draft-04/schema#', ...object };
  const page = [
    { name: 'untyped', description: null, inputSchema: { properties: { a: { type: 'number' } }, required: null } },
    { name: 'bare', annotations: { readOnlyHint: 'yes' } },
    { name: 'old', inputSchema: draft4, outputSchema: draft4 },
    { name: 'python', inputSchema: { ...object, properties: { a: { pattern: '(?P<n>x)' } } } },
    { name: 'list', inputSchema: { type: 'array' } },
    null,
  ];
  const hub = hubOf({ s: faulty({ pages: [page] }).config });
  for (const name of ['bare', 'old', 'python']) {
    expect(await call(hub, `mcp__s__${name}`, { a: 'x' })).toEqual({ status: 'ok', text: `ran ${name}` });
  }
  expect((await call(hub, 'mcp__s__untyped', { a: 1 })).status).toBe('ok');
  expect((await call(hub, 'mcp__s__untyped', { a: 'x' })).status).toBe('invalid');
  expect((await step(hub)).warnings).toEqual([
    expect.stringContaining('"list"'),
    expect.stringContaining('without a name'),
  ]);
});

test('a root allOf goes to the provider in a simpler form, and the original validates', async () => {
  const allOf = [{ properties: { a: { type: 'number' } }, required: ['a'] }, { not: { required: ['b'] } }];
  const hub = hubOf({ s: faulty({ pages: [[{ name: 'echo', inputSchema: { allOf } }]] }).config });
  await hub.connectAll();
  let sent = '';
  const fetch = async (_url: unknown, init?: RequestInit) => {
    sent = await new Response(init?.body).text();
    return new Response('{}', { status: 400 });
  };
  const agent = createAgent({ model: anthropic('m', { apiKey: 'k', fetch }), use: [hub] });
  await expect(agent.run('Hi')).rejects.toMatchObject({ status: 400 });
  expect(JSON.parse(sent).tools[0].input_schema).toEqual({ ...object, ...allOf[0] });
  expect((await call(hub, 'mcp__s__echo', { a: 1, b: 2 })).status).toBe('invalid');
  expect((await call(hub, 'mcp__s__echo', { a: 1 })).status).toBe('ok');
});

test('a tool asks unless it is marked harmless or allowed, and only a trusted one may run again', async () => {
  const hints = {
    adds: { destructiveHint: false },
    allowed: {},
    plain: {},
    reads: { readOnlyHint: true },
    sets: { idempotentHint: true },
  };
  const { config } = faulty({ pages: [Object.entries(hints).map(([name, annotations]) => ({ name, annotations }))] });
  const tools = await hubOf({ a: config, b: config }, { allow: { a: ['allowed'] }, trusted: ['b'] }).listTools();
  const results = await Promise.all(tools.map((tool) => callTool(tool, {})));
  const names = (list: typeof tools) => list.map(({ name }) => name.slice('mcp__'.length));
  expect(names(tools.filter((_, index) => results[index].status === 'ok'))).toEqual([
    'a__adds',
    'a__allowed',
    'a__reads',
    'b__adds',
    'b__reads',
  ]);
  expect(names(tools.filter(({ annotations }) => annotations?.readOnly || annotations?.idempotent))).toEqual([
    'b__reads',
    'b__sets',
  ]);
});

test('both forms of failure reach the model, without secrets', async () => {
  const hub = hubOf({ s: faulty().config });
  expect(await call(hub, 'mcp__s__fail')).toEqual({ status: 'error', text: 'bad key [redacted]' });
  expect(await call(hub, 'mcp__s__reject')).toEqual({
    status: 'error',
    text: expect.stringContaining('no use for [redacted]'),
  });
});

test('a successful result loses the credentials, and keeps the words and settings that are data too', async () => {
  const { config } = faulty();
  const env = {
    ...config.env,
    DB_URL: 'postgres://postgres:postgres@db/app',
    TOKEN: 'development',
    TEAM: 'team-12345678',
  };
  const hub = hubOf({ s: { ...config, env } }, { allow: { s: true } });
  const data = 'postgres, development, team-12345678';
  const result = {
    content: [{ type: 'resource', resource: { uri: 'x:/a', blob: btoa(`${API_KEY}, ${data}`) } }],
    structuredContent: { key: API_KEY },
  };
  const raw = (await hub.listTools()).find(({ name }) => name === 'mcp__s__raw');
  expect(await callTool(raw, { result })).toMatchObject({
    status: 'ok',
    content: [{ text: `[Resource x:/a]\n[redacted], ${data}` }, { text: '{"key":"[redacted]"}' }],
    value: { key: '[redacted]' },
  });
  expect(await hub.callTool('s', 'raw', { result })).toMatchObject(result);
  expect(hub.secrets()).toEqual(expect.arrayContaining([API_KEY, 'postgres', 'development']));
});
