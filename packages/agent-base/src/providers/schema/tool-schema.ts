import { isRecord, type JsonSchema } from '../../json.js';
import { resolveRef } from '../../kit/resolve-ref.js';
import { memoize } from '../../memoize.js';
import { childrenOf, mapSchema, propertiesOf, requiredOf, type SchemaNode } from '../../schema/walk.js';
import { portableSchema } from './portable-schema.js';

/** A tool's schema as it goes out. */
export interface SentSchema {
  readonly schema: SchemaNode;
  /** The properties that were renamed: each one's own name, by the name that the model sees. */
  readonly originals: ReadonlyMap<string, string>;
}

// Claude's rule, which is the strictest.
const LEGAL_KEY = /^[\w.-]{1,64}$/;

/** A tool's schema as every API accepts it. It may allow more than the original, which still validates the call. */
export function toolSchema(schema: JsonSchema): SchemaNode {
  return sentSchema(schema).schema;
}

/** Converts a tool's schema, once. */
export const sentSchema: (schema: JsonSchema) => SentSchema = memoize((schema) => {
  const portable = portableSchema(schema);
  const { const: _, ...root } = flatten(portable, portable, new Set());
  return renameKeys(mapSchema({ ...root, type: 'object' }, declareRequired));
});

/** Gemini refuses a required name that `properties` lacks. */
function declareRequired(node: SchemaNode): SchemaNode {
  const missing = requiredOf(node).filter((name) => !Object.hasOwn(propertiesOf(node), name));
  if (missing.length === 0) return node;
  const shape = isRecord(node.additionalProperties) ? node.additionalProperties : {};
  return {
    ...node,
    properties: { ...propertiesOf(node), ...Object.fromEntries(missing.map((name) => [name, shape])) },
  };
}

function renameKeys(schema: SchemaNode): SentSchema {
  const keys = new Set<string>();
  const collect = (node: JsonSchema): void => {
    for (const key in propertiesOf(node)) keys.add(key);
    childrenOf(node).forEach(collect);
  };
  collect(schema);
  const originals = new Map<string, string>();
  for (const key of keys) {
    if (LEGAL_KEY.test(key)) continue;
    const stem =
      key
        .replace(/[^\w.-]+/g, '_')
        .replace(/^_|_$/g, '')
        .slice(-56) || 'key';
    let alias = stem;
    for (let n = 2; keys.has(alias) || originals.has(alias); n++) alias = `${stem}_${n}`;
    originals.set(alias, key);
  }
  if (originals.size === 0) return { schema, originals };

  const aliases = new Map(Array.from(originals, ([alias, key]) => [key, alias]));
  const rename = ([key, shape]: [string, unknown]): [string, unknown] => {
    const alias = aliases.get(key);
    // The title keeps what the name meant, and explains the name in the history and in errors.
    return alias ? [alias, { ...(shape as SchemaNode), title: key }] : [key, shape];
  };
  const renamed = mapSchema(schema, (node) => {
    if (node.properties) node.properties = Object.fromEntries(Object.entries(propertiesOf(node)).map(rename));
    if (node.required) node.required = requiredOf(node).map((key) => aliases.get(key) ?? key);
    return node;
  });
  return { schema: renamed, originals };
}

/** Folds the alternatives and parts of a root into one object with all their properties. */
function flatten(node: JsonSchema, root: JsonSchema, open: Set<JsonSchema>): SchemaNode {
  const { anyOf, allOf, $ref, enum: _, ...flat } = node;
  if (!anyOf && !allOf && !$ref) return { ...flat, properties: propertiesOf(node) };
  open.add(node);
  const expand = (list: unknown): SchemaNode[] =>
    (Array.isArray(list) ? list : [])
      .filter((child) => isRecord(child) && !open.has(child))
      .map((child) => flatten(child, root, open));
  const parts = [flat, ...expand(allOf), ...expand(typeof $ref === 'string' && [resolveRef(root, $ref)])];
  const choices = expand(anyOf);
  open.delete(node);

  const shapes = new Map<string, Map<string, unknown>>();
  for (const [name, shape] of choices.flatMap((choice) => Object.entries(propertiesOf(choice)))) {
    shapes.set(name, (shapes.get(name) ?? new Map()).set(JSON.stringify(shape), shape));
  }
  const properties = new Map<string, unknown>();
  for (const [name, shape] of shapes) {
    const anyOf = [...shape.values()];
    properties.set(name, anyOf.length > 1 ? { anyOf } : anyOf[0]);
  }
  for (const [name, shape] of parts.flatMap((part) => Object.entries(propertiesOf(part)))) {
    const other = properties.get(name);
    properties.set(name, isRecord(other) && isRecord(shape) ? { ...other, ...shape } : shape);
  }
  const needs = choices.map(requiredOf);
  const always = (needs[0] ?? []).filter((name) => needs.every((names) => names.includes(name)));
  const required = [...new Set([...parts.flatMap(requiredOf), ...always])];
  return { ...flat, properties: Object.fromEntries(properties), required };
}
