import { describe, expect, test } from 'vitest';
import { call, setUp, tool } from '../../test/kit.js';
import { createAgent, memoryStore } from '../index.js';
import { historyProblem, recordModel, replayModel, scriptedModel, storeContract } from './index.js';

describe('the memory store', () => {
  test.each(storeContract(memoryStore))('$name', ({ run }) => expect(run()).resolves.toBeUndefined());
});

test('the contract catches a store that ignores leases', async () => {
  const careless = (store = memoryStore()) => ({
    ...store,
    append: (id, entries, { at }) => store.append(id, entries, { at }),
  });
  const outcomes = await Promise.allSettled(storeContract(careless).map(({ run }) => run()));
  expect(outcomes.filter(({ status }) => status === 'rejected')).toHaveLength(1);
});

const user = (text) => ({ role: 'user', content: [{ type: 'text', text }] });
const asks = { role: 'assistant', content: [{ type: 'tool-call', id: 'c', name: 'a', arguments: '{}' }] };
const result = { role: 'tool', callId: 'c', name: 'a', content: [{ type: 'text', text: 'ok' }] };

test.each([
  [[], 'first message'],
  [[user(' ')], 'empty'],
  [[user('\ud83d')], 'surrogate'],
  [[user('a'), asks, user('b')], 'no result'],
  [[user('a'), result], 'no call'],
  [[user('a'), asks, result, asks, result], 'twice'],
])('the scripted model rejects a bad history (%#)', async (messages, problem) => {
  expect(historyProblem(messages)).toContain(problem);
  await expect(scriptedModel(['Hi']).generate({ messages })).rejects.toMatchObject({ code: 'bad_request' });
});

test('a recording replays, and a changed request fails with a diff', async () => {
  const model = recordModel(scriptedModel([call('a'), 'Done']));
  await setUp([], { model, tools: [tool('a')] }).run('Go');
  const replay = (tools) =>
    setUp([], { model: replayModel(JSON.parse(JSON.stringify(model.recording))), tools }).run('Go');
  expect((await replay([tool('a')])).text).toBe('Done');
  await expect(replay([tool('a', { execute: () => 'changed' })])).rejects.toThrow(
    'request.messages.2.content.0.text differs.\n- "a done"\n+ "changed"',
  );
});

test('a replay tolerates the parts that are named as varying, and no others', async () => {
  const run = (model, now, city = 'Oslo') => {
    const execute = () => ({ city, rows: [{ id: now }] });
    const tools = [{ name: 'weather', description: 'Weather.', input: { type: 'object' }, execute }];
    return createAgent({ model, tools, instructions: `It is 10:${now}.`, settings: { temperature: now / 100 } }).run(
      'Hi',
    );
  };
  const live = recordModel(scriptedModel([{ calls: [{ name: 'weather' }] }, 'Rain.']));
  await run(live, 15);
  const replay = (...varying) => replayModel(live.recording, { varying });
  const all = [/\d\d:\d\d/, 'id', 'temperature'];
  expect((await run(replay(...all), 45)).text).toBe('Rain.');
  for (const left of all) {
    const rest = all.filter((one) => one !== left);
    await expect(run(replay(...rest), 45)).rejects.toMatchObject({ code: 'replay_mismatch' });
  }
  await expect(run(replay(...all, 'text'), 45, 'Lima')).rejects.toMatchObject({ code: 'replay_mismatch' });
  expect(() => replayModel(live.recording, { varying: /\d/ })).toThrow('must be a list');
});
