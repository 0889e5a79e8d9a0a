import { isRecord, type JsonSchema, type Schema, type ToolSpec, toJsonSchema } from '@x/agent-base';
import { resolveRef } from '@x/agent-base/kit';

/** References that fan out can describe a type of exponential size. Past this many nodes, the rest is `unknown`. */
const MAX_NODES = 2000;
const CONSTRAINTS = ['default', 'format', 'pattern', 'minimum', 'maximum', 'minItems', 'maxItems', 'maxLength'];
/** How a script gets the values that JSON lacks. */
const AS_JSON: Record<string, JsonSchema> = {
  date: { type: 'string', format: 'date-time' },
  bigint: { type: 'string' },
  set: { type: 'array' },
};

type ZodProps = { vendor: string; jsonSchema: { input(options: object): JsonSchema } };
type ZodNode = { zodSchema: { _zod: { def: { type: string } } } };

/**
 * A tool as a TypeScript method. `withDocs` adds the descriptions of the tool and its arguments, for a model that
 * does not see the tool's own schema.
 */
export function declaration(spec: ToolSpec, returns: Schema | undefined, withDocs: boolean): string {
  const args = new TypeWriter(spec.parameters, withDocs).write();
  const result = returns ? resultType(returns) : 'any';
  const docs = withDocs && spec.description ? `${comment(spec.description)}\n` : '';
  return `${docs}${propertyName(spec.name)}(args: ${args}): Promise<${result}>;`;
}

function resultType(returns: Schema): string {
  try {
    return new TypeWriter(resultSchema(returns), true).write();
  } catch {
    // A schema that JSON Schema cannot describe must not fail every request.
    return 'unknown';
  }
}

/** One field that zod cannot describe, such as a date, must not hide the others. */
function resultSchema(returns: Schema): JsonSchema {
  const { vendor, jsonSchema } = (returns as { '~standard'?: ZodProps })['~standard'] ?? {};
  if (vendor !== 'zod' || !jsonSchema) return toJsonSchema(returns);
  const unrepresentable = ({ zodSchema }: ZodNode) => AS_JSON[zodSchema._zod.def.type] ?? {};
  return jsonSchema.input({ target: 'draft-2020-12', libraryOptions: { unrepresentable } });
}

/** Writes one JSON Schema as a type. */
class TypeWriter {
  readonly #root: JsonSchema;
  readonly #withDocs: boolean;
  /** The schemas that enclose the one being written. One that refers to itself is written once. */
  readonly #enclosing = new Set<unknown>();
  #nodes = 0;

  constructor(root: JsonSchema, withDocs: boolean) {
    this.#root = root;
    this.#withDocs = withDocs;
  }

  write(): string {
    return this.#type(this.#root);
  }

  #type(schema: unknown): string {
    return this.#choices(schema).join(' | ');
  }

  /** A type that can stand before `[]` or beside `&`. */
  #operand(choices: readonly string[]): string {
    const type = choices.join(' | ');
    return choices.length > 1 || type.includes(' & ') ? `(${type})` : type;
  }

  /** The members of a schema's union. */
  #choices(schema: unknown): string[] {
    if (schema === false) return ['never'];
    if (!isRecord(schema) || this.#enclosing.has(schema) || ++this.#nodes > MAX_NODES) return ['unknown'];
    this.#enclosing.add(schema);
    const parts = [
      this.#ownChoices(schema),
      typeof schema.$ref === 'string' ? this.#choices(resolveRef(this.#root, schema.$ref)) : [],
      listOf(schema.anyOf ?? schema.oneOf).flatMap((one) => this.#choices(one)),
      ...listOf(schema.allOf).map((one) => this.#choices(one)),
    ].filter((choices) => choices.length > 0 && choices.join() !== 'unknown');
    this.#enclosing.delete(schema);
    const choices = parts.length > 1 ? [parts.map((part) => this.#operand(part)).join(' & ')] : parts[0];
    return choices ? [...new Set(schema.nullable === true ? [...choices, 'null'] : choices)] : ['unknown'];
  }

  #ownChoices(schema: JsonSchema): string[] {
    if ('const' in schema) return [JSON.stringify(schema.const)];
    if (Array.isArray(schema.enum)) return schema.enum.map((value) => JSON.stringify(value));
    const isCombined = schema.anyOf ?? schema.oneOf ?? schema.allOf ?? schema.$ref;
    if (isCombined && schema.type === 'object' && !schema.properties) return [];
    const implied = schema.properties ? 'object' : schema.items ? 'array' : [];
    return [schema.type ?? implied].flat().map((type) => {
      if (type === 'object') return this.#object(schema);
      if (type === 'array') return this.#array(schema);
      if (type === 'integer') return 'number';
      return ['string', 'number', 'boolean', 'null'].includes(type as string) ? String(type) : 'unknown';
    });
  }

  #array({ items, prefixItems = items }: JsonSchema): string {
    if (Array.isArray(prefixItems)) return `[${prefixItems.map((item) => this.#type(item)).join(', ')}]`;
    return `${this.#operand(this.#choices(items))}[]`;
  }

  #object({ properties, required, additionalProperties }: JsonSchema): string {
    const members = Object.entries(isRecord(properties) ? properties : {}).map(([name, schema]) => {
      const optional = listOf(required).includes(name) ? '' : '?';
      return `${this.#docs(schema)}${propertyName(name)}${optional}: ${this.#type(schema)}`;
    });
    if (members.length > 0) return `{ ${members.join('; ')} }`;
    const isOpen = additionalProperties ?? !properties;
    return isOpen ? `Record<string, ${this.#type(additionalProperties)}>` : '{}';
  }

  #docs(schema: unknown): string {
    if (!this.#withDocs || !isRecord(schema)) return '';
    // zod gives every integer the bounds of a safe one, and every format a long pattern.
    const isNoise = (key: string) =>
      Math.abs(schema[key] as number) === Number.MAX_SAFE_INTEGER || (key === 'pattern' && 'format' in schema);
    const tags = CONSTRAINTS.filter((key) => key in schema && !isNoise(key));
    const text = [schema.description ?? [], tags.map((key) => `@${key} ${JSON.stringify(schema[key])}`)].flat();
    return text.length > 0 ? `${comment(text.join(' '))} ` : '';
  }
}

function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

function propertyName(name: string): string {
  return /^[a-z_$][\w$]*$/i.test(name) && name !== 'new' ? name : JSON.stringify(name);
}

function comment(text: string): string {
  return `/** ${text.trim().replaceAll('*/', '*\\/')} */`;
}
