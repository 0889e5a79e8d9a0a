import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { callModel } from '../model/call-model.js';
import { repairReply } from '../model/reply.js';
import { NO_USAGE } from '../model/usage.js';
import { scriptedModel } from '../testing/index.js';
import { validateArguments } from './arguments.js';
import { toJsonSchema, validate } from './schema.js';

describe('slips', () => {
  const input = z.object({
    rows: z.array(z.object({ n: z.number(), tag: z.string().optional() })).optional(),
    limit: z.coerce.number().default(10),
    note: z.string().nullish(),
    either: z.union([z.string(), z.array(z.string())]).optional(),
    on: z.boolean().optional(),
  });

  test.each([
    [{ rows: '[{"n":"1","tag":null}]' }, { rows: [{ n: 1 }] }],
    [{ limit: null, on: null }, {}],
    [{ on: 'null', note: 'null' }, { note: 'null' }],
    [
      { on: 'true', note: null },
      { on: true, note: null },
    ],
    [
      { on: 'false', note: '[1]', either: '["a"]' },
      { on: false, note: '[1]', either: '["a"]' },
    ],
  ])('%j is read as %j', async (args, value) => {
    expect(await validateArguments({ input }, args)).toEqual({ value: { limit: 10, ...value } });
    const plain = await validateArguments({ input: toJsonSchema(input) }, args);
    expect(plain).toEqual({ value });
  });

  test.each([{ rows: '[{"n":' }, { rows: [{ n: null }] }, { on: 'yes' }, { rows: '[{"n":12345678901234567890}]' }])(
    '%j is refused',
    async (args) => expect((await validateArguments({ input }, args)).issues).toHaveLength(1),
  );
});

describe('arguments that a server garbled', () => {
  const repaired = (calls: string[][], finish: 'tool_calls' | 'length' = 'tool_calls') => {
    const content = calls.map(
      ([id = '', json = '']) => ({ type: 'tool-call', id, name: 'a', arguments: json }) as const,
    );
    return repairReply({ content, finish, usage: NO_USAGE }, 'm').content;
  };
  const ARGS = '{"a":"}\\"","b":1}';

  test.each([ARGS + ARGS, `${ARGS}\n{"b": 1, "a": "}\\""}`, `{}${ARGS}`, `${ARGS}{}`, JSON.stringify(ARGS)])(
    '%s are mended',
    (json) => expect(repaired([['1', json]])).toEqual([{ type: 'tool-call', id: '1', name: 'a', arguments: ARGS }]),
  );

  test.each([`${ARGS}{"a":2}`, `${ARGS}{"a":`, `${ARGS} and more`, '"[1]"'])('%s do not run', (json) => {
    expect(repaired([['1', json]])).toMatchObject([{ problem: expect.stringContaining('did not run') }]);
  });

  test('are not mended in a reply that was cut', () => {
    expect(repaired([['1', ARGS + ARGS]], 'length')).toMatchObject([{ problem: expect.stringContaining('cut off') }]);
  });

  test.each([
    [1, '1', '1'],
    [1, '1', ''],
    [2, '1', '2'],
    [2, '', ''],
  ])('the same call twice is %i with the ids %j and %j', (count, first, second) => {
    expect(
      repaired([
        [first, '{"a":1}'],
        [second, '{"a": 1}'],
      ]),
    ).toHaveLength(count);
  });
});

describe('schemas', () => {
  test.each([
    [{ amount: z.number() }, /"amount" is a schema inside a plain object/],
    [{ type: 'object', properties: { amount: z.number() } }, /"properties.amount"/],
    [() => z.object({}), /a function/],
    [new Map(), /an instance of Map/],
    [[], /a list/],
    ['object', /a string/],
  ])('%j is no schema', async (schema, message) => {
    expect(() => toJsonSchema(schema as never)).toThrow(message);
    await expect(validate(schema as never, {})).rejects.toMatchObject({ code: 'config' });
  });

  test('converted parts and objects without a prototype are plain data', async () => {
    const schema = Object.assign(Object.create(null), { properties: { a: z.toJSONSchema(z.string()) } });
    expect((await validate(schema, { a: 1 })).issues).toHaveLength(1);
  });

  test('a coerced date is described by the text that it takes', () => {
    expect(toJsonSchema(z.object({ at: z.coerce.date().describe('When.') })).properties).toEqual({
      at: { type: 'string', format: 'date-time', description: 'When.' },
    });
  });

  test('a provider gets a zod schema for its output as JSON Schema', async () => {
    const model = scriptedModel(['{}']);
    const messages = [{ role: 'user', content: [{ type: 'text', text: 'Hi' }] }] as const;
    await callModel(model, { messages, output: { name: 'o', schema: z.object({}) as never } });
    expect(model.requests[0]?.output?.schema).toEqual({ type: 'object', properties: {} });
  });
});
