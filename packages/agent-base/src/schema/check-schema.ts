import type { StandardSchemaV1 } from '@standard-schema/spec';
import { AgentError } from '../error.js';
import { isRecord } from '../json.js';

const checked = new WeakSet<object>();

/** Whether a value is a Standard Schema. ArkType's are functions. */
export function isStandard(schema: unknown): schema is StandardSchemaV1 {
  return (isRecord(schema) || typeof schema === 'function') && '~standard' in schema;
}

/** Throws a `config` error for what is neither a Standard Schema nor JSON Schema, and so would let any value pass. */
export function checkSchema(schema: unknown): void {
  if (isStandard(schema) || checked.has(schema as object)) return;
  const problem = isRecord(schema) ? nonDataIn(schema, [], new Set()) : `It is ${describe(schema)}.`;
  if (problem) {
    throw new AgentError('config', `A schema must be a Standard Schema, such as zod's, or JSON Schema. ${problem}`);
  }
  checked.add(schema as object);
}

/** Names the first thing in a value that is not plain data. */
function nonDataIn(value: unknown, path: string[], open: Set<unknown>): string | undefined {
  if (typeof value !== 'function' && (typeof value !== 'object' || value === null)) return;
  if (open.has(value)) return `${subjectOf(path)} holds itself; use $ref for that.`;
  // A default may be a date or a URL, which are sent as text.
  if (path.length > 0 && 'toJSON' in value && !isStandard(value)) return;
  // What zod converts to JSON Schema is plain data, and also a Standard Schema.
  if (isStandard(value) && !(isPlain(value) && !Object.keys(value).includes('~standard'))) {
    return `${subjectOf(path)} is a schema inside a plain object. Wrap the whole in z.object(), or your library's like.`;
  }
  if (!isPlain(value)) return `${subjectOf(path)} is ${describe(value)}.`;
  open.add(value);
  for (const key of Object.keys(value)) {
    path.push(key);
    const problem = nonDataIn(value[key as keyof object], path, open);
    if (problem) return problem;
    path.pop();
  }
  open.delete(value);
}

function subjectOf(path: readonly string[]): string {
  return path.length > 0 ? `Its "${path.join('.')}"` : 'It';
}

function isPlain(value: object): boolean {
  // An object from another realm has another `Object.prototype`.
  return (
    Array.isArray(value) || Object.getPrototypeOf(Object.getPrototypeOf(value) ?? {}) === null || !value.constructor
  );
}

function describe(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (isRecord(value)) return `an instance of ${value.constructor.name}`;
  return value == null ? String(value) : `a ${typeof value}`;
}
