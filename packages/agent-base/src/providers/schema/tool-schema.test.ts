import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { NO_USAGE } from '../../model/usage.js';
import { toJsonSchema, validate } from '../../tools/schema.js';
import { plainPattern } from './plain-pattern.js';
import { looseTool, refusedTools } from './refused-tools.js';
import { restoreKeys } from './tool-keys.js';
import { toolSchema } from './tool-schema.js';

const string = { type: 'string' };
const number = { type: 'number' };
const object = (properties: object, more = {}) => ({ type: 'object', properties, ...more });
const pair = { type: 'array', prefixItems: [string, number], items: { anyOf: [string, number] }, maxItems: 2 };

// A property, the form that it is sent in, a value that fits and one that does not.
test.each<[string, unknown, unknown, unknown, unknown]>([
  ['an old tuple', { type: 'array', items: [string, number], additionalItems: false }, pair, ['a', 1], ['a', 1, 1]],
  ['a closed tuple', { type: 'array', prefixItems: [string, number], items: false }, pair, ['a', 1], ['a', 1, 1]],
  ['any items', { type: 'array', items: true }, { type: 'array', items: {} }, [1], 1],
  ['a draft 4 bound', { minimum: 1, exclusiveMinimum: true }, { minimum: 1, exclusiveMinimum: 1 }, 2, 1],
  ['draft 3', { type: 'any', divisibleBy: 2, required: false }, { multipleOf: 2 }, 4, 3],
  ['OpenAPI', { ...string, nullable: true, 'x-order': 1 }, { type: ['string', 'null'] }, null, 1],
  [
    'a nullable allOf',
    { allOf: [string], nullable: true },
    { anyOf: [{ allOf: [string] }, { type: 'null' }] },
    null,
    1,
  ],
  ['a nullable enum', { enum: ['a'], nullable: true }, { enum: ['a', null] }, null, 'b'],
  ['keywords set to null', { ...string, maxLength: null, enum: null }, string, 'a', 1],
  ['a type of Python', { type: 'int', description: null }, { type: 'integer' }, 1, 'a'],
  ['a plain pattern', { pattern: '^[a-z]+$' }, { pattern: '^[a-z]+$' }, 'a', '1'],
  ['lookaround', { pattern: '^(?!x).+$' }, { description: '{"pattern":"^(?!x).+$"}' }, 'a', 'x'],
  ['loose escapes', { pattern: '^[\\w-.]+\\:{$' }, { pattern: '^[A-Za-z0-9_\\x2d.]+\\x3a\\{$' }, 'a-.:{', '/:{'],
  ['a large count', { maxLength: 5000 }, { description: '{"maxLength":5000}' }, 'a', 'a'.repeat(5001)],
  ['a negation', { not: string }, { description: '{"not":{"type":"string"}}' }, 1, 'a'],
  ['oneOf', { oneOf: [string, false] }, { anyOf: [string] }, 'a', 1],
  ['a stray required name', { required: ['b'] }, { required: ['b'], properties: { b: {} } }, { b: 1 }, {}],
])('%s is sent in a portable form, and the original validates', async (_, a, sent, good, bad) => {
  expect(toolSchema(object({ a }))).toEqual(object({ a: sent }));
  expect(await validate(object({ a }), { a: good })).toEqual({ value: { a: good } });
  expect((await validate(object({ a }), { a: bad })).issues).toBeDefined();
});

test.each([
  ['^\\d{2,}\\/\\w+\\.[\\d\\.\\-]$', '^[0-9]{2,}/[A-Za-z0-9_]+\\.[0-9\\x2e\\x2d]$'],
  ['^(?:a|[^\\n])$', '^(?:a|[^\\n])$'],
  ...['\\d+', '^\\S+$', '^[\\s]$', '^a$|^b$', '^a{1,5000}$', '^\\p{L}$', '^(a)\\1$', '^a\\$'].map((one) => [
    one,
    undefined,
  ]),
])('for a grammar, the pattern %s is %s', (pattern, plain) => expect(plainPattern(pattern)).toBe(plain));

test('a nullable reference takes null', async () => {
  const schema = object({ a: { $ref: '#/components/s', nullable: true } }, { components: { s: string } });
  expect(toolSchema(schema).properties).toEqual({ a: { anyOf: [{ $ref: '#/$defs/s' }, { type: 'null' }] } });
  const verdicts = await Promise.all([null, 'a', 1].map((a) => validate(schema, { a })));
  expect(verdicts.map(({ issues }) => !issues)).toEqual([true, true, false]);
});

test.each([
  [{ $ref: '#/$defs/gone' }, 'Unresolved $ref "#/$defs/gone"'],
  [{ pattern: '(?P<x>a)' }, 'Invalid regular expression'],
])('%j cannot check a value, which is a config error', async (a, reason) => {
  const error = { code: 'config', message: expect.stringContaining(reason) };
  await expect(validate(object({ a }), { a: 'a' })).rejects.toMatchObject(error);
});

test("draft 3's required flag moves to the object, at any depth", async () => {
  const schema = object({ a: object({ b: { ...string, required: true } }, { required: true }) });
  expect(toolSchema(schema)).toMatchObject({ required: ['a'], properties: { a: { allOf: [{ required: ['b'] }] } } });
  const verdicts = await Promise.all([{}, { a: {} }, { a: { b: '' } }].map((value) => validate(schema, value)));
  expect(verdicts.map(({ issues }) => !issues)).toEqual([false, false, true]);
});

test.each([
  ['#/definitions/s', { definitions: { s: string, unused: number } }],
  ['#/components/s', { components: { s: string } }],
  ['#s', { $defs: { t: { ...string, $anchor: 's' } } }],
  ['#s', { definitions: { t: { ...string, id: '#s' } } }],
  ['s', { $id: 'https://example.com/root', $defs: { t: { ...string, $id: 'https://example.com/s' } } }],
])('the reference %s leads into $defs', ($ref, more) => {
  expect(toolSchema(object({ a: { $ref } }, more))).toEqual(
    object({ a: { $ref: '#/$defs/s' } }, { $defs: { s: string } }),
  );
});

test('a reference that leads nowhere allows anything', () => {
  const schema = object({ a: { $ref: 'https://example.com/a' }, b: { $ref: '#/$defs/gone' }, c: true, d: false });
  expect(toolSchema(schema)).toEqual(object({ a: {}, b: {}, c: {} }));
});

test("zod's hostname loses only its pattern", () => {
  const sent = toolSchema(toJsonSchema(z.object({ host: z.hostname() })));
  expect(sent.properties).toEqual({ host: { type: 'string', format: 'hostname' } });
});

describe('illegal keys', () => {
  const rows = { type: 'array', items: object({ 'a b': string }) };
  const parameters = object({ $top: number, top: number, rows, map: { type: 'object' } }, { required: ['$top'] });
  const restored = (json: string) => {
    const content = [{ type: 'tool-call', id: '1', name: 'list', arguments: json } as const];
    const tools = [{ name: 'list', description: '', parameters }];
    return restoreKeys({ content, finish: 'tool_calls', usage: NO_USAGE }, tools).content;
  };

  test('get names that nothing else has', () => {
    expect(toolSchema(parameters)).toMatchObject({
      properties: { top_2: { title: '$top' }, top: number, rows: { items: { properties: { a_b: string } } } },
      required: ['top_2'],
    });
  });

  test('are restored where the schema declares them', () => {
    expect(restored('{"top_2":1,"top":2,"rows":[{"a_b":"x"}],"map":{"a_b":1}}')).toMatchObject([
      { arguments: '{"$top":1,"top":2,"rows":[{"a b":"x"}],"map":{"a_b":1}}' },
    ]);
  });

  test.each(['{"top_2":12345678901234567890}', '{"top_2":'])('are left alone in %s', (json) => {
    expect(restored(json)).toMatchObject([{ arguments: json }]);
  });
});

describe('a refusal', () => {
  const tools = ['a', 'b'].map((name) => ({ name, description: 'Does.', parameters: object({ x: string }) }));

  test.each([
    ["Invalid schema for function 'b': array schema missing items.", ['b']],
    ['tools.1.custom.input_schema: JSON schema is invalid.', ['b']],
    ['GenerateContentRequest.tools[0].function_declarations[1].parameters.properties: should be non-empty', ['b']],
    ['Failed to initialize samplers: failed to parse grammar', ['a', 'b']],
    ["Invalid schema for response_format 'function': no.", []],
    ['Unsupported parameters: tool_choice', []],
  ])('"%s" blames %j', (error, names) => {
    expect(refusedTools(error, tools).map(({ name }) => name)).toEqual(names);
  });

  test('is answered with the schema in the description', () => {
    const [loose] = tools.map(looseTool);
    expect(loose?.description).toContain('"x":{"type":"string"}');
    expect(toolSchema(loose?.parameters ?? {})).toEqual(object({}, { additionalProperties: true }));
  });
});
