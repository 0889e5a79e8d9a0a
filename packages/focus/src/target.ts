import {
  AgentError,
  isRecord,
  type JsonSchema,
  messageOf,
  type Schema,
  toJsonSchema,
  type Validation,
  validate,
} from '@x/agent-base';
import { mendSlips } from '@x/agent-base/kit';
import { findJson } from './find-json.js';

/** The schema that a model is sent, and how to convert its answer back. */
export interface Target<T> {
  /** Has an object at its root, as every API requires. */
  readonly wire: JsonSchema;
  /** Undoes what was done to the schema, for a whole or partial value. */
  restore(value: unknown): unknown;
  read(text: string): Promise<Validation<T>>;
}

const fromValibot = new WeakMap<Schema, JsonSchema>();

export async function targetOf<T>(schema: Schema, shown: JsonSchema | undefined): Promise<Target<T>> {
  const json = await describe(shown ?? schema);
  const isWrapped = json.type !== 'object' || Boolean(json.anyOf ?? json.oneOf);
  const wire = isWrapped ? wrap(json) : json;
  const isEnvelope = (value: unknown): value is { value: unknown } =>
    isWrapped && isRecord(value) && Object.keys(value).join() === 'value';
  const restore = (value: unknown): unknown => mendSlips(isEnvelope(value) ? value.value : value, json);

  async function check(value: unknown): Promise<Validation<T>> {
    try {
      return (await validate(schema, restore(value))) as Validation<T>;
    } catch (thrown) {
      return { issues: [messageOf(thrown)] };
    }
  }

  async function read(text: string): Promise<Validation<T>> {
    const found = findJson(text);
    // Beside an object, a list such as a citation's `[1]` is prose.
    const candidates = found.some(isRecord) ? found.filter(isRecord) : found;
    const checked = await Promise.all(candidates.map(check));
    const [first, ...others] = checked.filter((one) => !one.issues);
    if (others.length > 0) return { issues: ['The answer holds several different JSON values, and must hold one.'] };
    return first ?? checked.at(-1) ?? { issues: ['The answer holds no complete, well-formed JSON.'] };
  }
  return { wire, restore, read };
}

async function describe(schema: Schema): Promise<JsonSchema> {
  if (!isRecord(schema) && typeof schema !== 'function') {
    throw new AgentError('config', 'The schema must be a Standard Schema, such as one from zod, or a JSON Schema.');
  }
  const standard = (schema as JsonSchema)['~standard'];
  if (!isRecord(standard) || standard.vendor !== 'valibot' || standard.jsonSchema) return toJsonSchema(schema);
  let json = fromValibot.get(schema);
  if (!json) {
    const valibot = await import('@valibot/to-json-schema');
    // A check that JSON Schema cannot express is still applied to the answer.
    const config = { target: 'draft-2020-12', typeMode: 'input', errorMode: 'ignore' } as const;
    json = toJsonSchema(valibot.toJsonSchema(schema as never, config) as JsonSchema);
    fromValibot.set(schema, json);
  }
  return json;
}

/** Puts a schema under the property `value`. References to its old root follow it there. */
function wrap(schema: JsonSchema): JsonSchema {
  let refersToRoot = false;
  const { $defs, definitions, $id, ...root } = JSON.parse(JSON.stringify(schema), (key, value) => {
    if (key !== '$ref' || typeof value !== 'string' || !/^#(?!\/(\$defs|definitions)\/)(\/|$)/.test(value))
      return value;
    refersToRoot = true;
    return `#/$defs/__root${value.slice(1)}`;
  });
  return {
    type: 'object',
    properties: { value: refersToRoot ? { $ref: '#/$defs/__root' } : root },
    required: ['value'],
    additionalProperties: false,
    ...(definitions && { definitions }),
    ...(refersToRoot ? { $defs: { ...$defs, __root: root } } : $defs && { $defs }),
  };
}
