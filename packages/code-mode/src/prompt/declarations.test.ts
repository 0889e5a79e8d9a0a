import { defineTool, toolSpec } from '@x/agent-base';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { declaration } from './declarations.js';

const typeOf = (schema) =>
  /Promise<(.*)>;$/s.exec(declaration({ name: 'a', description: '', parameters: {} }, schema, false))[1];

it('declares a tool with its descriptions, or without', () => {
  const input = z.object({ id: z.int().describe('Its id. */'), 'page-size': z.number().max(50).default(10) });
  const spec = toolSpec(defineTool({ name: 'get-order', description: 'Get an order.', input, execute() {} }));
  expect(declaration(spec, z.array(z.string()), true)).toBe(
    '/** Get an order. */\n"get-order"(args: { /** Its id. *\\/ */ id: number; ' +
      '/** @default 10 @maximum 50 */ "page-size"?: number }): Promise<string[]>;',
  );
  expect(declaration(spec, undefined, false)).toBe(
    '"get-order"(args: { id: number; "page-size"?: number }): Promise<any>;',
  );
});

const a = { properties: { a: { const: 1 } }, required: ['a'] };

it.each([
  [{ type: ['string', 'null'] }, 'string | null'],
  [{ type: 'array', items: { enum: ['a', 1] } }, '("a" | 1)[]'],
  [{ type: 'array' }, 'unknown[]'],
  [{ type: 'array', prefixItems: [{ type: 'integer' }, true] }, '[number, unknown]'],
  [{ type: 'object', additionalProperties: { type: 'boolean' } }, 'Record<string, boolean>'],
  [{ type: 'object', anyOf: [a, { type: 'null' }] }, '{ a: 1 } | null'],
  [{ allOf: [a, { oneOf: [a, false] }] }, '{ a: 1 } & ({ a: 1 } | never)'],
  [{ type: 'array', items: { $ref: '#/$defs/a' }, $defs: { a } }, '{ a: 1 }[]'],
  [{ properties: { next: { $ref: '#' } } }, '{ next?: unknown }'],
  [{ $ref: 'https://example.com/a.json' }, 'unknown'],
  [z.object({ at: z.date(), any: z.custom() }), '{ /** @format "date-time" */ at: string; any: unknown }'],
])('writes %j as %s', (schema, expected) => {
  expect(typeOf(schema)).toBe(expected);
});

it('bounds a type whose references fan out', () => {
  const level = (n) => ({ properties: { a: { $ref: `#/$defs/${n + 1}` }, b: { $ref: `#/$defs/${n + 1}` } } });
  const $defs = Object.fromEntries(Array.from({ length: 40 }, (_, n) => [n, level(n)]));
  expect(typeOf({ $ref: '#/$defs/0', $defs }).length).toBeLessThan(30_000);
});
