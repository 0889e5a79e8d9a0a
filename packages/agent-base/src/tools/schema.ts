import type { ValidationResult, Validator } from '@cfworker/json-schema';
import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec';
import { AgentError, messageOf } from '../error.js';
import { isRecord, type JsonSchema } from '../json.js';
import { checkSchema, isStandard } from '../schema/check-schema.js';
import { modernise, unicodePattern } from '../schema/dialects.js';
import { mapSchema, type SchemaNode } from '../schema/walk.js';

/** A Standard Schema (zod, ArkType, valibot and others), or plain JSON Schema. */
export type Schema = StandardSchemaV1 | JsonSchema;

/** The type of the values that a schema lets through. */
export type Infer<S> = S extends StandardSchemaV1 ? StandardSchemaV1.InferOutput<S> : FromJsonSchema<S>;

type FromJsonSchema<S> = S extends { const: infer Value }
  ? Value
  : S extends { enum: readonly (infer Value)[] }
    ? Value
    : S extends { anyOf: readonly (infer Option)[] } | { oneOf: readonly (infer Option)[] }
      ? FromJsonSchema<Option>
      : S extends { type: readonly (infer Name)[] | (infer Name extends string) }
        ? Types<S>[Name & keyof Types<S>]
        : unknown;

type RequiredKeys<S> = S extends { required: readonly (infer Key)[] } ? Key : never;

interface Types<S> {
  string: string;
  number: number;
  integer: number;
  boolean: boolean;
  null: null;
  array: S extends { items: infer Item } ? FromJsonSchema<Item>[] : unknown[];
  object: S extends { properties: infer P }
    ? { -readonly [K in keyof P & RequiredKeys<S>]: FromJsonSchema<P[K]> } & {
        -readonly [K in Exclude<keyof P, RequiredKeys<S>>]?: FromJsonSchema<P[K]>;
      }
    : Record<string, unknown>;
}

/** A valid value, or readable lines on what is wrong with it. */
export type Validation<T> = { readonly value: T; readonly issues?: undefined } | { readonly issues: readonly string[] };

const MAX_ISSUES = 20;
/** What JSON a coercing zod schema takes. zod itself describes only the result, which JSON cannot hold. */
const COERCED: Record<string, JsonSchema> = {
  date: { type: 'string', format: 'date-time' },
  bigint: { type: 'string', pattern: '^-?[0-9]+$' },
};
const ZOD_OPTIONS = {
  unrepresentable({ zodSchema }: { zodSchema: { _zod: { def: { type: string; coerce?: boolean } } } }) {
    const { type, coerce } = zodSchema._zod.def;
    return coerce ? COERCED[type] : undefined;
  },
};
const converted = new WeakMap<Schema, JsonSchema>();
const validators = new WeakMap<JsonSchema, Validator>();
/** Kept, because even a repeated `import()` costs more than making a validator. */
let library: typeof import('@cfworker/json-schema') | undefined;

/** A schema as JSON Schema. Each is converted once. */
export function toJsonSchema(schema: Schema): JsonSchema {
  let json = converted.get(schema);
  if (!json) {
    checkSchema(schema);
    const { $schema: _, ...rest } = isStandard(schema) ? convert(schema) : schema;
    json = rest;
    converted.set(schema, json);
  }
  return json;
}

function convert(schema: StandardSchemaV1): JsonSchema {
  const { vendor, jsonSchema } = schema['~standard'] as Partial<StandardJSONSchemaV1.Props>;
  if (!jsonSchema) {
    const fix =
      vendor === 'valibot' ? 'Wrap it in toStandardJsonSchema() from @valibot/to-json-schema, or give' : 'Give';
    throw new AgentError('config', `This ${vendor} schema cannot describe itself. ${fix} \`jsonSchema\` beside it.`);
  }
  try {
    return jsonSchema.input({ target: 'draft-2020-12', libraryOptions: vendor === 'zod' ? ZOD_OPTIONS : undefined });
  } catch (cause) {
    throw new AgentError('config', `This ${vendor} schema has no JSON Schema form: ${messageOf(cause)}`, { cause });
  }
}

/** Checks a value against a schema, and applies a Standard Schema's defaults and transforms. */
export async function validate<const S extends Schema>(schema: S, value: unknown): Promise<Validation<Infer<S>>> {
  if (isStandard(schema)) {
    const result = await schema['~standard'].validate(value);
    if (!result.issues) return { value: result.value as Infer<S> };
    return listIssues(
      result.issues.map(({ path = [], message }) => [
        path.map((step) => String(isRecord(step) ? step.key : step)),
        message,
      ]),
    );
  }
  library ??= await import('@cfworker/json-schema');
  const { valid, errors } = check(validators.get(schema) ?? createValidator(schema, library.Validator), value);
  if (valid) return { value: value as Infer<S> };
  // The validator also reports each object and array on the way down to a fault.
  const faults = errors.filter(({ keyword }) => !['properties', 'items', '$ref'].includes(keyword));
  return listIssues(faults.map((fault) => [decodeURI(fault.instanceLocation).split('/').slice(1), fault.error]));
}

/** The validator throws only once a value reaches a reference that leads nowhere, or a pattern that JavaScript lacks. */
function check(validator: Validator, value: unknown): ValidationResult {
  try {
    return validator.validate(value);
  } catch (cause) {
    // The rest lists the validator's own addresses for the schema, which mean nothing to a user or a model.
    const [reason] = messageOf(cause).split(/ +Absolute URI|\n/);
    throw new AgentError('config', `A value cannot be checked against this JSON Schema: ${reason}`);
  }
}

function createValidator(schema: JsonSchema, Class: typeof Validator): Validator {
  checkSchema(schema);
  const { $schema, ...rest } = schema;
  // The validator writes into its schema, so it gets a copy.
  const json = JSON.stringify(mapSchema(mapSchema(rest, modernise), forValidator));
  // Draft 2020-12 has no `additionalItems`, so a schema with one is older, whatever it says.
  const isOlder = /2019-09/.test(String($schema)) || json.includes('"additionalItems":');
  const draft = /draft-0[3467]/.test(String($schema)) ? '7' : isOlder ? '2019-09' : '2020-12';
  const validator = new Class(JSON.parse(json), draft);
  validators.set(schema, validator);
  return validator;
}

function forValidator(node: SchemaNode): SchemaNode {
  // Draft 3's flag, which the parent now states.
  if (!Array.isArray(node.required)) delete node.required;
  // The validator compiles every pattern with the `u` flag, and throws on one that cannot be mended.
  const mend = (pattern: string): string => unicodePattern(pattern) ?? pattern;
  if (typeof node.pattern === 'string') node.pattern = mend(node.pattern);
  if (isRecord(node.patternProperties)) {
    const entries = Object.entries(node.patternProperties);
    node.patternProperties = Object.fromEntries(entries.map(([pattern, shape]) => [mend(pattern), shape]));
  }
  return node;
}

function listIssues(issues: [path: string[], message: string][]): Validation<never> {
  const lines = issues.slice(0, MAX_ISSUES).map(([path, text]) => (path.length ? `${path.join('.')}: ${text}` : text));
  if (issues.length > MAX_ISSUES) lines.push(`and ${issues.length - MAX_ISSUES} more`);
  return { issues: lines };
}
