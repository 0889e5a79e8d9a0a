import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seed } from '../../../../../scripts/seed.mjs';
import { validate } from '../../tools/schema.js';
import { portableSchema } from './portable-schema.js';

const key = fc.constantFrom('a', 'b');
const { schema } = fc.letrec<{ schema: object; inner: unknown }>((tie) => ({
  inner: fc.oneof({ maxDepth: 3 }, fc.constantFrom(true, false, { $ref: '#/definitions/d' }), tie('schema')),
  schema: fc
    .array(
      fc.oneof(
        fc.record({ type: fc.constantFrom('string', 'array', 'object', ['number', 'null']) }),
        fc.record({ pattern: fc.constantFrom('^\\d\\/?$', '^(?!a)', '^[\\w-.]+$') }),
        fc.record({ minimum: fc.nat(2), exclusiveMinimum: fc.boolean() }),
        fc.record({ required: fc.uniqueArray(key) }),
        fc.record({ maxItems: fc.nat(2) }),
        fc.dictionary(fc.constantFrom('properties', 'patternProperties'), fc.dictionary(key, tie('inner'))),
        fc.dictionary(
          fc.constantFrom('items', 'anyOf', 'oneOf', 'allOf'),
          fc.array(tie('inner'), { minLength: 1, maxLength: 2 }),
          { maxKeys: 2 },
        ),
        fc.dictionary(
          fc.constantFrom('items', 'additionalItems', 'additionalProperties', 'not', 'if', 'then'),
          tie('inner'),
          { maxKeys: 2 },
        ),
      ),
      { maxLength: 3 },
    )
    .map((parts) => Object.assign({}, ...parts)),
}));
const VALUES = [null, 0, 1, 'a', '1/', [], ['a'], [1, 'a', null], {}, { a: 1 }, { a: 'a', b: [1] }, { b: { a: null } }];

test('the portable form of a schema takes every value that the schema does', async () => {
  const holds = fc.asyncProperty(schema, async (body) => {
    const original = { ...body, definitions: { d: { type: 'string' } } };
    const portable = portableSchema(original);
    expect(JSON.stringify(portable)).not.toMatch(/"items":[[tf]|"(oneOf|not|if|definitions|additionalItems)":/);
    for (const value of VALUES) {
      if (!(await validate(original, value)).issues) expect(await validate(portable, value)).toEqual({ value });
    }
  });
  await fc.assert(holds, { seed, numRuns: 300 });
});
