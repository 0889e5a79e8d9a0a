import {
  createAgent,
  defineTool,
  type Entry,
  memoryStore,
  readSession,
  type SessionStore,
  textOf,
} from '@x/agent-base';
import { scriptedModel, storeContract } from '@x/agent-base/testing';
import { expect, test } from 'vitest';
import {
  deleteSession,
  forkSession,
  type ImportedMessage,
  importMessages,
  listSessions,
  pendingApprovals,
  readTranscript,
} from '../src/index.js';
import { testIndex } from './every-index.js';
import { note } from './stores.js';

/** An agent that pays when told to, after an approval, and otherwise repeats what it last heard. */
function cashier(store: SessionStore) {
  const paid: string[] = [];
  const pay = defineTool({
    name: 'pay',
    description: 'Pay.',
    input: { type: 'object' },
    needsApproval: true,
    execute: (_, { session }) => `paid ${paid.push(session.id)}`,
  });
  const model = scriptedModel(({ messages }) => {
    const heard = textOf(messages.at(-1)?.content ?? []);
    return heard === 'pay' ? { calls: [{ name: 'pay', args: { z: 1, a: 2 } }] } : `heard ${heard}`;
  });
  return { agent: createAgent({ model, tools: [pay], store }), paid, model };
}

/** The kernel's contract, and this package's functions, on one kind of store. */
export function testStore(create: () => SessionStore): void {
  for (const { name, run } of storeContract(create)) test(name, run);
  testIndex(create);

  test('sessions are summarised in pages', async () => {
    const store = create();
    const { agent } = cashier(store);
    await agent.run('Hello\0\n there', { session: 'a' });
    await agent.run('pay', { session: 'b' });
    await agent.run('😀'.repeat(500), { session: 'c' });
    const first = await listSessions(store, { limit: 2 });
    expect(first).toMatchObject({
      sessions: [
        { id: 'a', status: 'completed', title: 'Hello there', approvals: [] },
        { id: 'b', status: 'paused', approvals: [{ tool: 'pay' }] },
      ],
      next: 'b',
    });
    const last = await listSessions(store, { limit: 1, after: first.next });
    expect(last.sessions.map(({ title }) => title)).toEqual([`${'😀'.repeat(99)}…`]);
    expect(last.next).toBeUndefined();
    await expect(listSessions(store, { limit: -1 })).rejects.toMatchObject({ code: 'invalid_input' });
  });

  test('a newer log is refused by name, and hides no other', async () => {
    const store = create();
    const { agent } = cashier(store);
    await store.append('a', [{ v: 3, kind: 'unheard of' } as unknown as Entry], { at: 0 });
    await agent.run('pay', { session: 'b' });
    const refusal = { code: 'newer_format', message: expect.stringMatching(/format 3.*Upgrade/) };
    await expect(agent.run('hi', { session: 'a' })).rejects.toMatchObject(refusal);
    await expect(forkSession(store, 'a')).rejects.toMatchObject(refusal);
    expect(await store.read('a')).toHaveLength(1);
    expect(await listSessions(store)).toMatchObject({ sessions: [{ id: 'b' }], newer: ['a'] });
  });

  test('approvals are pending until answered, and an answer given twice pays once', async () => {
    const store = create();
    const { agent, paid, model } = cashier(store);
    for (const session of ['a', 'b']) await agent.run('pay', { session });
    const [a, b] = await pendingApprovals(store);
    expect([a, b]).toMatchObject([{ session: 'a', tool: 'pay', args: { z: 1, a: 2 } }, { session: 'b' }]);
    const approve = () => agent.answer('a', a.id, 'allow-once').then(() => agent.run(undefined, { session: 'a' }));
    await Promise.all([approve(), approve()]);
    expect(paid).toEqual(['a']);
    expect(await pendingApprovals(store)).toEqual([b]);
    expect(model.requests.at(-1)?.messages[1].content).toMatchObject([{ arguments: '{"z":1,"a":2}' }]);
  });

  test('a session that is running is not deleted', async () => {
    const store = create();
    await store.append('s', [note(0)], { at: 0 });
    const lease = await store.acquire('s');
    await expect(deleteSession(store, 's')).rejects.toMatchObject({ code: 'session_busy' });
    await lease?.release();
    await deleteSession(store, 's');
    expect(await store.list()).toEqual([]);
  });

  test("child agents go with their parent, and a user's sessions of like names stay", async () => {
    const store = create();
    const logs = {
      a: undefined,
      'a/member.1': 'a',
      'a/member.1/helper.2': 'a/member.1',
      'a/own': undefined,
      'a/own/helper.1': 'a/own',
    };
    for (const [id, parent] of Object.entries(logs))
      await store.append(id, [{ v: 2, at: 1, type: 'start', parent }], { at: 0 });
    const lease = await store.acquire('a/member.1/helper.2');
    await expect(deleteSession(store, 'a')).rejects.toMatchObject({ code: 'session_busy' });
    expect(await store.list()).toEqual(Object.keys(logs));
    await lease?.release();
    await deleteSession(store, 'a');
    expect(await store.list()).toEqual(['a/own', 'a/own/helper.1']);
  });

  test('a driver keeps its lease when its session is deleted', async () => {
    const store = create();
    const lease = await store.acquire('s');
    await store.append('s', [note(0)], { at: 0, lease });
    await store.delete('s');
    expect(await store.acquire('s')).toBeUndefined();
    expect(await store.append('s', [note(1)], { at: 0, lease })).toBe(true);
    await lease?.release();
  });

  test('a fork at any entry is valid, and never pays for the original', async () => {
    const store = create();
    const { agent, paid } = cashier(store);
    await agent.run('pay', { session: 's' });
    await agent.answer('s', (await pendingApprovals(store))[0].id, 'allow-once');
    await agent.run(undefined, { session: 's' });
    const entries = await store.read('s');
    const statuses = new Set<string>();
    for (let before = entries.findIndex(({ type }) => type === 'reply') + 1; before <= entries.length; before++) {
      const session = await forkSession(store, 's', { before });
      expect((await store.read(session)).slice(0, before)).toEqual(entries.slice(0, before));
      expect(await agent.run(undefined, { session })).toMatchObject({ status: 'completed' });
      for (const entry of await store.read(session)) if (entry.type === 'tool-result') statuses.add(entry.status);
    }
    expect([...statuses]).toEqual(['denied', 'unknown', 'ok']);
    expect(paid).toEqual(['s']);
    expect(await store.read('s')).toEqual(entries);
  });

  test("a fork before a message's id takes that message back, also into another store", async () => {
    const [store, into] = [create(), memoryStore()];
    for (const input of ['one', 'two']) await cashier(store).agent.run(input, { session: 's' });
    const { messages } = await readSession(store, 's');
    await forkSession(store, 's', { before: messages[2].id, id: 'copy', into });
    await cashier(into).agent.run('three', { session: 'copy' });
    const said = (await readTranscript(into, 'copy')).map(({ content }) => textOf(content));
    expect(said).toEqual(['one', 'heard one', 'three', 'heard three']);
  });

  test('a fork takes back a message that was queued, too', async () => {
    const store = create();
    const { agent } = cashier(store);
    await agent.followUp('s', 'pay');
    await agent.run('one', { session: 's' });
    const { messages } = await readSession(store, 's');
    const session = await forkSession(store, 's', { before: messages[2].id });
    expect(await agent.run('two', { session })).toMatchObject({ status: 'completed' });
    const said = (await readTranscript(store, session)).map(({ content }) => textOf(content));
    expect(said).toEqual(['one', 'heard one', 'two', 'heard two']);
  });

  test('a fork overwrites nothing, and needs a place that exists', async () => {
    const store = create();
    await store.append('s', [note(0)], { at: 0 });
    await expect(forkSession(store, 's', { id: 's' })).rejects.toMatchObject({ code: 'session_exists' });
    await expect(forkSession(store, 'none')).rejects.toMatchObject({ code: 'unknown_session' });
    for (const before of [0, 2, 0.5]) {
      await expect(forkSession(store, 's', { before })).rejects.toMatchObject({ code: 'invalid_input' });
    }
  });

  test('a transcript holds what an edit hid, and can be imported again', async () => {
    const store = create();
    const { agent, paid } = cashier(store);
    await agent.run('pay', { session: 's' });
    await agent.run('no\0', { session: 's' });
    const edit = { reason: 'compaction', hide: 'all', summary: 'Summary.' } as const;
    await store.append('s', [{ v: 1, at: 1, type: 'edit', edit }], { at: (await store.read('s')).length });
    const transcript = await readTranscript(store, 's');
    expect(transcript.map(({ role }) => role)).toEqual(['user', 'assistant', 'tool', 'user', 'assistant']);
    expect(transcript[3]).toEqual({ role: 'user', content: [{ type: 'text', text: 'no\0' }] });
    await importMessages(store, 'copy', transcript);
    expect(await readTranscript(store, 'copy')).toEqual(transcript);
    expect(await agent.run('more', { session: 'copy' })).toMatchObject({ text: 'heard more' });
    expect(paid).toEqual([]);
  });

  test('an import that ends with the user is answered on resume', async () => {
    const store = create();
    await importMessages(store, 's', [{ role: 'user', content: 'Hi' }]);
    expect(await cashier(store).agent.run(undefined, { session: 's' })).toMatchObject({ text: 'heard Hi' });
  });

  test('an import takes a tool that said nothing', async () => {
    const store = create();
    await importMessages(store, 's', [
      { role: 'user', content: 'Hi' },
      { role: 'assistant', content: [{ type: 'tool-call', id: 'c', name: 'pay', arguments: '{}' }] },
      { role: 'tool', callId: 'c', name: 'pay', content: '' },
    ]);
    expect(await cashier(store).agent.run(undefined, { session: 's' })).toMatchObject({ text: 'heard (no output)' });
  });

  const hi = { role: 'user', content: 'Hi' };
  const call = { type: 'tool-call', id: 'c', name: 'pay', arguments: '{}' };
  test.each([
    [[], /first message/],
    [[{ role: 'system', content: 'Be kind.' }], /messages\[0\].*instructions/],
    [[hi, { role: 'assistant', content: [call] }], /call c has no result/],
    [[hi, { role: 'assistant', content: 'On it.', tool_calls: [{}] }], /messages\[1\]\.tool_calls.*content/],
    [[hi, { role: 'assistant', content: ' ' }], /message 1: it is empty/],
    [[{ role: 'user', content: [{ type: 'image', mediaType: 'image/png', data: 'http://a' }] }], /base64/],
  ])('a bad import stores nothing: %j', async (messages, reason) => {
    const store = create();
    await expect(importMessages(store, 's', messages as ImportedMessage[])).rejects.toThrow(reason);
    expect(await store.list()).toEqual([]);
  });
}
