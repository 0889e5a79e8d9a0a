import { describe, expect, test } from 'vitest';
import { assistant, CITY, call, IMAGE, PDF, result, TOOLS, user } from '../../../test/providers/messages.js';
import { chunk, read, sent } from '../../../test/providers/wires.js';

const output = { name: 'a place', schema: CITY };
const roles = (body: { messages: { role: string }[] }) => body.messages.map(({ role }) => role).join(' ');

describe('requests', () => {
  test('hold nothing that was not asked for', async () => {
    const { url, body } = await sent('openai-chat/gpt-4o', { tools: [] });
    expect(url).toBe('/v1/chat/completions');
    const messages = [{ role: 'user', content: 'Hi' }];
    expect(body).toEqual({ model: 'gpt-4o', stream: true, stream_options: { include_usage: true }, messages });
  });

  test('carry every setting', async () => {
    const settings = { maxOutputTokens: 9, temperature: 0, reasoning: 'low', toolChoice: { name: 'weather' } } as const;
    expect((await sent('openai-chat/o3', { ...settings, tools: TOOLS, output })).body).toMatchObject({
      max_completion_tokens: 9,
      temperature: 0,
      reasoning_effort: 'low',
      tools: [{ type: 'function', function: TOOLS[0] }],
      tool_choice: { type: 'function', function: { name: 'weather' } },
      response_format: { type: 'json_schema', json_schema: { name: 'a_place', strict: true } },
    });
  });

  test.each([
    ['gpt-5.4-mini', undefined],
    ['gpt-5.6-sol', 'none'],
    ['gpt-6-luna', 'none'],
  ])('with tools, give %s the effort %s', async (model, effort) => {
    expect((await sent(`openai-chat/${model}`, { tools: TOOLS })).body.reasoning_effort).toBe(effort);
  });

  test('put media from results in a user message after all of them', async () => {
    const messages = [user('See', PDF), assistant('other', call('a'), call('b')), result('a', IMAGE), result('b', '')];
    const { body } = await sent('compatible/m', { messages });
    expect(roles(body)).toBe('user assistant tool tool user');
    expect(body.messages[0].content[1].file).toEqual({
      filename: 'a.pdf',
      file_data: 'data:application/pdf;base64,cGRm',
    });
    expect(body.messages[3].content).toBe('(empty)');
    expect(body.messages[4].content[1].image_url.url).toBe(`data:image/png;base64,${IMAGE.data}`);
  });

  test("follow Mistral's rules", async () => {
    const exchange = (id: string) => [assistant('other', call(id)), result(id, 'sunny')];
    const thought = assistant('other', { type: 'reasoning', text: 'Hm' });
    const messages = [user('Hi'), ...exchange('a'), user('And?'), ...exchange('b'), thought, user('And?')];
    const { body } = await sent('mistral/m', { messages, maxOutputTokens: 9 });
    expect(roles(body)).toBe('user assistant tool assistant user assistant tool assistant user');
    expect(Object.keys(body)).toEqual(['model', 'stream', 'max_tokens', 'messages']);
  });

  test("follow DeepSeek's rules", async () => {
    const messages = [user('Hi'), assistant('other', call('a')), result('a', 'sunny')];
    const { body } = await sent('deepseek/m', { messages, tools: TOOLS, toolChoice: 'required', output });
    expect(body).toMatchObject({ thinking: { type: 'disabled' }, response_format: { type: 'json_object' } });
    expect(body.messages[0].content).toContain(JSON.stringify(CITY));
    expect(body.messages[2].reasoning_content).toBe('');
  });

  test('mark the cache for Claude through OpenRouter, and for no other model', async () => {
    const markers = async (model: string) => (await sent(model, { instructions: 'Be brief.' })).raw.match(/ephemeral/g);
    expect(await markers('openrouter/anthropic/claude-sonnet-5.5')).toHaveLength(2);
    expect(await markers('openrouter/openai/gpt-6')).toBeNull();
  });

  test.each([
    { content: 'Yes', reasoning: 'Hm' },
    { content: 'Yes', reasoning_content: 'Hm' },
    {
      content: [
        { type: 'thinking', thinking: [{ type: 'text', text: 'Hm' }] },
        { type: 'text', text: 'Yes' },
      ],
    },
    {
      content: null,
      tool_calls: [{ id: 'a', type: 'function', function: { name: 'f', arguments: '{}' }, extra_content: { s: 1 } }],
    },
  ])('send %j back as it came', async (delta) => {
    const { content } = await read('compatible/m', [chunk(delta, 'stop')]);
    const { body } = await sent('compatible/m', { messages: [user('Hi'), assistant('compatible/m', ...content)] });
    expect(body.messages[1]).toEqual({ role: 'assistant', ...delta });
  });
});

describe('replies', () => {
  type Piece = [index: number | undefined, id: string, name: string, json: unknown];
  const none = undefined;

  test.each<[string, Piece[], string[]]>([
    [
      'interleaved',
      [
        [0, 'a', 'f', '{'],
        [1, 'b', 'g', '{'],
        [0, '', '', '}'],
        [1, '', '', '}'],
      ],
      ['a f {}', 'b g {}'],
    ],
    [
      'all at index 0',
      [
        [0, 'a', 'f', '{}'],
        [0, 'b', 'f', '{}'],
      ],
      ['a f {}', 'b f {}'],
    ],
    [
      'without an index',
      [
        [none, 'a', 'f', '{'],
        [none, '', '', '}'],
        [none, 'b', 'f', '{}'],
      ],
      ['a f {}', 'b f {}'],
    ],
    [
      'with one id',
      [
        [0, 'a', 'f', '{}'],
        [1, 'a', 'f', '{}'],
      ],
      ['a f {}', 'a f {}'],
    ],
    [
      'with neither',
      [
        [none, '', 'f', '{}'],
        [none, '', 'f', '{}'],
        [none, '', 'g', ''],
      ],
      [' f {}', ' f {}', ' g '],
    ],
    [
      'repeating id and name',
      [
        [0, 'a', 'f', '{"x":'],
        [0, 'a', 'f', '{}}'],
        [0, 'a', 'f', ''],
      ],
      ['a f {"x":{}}'],
    ],
    [
      'with an id for each piece',
      [
        [0, 'a', 'f', '{'],
        [0, 'b', '', '}'],
      ],
      ['a f {}'],
    ],
    ['with parsed arguments', [[0, 'a', 'f', { x: 1 }]], ['a f {"x":1}']],
  ])('join calls %s', async (_, pieces, expected) => {
    const events = pieces.map(([index, id, name, json]) =>
      chunk({ tool_calls: [{ index, id, function: { name, arguments: json } }] }),
    );
    const { content } = await read('compatible/m', [...events, chunk({}, 'tool_calls')]);
    expect(content.map((part) => part.type === 'tool-call' && `${part.id} ${part.name} ${part.arguments}`)).toEqual(
      expected,
    );
  });

  test('stay cut when a later chunk says stop', async () => {
    expect(await read('compatible/m', [chunk({ content: 'a' }, 'length'), chunk({}, 'stop')])).toMatchObject({
      finish: 'length',
    });
  });

  test.each([
    ['[DONE] without a reason', [chunk({ content: 'a' }), '[DONE]']],
    ['the reason "error"', [chunk({ content: 'a' }, 'error')]],
    ['an error after the reason', [chunk({ content: 'a' }, 'stop'), { error: { code: 502 } }]],
    ['an event of another shape', ['null']],
  ])('fail on %s', async (_, events) => {
    await expect(read('compatible/m', events)).rejects.toMatchObject({ name: 'AgentError', retryable: true });
  });
});

test('takes a finish reason that names the window for an overflow', async () => {
  const reply = read('compatible/m', [chunk({}, 'model_context_window_exceeded')]);
  await expect(reply).rejects.toMatchObject({ code: 'context_overflow' });
});
