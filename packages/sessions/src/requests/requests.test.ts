import { readFileSync } from 'node:fs';
import { createAgent, defineTool, memoryStore } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { deleteOwner } from '../delete.js';
import { listSessions } from '../list.js';
import { explainRequest, readSharedTools, rebuildRequest, stepRequests } from './index.js';

const tool = (name, description = `Finds ${name}.`) =>
  defineTool({ name, description, input: z.object({}), execute: () => 'ok' });
const many = Array.from({ length: 200 }, (_, index) => tool(`tool${index}`));
const model = () => scriptedModel(() => 'Hi.');

async function logOf(options, turns = 1, store = memoryStore()) {
  const agent = createAgent({ model: model(), store, ...options });
  for (let turn = 0; turn < turns; turn++) await agent.run(`Turn ${turn}`, { session: 's' });
  const entries = await store.read('s');
  return { entries, json: JSON.stringify(entries), last: explainRequest(entries, stepRequests(entries).at(-1)) };
}

test('what does not change is written once', async () => {
  const add = { wrapRequest: ({ request }, next) => next({ request: { ...request, instructions: 'ADDED' } }) };
  const instructions = ({ session }) => `At ${session.length}`;
  const options = {
    instructions,
    tools: [tool('a', 'DEFINED')],
    settings: { providerOptions: { x: 'SET' } },
    use: [add],
  };
  const { json, last } = await logOf(options, 3);
  expect(json.match(/ADDED|DEFINED|SET/g)).toEqual(['DEFINED', 'SET', 'ADDED']);
  expect(last.request).toMatchObject({ instructions: 'ADDED', changedByMiddleware: ['instructions'], unknown: [] });
  expect(last).toMatchObject({ changes: [], cacheBreak: undefined, keptMessages: 3 });
});

test('no key, header or secret URL is stored', async () => {
  const server = { url: 'https://mcp.example/s/SECRET', authorization_token: 'SECRET', headers: { 'X-Id': 'SECRET' } };
  const providerOptions = {
    mcp_servers: [server],
    apiKey: 'SECRET',
    at: 'https://u:SECRET@example',
    top_k: 3,
    store: undefined,
  };
  const { json, last } = await logOf({ settings: { providerOptions } });
  expect(json).not.toContain('SECRET');
  expect(last.request.settings.providerOptions).toMatchObject({ top_k: 3, store: undefined, apiKey: '[redacted]' });
  expect(last.request.unknown).toEqual([{ part: 'settings', detail: expect.stringContaining('never stored') }]);
});

test.each([
  ['as it is', (message) => message],
  ['rewritten', (message) => ({ ...message, content: [...message.content, { type: 'text', text: '!' }] })],
])('an ephemeral message that is sent %s has its place, and is not stored', async (_, change) => {
  const use = [
    { onStart: ({ show }) => show('Psst') },
    { wrapRequest: ({ request }, next) => next({ request: { ...request, messages: request.messages.map(change) } }) },
  ];
  const { json, last } = await logOf({ use });
  expect(json).not.toContain('Psst');
  expect(last.request.messages).toMatchObject([{ role: 'user' }, { unknown: true }]);
  expect(last.request.unknown).toMatchObject([{ part: 'messages' }]);
});

test('a change of a schema, of the instructions or of a setting is named', async () => {
  let turn = 0;
  const [before, after] = [tool('a'), tool('a', 'New.')];
  const set = { wrapStep: (_, next) => next({ settings: { temperature: turn++ } }) };
  const { last } = await logOf(
    { tools: () => [turn ? after : before], instructions: () => `Day ${turn}`, use: [set] },
    2,
  );
  expect(last.changes.map(({ detail }) => detail)).toEqual([
    'The tools changed: redefined a.',
    'The instructions changed at character 4: "Day 0" became "Day 1".',
    'The settings changed: temperature 0 became 1.',
  ]);
  expect(last.cacheBreak.part).toBe('tools');
});

test('sessions share one copy of many tools, which goes with their only owner', async () => {
  const store = memoryStore();
  const agent = createAgent({ model: model(), store, tools: many });
  const run = (session, owner) => agent.run('Hi', { session, owner });
  for (const session of ['a1', 'a2', 'a3']) await run(session, 'ann');
  const entries = await store.read('a3');
  const [position] = stepRequests(entries);
  expect(JSON.stringify(entries)).not.toContain('Finds');
  expect(rebuildRequest(entries, position, await readSharedTools(store, entries)).tools[7].description).toBe(
    'Finds tool7.',
  );
  expect(rebuildRequest(entries, position).unknown).toEqual([
    { part: 'tools', detail: expect.stringContaining('not found') },
  ]);
  expect((await listSessions(store)).sessions).toHaveLength(3);

  await run('b', 'bob');
  await deleteOwner(store, 'ann');
  expect(await store.list()).toEqual(['b', (await store.read('b')).find(({ shared }) => shared).shared]);
});

test("a child's requests are its own steps, with what the parent's middleware changed", async () => {
  const store = memoryStore();
  const child = createAgent({ model: model(), store });
  const execute = async (_, scope) => (await child.run('Hi', { session: 'c', parent: scope.child('c') })).text;
  const cool = { wrapRequest: ({ request }, next) => next({ request: { ...request, temperature: 0 } }) };
  const options = {
    model: scriptedModel([{ calls: [{ name: 'a' }] }, 'Done.']),
    tools: [{ ...tool('a'), execute }],
    use: [cool],
  };
  const { entries } = await logOf(options, 1, store);
  const own = await store.read('c');
  expect(stepRequests(entries)).toHaveLength(2);
  expect(stepRequests(own).map((at) => rebuildRequest(own, at).settings)).toEqual([{ temperature: 0 }]);
});

test('a log of format 1 says what is not known, and its later steps are exact', async () => {
  const lines = readFileSync(new URL('../../test/fixtures/format-1.ndjson', import.meta.url), 'utf8')
    .trim()
    .split('\n');
  const old = lines.map((line) => JSON.parse(line).entry);
  const request = rebuildRequest(old, stepRequests(old)[0]);
  expect(request.unknown.map(({ part }) => part)).toEqual(['tools', 'settings', 'middleware']);
  expect(request.messages).toMatchObject([{ role: 'user' }]);
  expect(rebuildRequest(old, 0)).toBeUndefined();

  const store = memoryStore();
  await store.append('s', old, { at: 0 });
  expect((await logOf({ tools: [tool('a')] }, 1, store)).last.request.unknown).toEqual([]);
});
