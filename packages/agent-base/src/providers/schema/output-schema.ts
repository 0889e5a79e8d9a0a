import { isRecord, type JsonSchema } from '../../json.js';
import { resolveRef } from '../../kit/resolve-ref.js';
import type { ModelRequest } from '../../model/provider.js';
import { hasType, mapSchema, propertiesOf, requiredOf, type SchemaNode } from '../../schema/walk.js';
import { portableSchema, tell } from './portable-schema.js';

const SHAPE = ['type', 'properties', 'required', 'additionalProperties', 'items', 'anyOf', 'enum', 'const', '$ref'];
const KEPT = [...SHAPE, '$defs', 'title', 'description', 'pattern'];
const BOUNDS = ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf', 'minItems', 'maxItems'];
const FORMATS = ['date-time', 'time', 'date', 'duration', 'email', 'hostname', 'ipv4', 'ipv6', 'uuid'];

/** The `json_schema` format of both OpenAI APIs: strict where the schema allows it. */
export function openaiFormat({ name, schema }: NonNullable<ModelRequest['output']>): {
  name: string;
  schema: SchemaNode;
  strict: boolean;
} {
  const portable = portableSchema(schema);
  const closed = portable.type === 'object' && !portable.anyOf ? close(portable, BOUNDS) : undefined;
  const legalName = name.replace(/[^\w-]/g, '_').slice(0, 64) || 'output';
  return { name: legalName, schema: closed ? mapSchema(closed, requireAll) : portable, strict: closed !== undefined };
}

/** The schema within Anthropic's subset, if it can be put there with no more optional and union properties than `most`. */
export function anthropicSchema(schema: JsonSchema, most = { optional: 10, unions: 16 }): SchemaNode | undefined {
  const closed = close(portableSchema(schema), []);
  if (!closed || isRecursive(closed)) return undefined;
  let optional = 0;
  let unions = 0;
  mapSchema(closed, (node) => {
    optional += Object.keys(propertiesOf(node)).filter((name) => !requiredOf(node).includes(name)).length;
    if (node.anyOf || Array.isArray(node.type)) unions++;
    return node;
  });
  return optional <= most.optional && unions <= most.unions ? closed : undefined;
}

/** Gemini ignores `const`, and refuses a `$ref` with siblings. */
export function geminiSchema(schema: JsonSchema): SchemaNode {
  return mapSchema(portableSchema(schema), ({ const: only, ...node }) => {
    if (node.$ref) return Object.fromEntries(Object.entries(node).filter(([key]) => key.startsWith('$')));
    return only === undefined ? node : { ...node, enum: [only] };
  });
}

/** Instructions that also ask for JSON, for an API that cannot be given the schema. */
export function askForJson(instructions: string | undefined, schema: JsonSchema): string {
  const ask = `Answer with JSON alone, without a code fence, that matches this schema:\n${JSON.stringify(schema)}`;
  return instructions ? `${instructions}\n\n${ask}` : ask;
}

/**
 * Closes every object of a portable schema, and moves each constraint that a strict API refuses into the description.
 * Gives nothing for a schema that this would change in meaning: a map, a tuple, an intersection or any value at all.
 */
function close(schema: JsonSchema, bounds: readonly string[]): SchemaNode | undefined {
  let possible = true;
  const closed = mapSchema(schema, (node) => {
    const properties = propertiesOf(node);
    if (hasType(node, 'object') && !node.anyOf) {
      const open = node.additionalProperties ?? !node.properties;
      if (open || requiredOf(node).some((name) => !(name in properties))) possible = false;
      Object.assign(node, { properties, additionalProperties: false });
    }
    const typed = node.type || node.anyOf || node.$ref || node.enum || 'const' in node;
    if (!typed || node.allOf || node.prefixItems) possible = false;
    if (node.anyOf && node.properties) possible = false;
    if (node.$ref) return { $ref: node.$ref, ...(isRecord(node.$defs) && { $defs: node.$defs }) };

    const accepted = ([key, value]: [string, unknown]): boolean =>
      KEPT.includes(key) || bounds.includes(key) || (key === 'format' && FORMATS.includes(String(value)));
    const entries = Object.entries(node);
    const moved = entries.filter((entry) => !accepted(entry));
    return tell(Object.fromEntries(entries.filter(accepted)), moved);
  });
  return possible ? closed : undefined;
}

/** Strict mode has no optional properties, so they become required and nullable. */
function requireAll(node: SchemaNode): SchemaNode {
  if (!node.properties) return node;
  const required = requiredOf(node);
  const entries = Object.entries(propertiesOf(node) as Record<string, SchemaNode>);
  const properties = entries.map(([name, shape]) => [name, required.includes(name) ? shape : nullable(shape)]);
  return { ...node, properties: Object.fromEntries(properties), required: entries.map(([name]) => name) };
}

function nullable(node: SchemaNode): SchemaNode {
  if (!Array.isArray(node.anyOf)) return hasType(node, 'null') ? node : { anyOf: [node, { type: 'null' }] };
  return node.anyOf.some((choice) => hasType(choice, 'null'))
    ? node
    : { ...node, anyOf: [...node.anyOf, { type: 'null' }] };
}

function isRecursive(root: SchemaNode): boolean {
  const states = new Map<unknown, 'open' | 'clear'>();
  function loops(value: unknown): boolean {
    if (typeof value !== 'object' || value === null) return false;
    if (states.has(value)) return states.get(value) === 'open';
    states.set(value, 'open');
    const found = Object.entries(value).some(([key, child]) =>
      loops(key === '$ref' && typeof child === 'string' ? resolveRef(root, child) : child),
    );
    states.set(value, 'clear');
    return found;
  }
  return loops(root);
}
