import { describe, expect, test } from 'vitest';
import { anthropicSchema, geminiSchema, openaiFormat } from './output-schema.js';
import { toolSchema } from './tool-schema.js';

const string = { type: 'string' };
const object = (properties: object, required = Object.keys(properties)) => ({ type: 'object', properties, required });
const closed = (properties: object, required?: string[]) => ({
  ...object(properties, required),
  additionalProperties: false,
});
const strict = (schema: Record<string, unknown>) => openaiFormat({ name: 'o', schema });
const TREE = object({ children: { type: 'array', items: { $ref: '#' } } });

describe('output', () => {
  test('an optional property becomes required and nullable, at any depth', () => {
    const schema = object({
      list: { type: 'array', items: object({ a: string, b: { type: ['string', 'null'] } }, []) },
    });
    const items = closed({ a: { anyOf: [string, { type: 'null' }] }, b: { type: ['string', 'null'] } });
    expect(strict(schema)).toEqual({ name: 'o', strict: true, schema: closed({ list: { type: 'array', items } }) });
  });

  test('a refused constraint moves to the description, and a property of its name stays', () => {
    const schema = object({
      minLength: { ...string, description: 'A name.', minLength: 2 },
      n: { type: 'number', maximum: 5 },
    });
    const minLength = { ...string, description: 'A name. {"minLength":2}' };
    expect(strict(schema).schema).toEqual(closed({ minLength, n: { type: 'number', maximum: 5 } }));
    expect(anthropicSchema(schema)).toEqual(closed({ minLength, n: { type: 'number', description: '{"maximum":5}' } }));
  });

  test('oneOf becomes anyOf', () => {
    expect(strict(object({ a: { oneOf: [string, object({})] } })).schema).toEqual(
      closed({ a: { anyOf: [string, closed({})] } }),
    );
  });

  test.each([
    { type: 'object' },
    { type: 'object', additionalProperties: string },
    { type: 'array', prefixItems: [string] },
    { allOf: [object({}), object({})] },
    {},
    true,
  ])('a property %j is not sent strictly', (a) => {
    expect(strict(object({ a }))).toMatchObject({ strict: false, schema: object({ a: a === true ? {} : a }) });
    expect(anthropicSchema(object({ a }))).toBeUndefined();
  });

  test('Anthropic takes references, but not recursion or many optional properties', () => {
    const shared = { ...object({ a: { $ref: '#/$defs/s' }, b: { $ref: '#/$defs/s' } }), $defs: { s: string } };
    const many = Object.fromEntries(Array.from({ length: 25 }, (_, n) => [`p${n}`, string]));
    expect(anthropicSchema(shared)).toMatchObject(shared);
    expect([anthropicSchema(TREE), anthropicSchema(object(many, []))]).toEqual([undefined, undefined]);
    expect(strict(TREE).strict).toBe(true);
  });

  test('Gemini gets enum for const, and a bare $ref', () => {
    const schema = object({ const: { const: null }, b: { $ref: '#', description: 'x' } });
    expect(geminiSchema(schema)).toEqual(object({ const: { enum: [null] }, b: { $ref: '#' } }));
  });
});

describe('tools', () => {
  test('a root union becomes one object', () => {
    const oneOf = [object({ kind: { const: 'a' }, x: string }), { $ref: '#/$defs/b' }];
    const $defs = { b: object({ kind: { const: 'b' }, y: string }) };
    const properties = { kind: { anyOf: [{ const: 'a' }, { const: 'b' }] }, x: string, y: string };
    expect(toolSchema({ type: 'object', oneOf, $defs })).toEqual({ ...object(properties, ['kind']), $defs });
  });

  test('a root that refers to itself is flattened once', () => {
    const anyOf = [object({ a: string }), { $ref: '#' }];
    expect(toolSchema({ type: 'object', anyOf })).toEqual(object({ a: string }, []));
  });

  test('a root intersection needs what any part needs', () => {
    const allOf = [object({ a: string }), object({ a: { minLength: 1 }, b: string }, ['b'])];
    expect(toolSchema({ type: 'object', allOf })).toEqual(object({ a: { ...string, minLength: 1 }, b: string }));
  });

  test('a root gets properties and an array gets items, in a copy', () => {
    const schema = object({ list: { type: 'array' } });
    expect(toolSchema({ type: 'object' })).toEqual({ type: 'object', properties: {} });
    expect(toolSchema(schema)).toEqual(object({ list: { type: 'array', items: {} } }));
    expect(schema).toEqual(object({ list: { type: 'array' } }));
  });
});
