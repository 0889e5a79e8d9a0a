import { appendFileSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { callTool, createAgent, memoryStore, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, test } from 'vitest';
import { scratch } from '../test/scratch.js';
import { fsTools } from './index.js';

const read = ['read_file', { path: 'd/a' }];
const write = ['write_file', { path: 'd/a', content: 'one\ntwo\n' }];
const append = ['append_file', { path: 'd/a', content: 'more\n' }];
const changes = [
  write,
  ['edit_file', { path: 'd/a', old_text: 'one', new_text: '1' }],
  ['move_file', { from: 'd/a', to: 'b' }],
  ['move_file', { from: 'd', to: 'e' }],
  ['delete_file', { path: 'd/a' }],
  ['delete_file', { path: 'd', recursive: true }],
];

/** A session in which every step has a new agent and new tools, as in a new process. */
function setUp(needsApproval = true) {
  const { root, at } = scratch({ 'd/a': 'one\n' });
  const store = memoryStore();
  const agentWith = (model) => createAgent({ model, store, tools: fsTools({ root, needsApproval }) });
  const session = 's';
  const outcome = async (script, start) => {
    const model = scriptedModel([...script, 'Done.']);
    const result = await start(agentWith(model));
    const results = model.requests.at(-1)?.messages.filter(({ role }) => role === 'tool');
    return result.status === 'completed' ? textOf(results.at(-1).content) : result.approvals[0];
  };
  return {
    at,
    save: () => appendFileSync(at('d/a'), 'saved\n'),
    text: () => readFileSync(at('d/a'), 'utf8'),
    /** Gives the last result, or the approval that the call waits for. */
    call: (...calls) =>
      outcome([{ calls: calls.map(([name, args]) => ({ name, args })) }], (agent) => agent.run('Go.', { session })),
    allow: ({ id }, decision = 'allow-once') =>
      outcome([], async (agent) => {
        await agent.answer(session, id, decision);
        return agent.run(undefined, { session });
      }),
  };
}

test.each(changes)('%s %j fails if the file changes while its approval waits', async (...change) => {
  const { call, allow, save, text } = setUp();
  const approval = await call(change);
  save();
  expect(await allow(approval)).toContain('has changed after this call was put up for approval');
  expect(text()).toBe('one\nsaved\n');
  await call(read);
  expect(await allow(await call(change))).toContain('"success":true');
});

test.each(changes)('%s %j fails, unasked, if the file has changed since it was read', async (...change) => {
  const { call, save } = setUp();
  await call(read);
  save();
  expect(await call(change)).toContain('"d/a" has changed since you last read it');
});

test('an answer may change the path, and one that changes the content is still checked', async () => {
  const { call, allow, save } = setUp();
  const withArgs = (args) => ({ decision: 'allow-once', args });
  expect(await allow(await call(write), withArgs({ path: 'b', content: '' }))).toContain('"created"');
  const approval = await call(write);
  save();
  expect(await allow(approval, withArgs({ path: 'd/a', content: '' }))).toContain('has changed');
});

test('a retry under allow-always still needs a new read', async () => {
  const { call, allow, save } = setUp();
  const approval = await call(write);
  save();
  await allow(approval, 'allow-always');
  expect(await call(write)).toContain('since you last read it');
});

test('a file that appears, or a link that turns, while the approval waits is left alone', async () => {
  const { call, allow, at } = setUp();
  const creation = await call(['write_file', { path: 'new', content: '' }]);
  writeFileSync(at('new'), 'one\n');
  expect(await allow(creation)).toContain('has changed');
  symlinkSync('d/a', at('link'));
  const addition = await call(['append_file', { path: 'link', content: '!' }]);
  rmSync(at('link'));
  symlinkSync('new', at('link'));
  expect(await allow(addition)).toContain('has changed');
  expect(readFileSync(at('new'), 'utf8')).toBe('one\n');
});

test("the agent's own changes, and a save that changes nothing, need no new read", async () => {
  const { call, at } = setUp(false);
  await call(read);
  writeFileSync(at('d/a'), 'one\n');
  const there = ['move_file', { from: 'd', to: 'e' }];
  const back = ['move_file', { from: 'e', to: 'd' }];
  expect(await call(write, append, changes[1], there, back, write)).toContain('"success":true');
});

test('an append goes through after a save, but does not stand for a read', async () => {
  const { call, save, text } = setUp(false);
  await call(read);
  save();
  expect(await call(append, write)).toContain('since you last read it');
  expect(text()).toBe('one\nsaved\nmore\n');
});

test.each([
  ['edit_file', { path: 'd/a', old_text: 'two', new_text: '2' }, 'is not in'],
  ['write_file', { path: '.env', content: '' }, 'off limits'],
  ['write_file', { path: 'd/a/b', content: '' }, 'is a file'],
  ['move_file', { from: 'd/a', to: 'd' }, 'exists'],
  ['delete_file', { path: 'd' }, 'not empty'],
  ['make_directory', { path: 'd/a' }, 'is a file'],
])('nobody is asked about %s %j', async (name, args, cause) => {
  expect(await setUp().call([name, args])).toContain(cause);
});

test("a model's slips are not recorded as throws, which a guard would count", async () => {
  const { root } = scratch({ a: 'one' });
  const calls = [
    { name: 'read_file', args: { path: 'a', start_line: 9 } },
    { name: 'search_files', args: { pattern: '(' } },
    { name: 'edit_file', args: { path: 'a', old_text: 'two', new_text: '2' } },
  ];
  const results = [];
  const record = { name: 'record', wrapTool: (_, next) => next().then((result) => results.push(result) && result) };
  await createAgent({ model: scriptedModel([{ calls }, 'Done.']), tools: fsTools({ root }), use: [record] }).run('Go.');
  expect(results.map(({ status, threw }) => [status, threw ?? false])).toEqual(Array(3).fill(['error', false]));
});

test.each(changes)('%s %j through callTool and `answers` runs only on the file that was shown', async (name, args) => {
  const { root, at } = scratch({ 'd/a': 'one\n' });
  const call = (answers) =>
    callTool(
      fsTools({ root }).find((tool) => tool.name === name),
      args,
      { answers },
    );
  const ask = async () => ({ [(await call()).pending[0].key]: 'allow-once' });
  const stale = await ask();
  appendFileSync(at('d/a'), 'saved meanwhile\n');
  expect(textOf((await call(stale)).content)).toContain('has changed');
  expect(readFileSync(at('d/a'), 'utf8')).toBe('one\nsaved meanwhile\n');
  expect((await call(await ask())).status).toBe('ok');
});
