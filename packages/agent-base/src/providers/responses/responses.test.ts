import { expect, test } from 'vitest';
import { assistant, CITY, call, IMAGE, PDF, result, TOOLS, user } from '../../../test/providers/messages.js';
import { item, read, responseEnd, sent, WIRES } from '../../../test/providers/wires.js';

const { model } = WIRES.responses;
const REASONING = { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: 'secret' };
const CALL = { type: 'function_call', id: 'fc_1', call_id: 'a', name: 'weather', arguments: '{}', status: 'completed' };
const MESSAGE = {
  type: 'message',
  id: 'msg_1',
  role: 'assistant',
  status: 'completed',
  phase: 'commentary',
  content: [{ type: 'output_text', text: 'Looking.', annotations: [] }],
};

async function replayed(...items: object[]) {
  const { content } = await read(model, [...items.map((value, index) => item(index, value)), responseEnd('stop')]);
  return (await sent(model, { messages: [user('Hi'), assistant(model, ...content)] })).body.input.slice(1);
}

test('carries every setting, and stores nothing', async () => {
  const settings = { maxOutputTokens: 1, reasoning: 'high', toolChoice: { name: 'weather' } } as const;
  const { url, body } = await sent(model, {
    ...settings,
    instructions: 'Be brief.',
    tools: TOOLS,
    output: { name: 'o', schema: CITY },
  });
  expect(url).toBe('/v1/responses');
  expect(body).toEqual({
    model: 'gpt-6-luna',
    stream: true,
    store: false,
    instructions: 'Be brief.',
    input: [{ role: 'user', content: 'Hi' }],
    max_output_tokens: 16,
    reasoning: { effort: 'high', summary: 'auto' },
    include: ['reasoning.encrypted_content'],
    tools: [{ type: 'function', ...TOOLS[0], strict: false }],
    tool_choice: { type: 'function', name: 'weather' },
    text: {
      format: { type: 'json_schema', name: 'o', strict: true, schema: { ...CITY, additionalProperties: false } },
    },
  });
});

test('says nothing of reasoning to a model without it', async () => {
  expect((await sent('openai/gpt-4.1', { reasoning: 'none' })).raw).not.toContain('reasoning');
});

test('replays items in order, hosted ones too', async () => {
  const items = [REASONING, { type: 'web_search_call', id: 'ws_1', status: 'completed' }, MESSAGE, CALL];
  expect(await replayed(...items)).toEqual(items);
});

test('drops reasoning that nothing follows', async () => {
  expect(await replayed(REASONING, { ...MESSAGE, content: [] })).toEqual([]);
  expect(await replayed(REASONING, MESSAGE, REASONING)).toEqual([REASONING, MESSAGE]);
});

test('leaves out item ids when their reasoning cannot be sent', async () => {
  expect(await replayed({ ...REASONING, encrypted_content: null }, MESSAGE, CALL)).toEqual([
    { type: 'message', role: 'assistant', phase: 'commentary', content: 'Looking.' },
    { ...CALL, id: undefined },
  ]);
});

test('sends media inside a result', async () => {
  const { body } = await sent(model, {
    messages: [user('Hi'), assistant('other', call('a')), result('a', IMAGE, PDF)],
  });
  expect(body.input[2]).toMatchObject({ call_id: 'a', output: [{ type: 'input_image' }, { type: 'input_file' }] });
});

test('never passes an incomplete call as whole', async () => {
  const reply = await read(model, [item(0, { ...CALL, status: 'incomplete' }), responseEnd('stop')]);
  expect(reply).toMatchObject({ finish: 'length', content: [{ arguments: '' }] });
});

test.each([
  ['an item that never ended', [{ type: 'response.output_item.added', item: CALL }, responseEnd('stop')]],
  ['a failed response', [{ type: 'response.failed', response: { error: { code: 'server_error', message: 'No' } } }]],
  ['a failure without a reason', [{ type: 'response.failed', response: {} }]],
])('fails on %s', async (_, events) => {
  await expect(read(model, events)).rejects.toMatchObject({ retryable: true });
});
