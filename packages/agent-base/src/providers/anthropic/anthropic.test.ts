import { expect, test } from 'vitest';
import { assistant, CITY, call, IMAGE, PDF, result, TOOLS, user } from '../../../test/providers/messages.js';
import { block, messageEnd, read, sent, WIRES } from '../../../test/providers/wires.js';
import type { Message } from '../../model/message.js';

const { model } = WIRES.anthropic;
const HAIKU = 'anthropic/claude-haiku-4-5-20251001';

test('marks the cache twice, and each request extends the last', async () => {
  const messages: Message[] = [user('Hi')];
  let before = '';
  for (let turn = 0; turn < 10; turn++) {
    messages.push(assistant(model, call(`c${turn}`)), result(`c${turn}`, 'sunny'));
    const { raw, body, headers } = await sent(model, { instructions: 'Be brief.', tools: TOOLS, messages });
    expect(headers['anthropic-version']).toBe('2023-06-01');
    expect(raw.match(/cache_control/g)).toHaveLength(2);
    expect([body.cache_control, body.system[0].cache_control]).toEqual([{ type: 'ephemeral' }, { type: 'ephemeral' }]);
    expect(raw.startsWith(before)).toBe(true);
    before = raw.slice(0, -']}'.length);
  }
});

test('lets a raw option change or remove both markers', async () => {
  const rawWith = async (cache_control?: { type: string; ttl: string }) =>
    (await sent(model, { instructions: 'Be brief.', providerOptions: { cache_control } })).raw;
  expect((await rawWith({ type: 'ephemeral', ttl: '1h' })).match(/"1h"/g)).toHaveLength(2);
  expect(await rawWith(undefined)).not.toContain('cache_control');
});

test('asks for thinking as each model takes it', async () => {
  expect((await sent(model, { reasoning: 'low' })).body).toMatchObject({
    thinking: { type: 'adaptive' },
    output_config: { effort: 'low' },
  });
  const thinkingWithin = async (maxOutputTokens: number) =>
    (await sent(HAIKU, { reasoning: 'high', maxOutputTokens })).body.thinking;
  expect(await thinkingWithin(4000)).toEqual({ type: 'enabled', budget_tokens: 2000 });
  expect(await thinkingWithin(1000)).toBeUndefined();
});

test('turns thinking off, or down on a model that always thinks', async () => {
  expect((await sent(HAIKU, { reasoning: 'none' })).body.thinking).toEqual({ type: 'disabled' });
  const { body } = await sent(model, { reasoning: 'none' });
  expect([body.thinking.type, body.output_config]).toEqual(['adaptive', { effort: 'low' }]);
});

test.each([
  [HAIKU, 'any'],
  ['anthropic/claude-opus-4-20250514', 'any'],
  ['anthropic/claude-fable-5', 'any'],
  ['anthropic/claude-fable-5-1', 'auto'],
  [model, 'auto'],
])('a required call on %s is sent as %s', async (name, type) => {
  expect((await sent(name, { tools: TOOLS, toolChoice: 'required' })).body.tool_choice).toEqual({ type });
});

test('sends a schema as a format, or as instructions if it is outside the subset', async () => {
  const bodyFor = async (schema: Record<string, unknown>) =>
    (await sent(model, { output: { name: 'o', schema } })).body;
  expect((await bodyFor(CITY)).output_config.format.schema).toEqual({ ...CITY, additionalProperties: false });
  const map = await bodyFor({ type: 'object', additionalProperties: { type: 'number' } });
  expect(map.output_config).toBeUndefined();
  expect(map.system[0].text).toContain('"additionalProperties":{"type":"number"}');
});

test('leads with all results, and keeps media out of a failed one', async () => {
  const failed = { ...result('a', 'broke', IMAGE), isError: true };
  const { body } = await sent(model, {
    messages: [user('Hi'), assistant('other', ' ', call('a'), call('b')), failed, result('b', PDF)],
  });
  expect(body.messages[1].content).toMatchObject([{ id: 'a', input: { city: 'Oslo' } }, { id: 'b' }]);
  expect(body.messages[2].content).toMatchObject([
    { tool_use_id: 'a', is_error: true, content: 'broke' },
    { tool_use_id: 'b', content: [{ type: 'document' }] },
    { type: 'text' },
    { type: 'image' },
  ]);
  expect(body).toMatchObject({ tools: [{ name: 'unavailable' }], tool_choice: { type: 'none' } });
});

test('replays signed, redacted and hosted blocks of a paused turn, but no unsigned thinking', async () => {
  const kept = [
    { type: 'thinking', thinking: '', signature: 's' },
    { type: 'redacted_thinking', data: 'd' },
  ];
  const search = { type: 'server_tool_use', id: 's', name: 'web_search', input: {} };
  const { content, finish } = await read(model, [
    ...[...kept, { type: 'thinking', thinking: 'unsigned' }].flatMap((value, index) => block(index, value)),
    ...block(3, search, { type: 'input_json_delta', partial_json: '{"q":1}' }),
    ...messageEnd('pause_turn'),
  ]);
  expect(finish).toBe('pause');
  const { body } = await sent(model, { messages: [user('Hi'), assistant(model, ...content)] });
  expect(body.messages[1].content).toEqual([...kept, { ...search, input: { q: 1 } }]);
});

test('leaves out a reply that is only thinking', async () => {
  const thought = assistant(model, { type: 'reasoning', text: 'Hm', replay: { type: 'thinking', signature: 's' } });
  const { body } = await sent(model, { messages: [user('Hi'), thought, user('Well?')] });
  expect(body.messages).toMatchObject([{ role: 'user' }, { role: 'user' }]);
});

test('reports a call cut before its arguments without any', async () => {
  const reply = await read(model, WIRES.anthropic.call('', 'length'));
  expect(reply).toMatchObject({ finish: 'length', content: [{}, { arguments: '' }] });
});

test('counts the cache as input, with later counts over earlier ones', async () => {
  const early = { input_tokens: 1, cache_read_input_tokens: 20, cache_creation_input_tokens: 300, output_tokens: 1 };
  const late = { input_tokens: 2, cache_read_input_tokens: null, output_tokens: 7 };
  const { usage } = await read(model, [
    { type: 'message_start', message: { usage: early } },
    { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: late },
  ]);
  expect(usage).toEqual({ input: 322, output: 7, cachedInput: 20, cacheWrite: 300 });
});
