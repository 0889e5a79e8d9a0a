import { isRecord, type JsonSchema } from '../json.js';
import { resolveRef } from '../kit/resolve-ref.js';

/** One schema object, which may be edited. */
export type SchemaNode = Record<string, unknown>;

const MAPS = new Set(['properties', 'patternProperties', '$defs', 'definitions', 'dependentSchemas', 'dependencies']);
const CHILDREN = new Set([
  ...['items', 'prefixItems', 'additionalItems', 'unevaluatedItems', 'contains'],
  ...['additionalProperties', 'unevaluatedProperties', 'propertyNames'],
  ...['anyOf', 'oneOf', 'allOf', 'extends', 'not', 'if', 'then', 'else'],
]);

/** Rebuilds a schema from its leaves up. `change` is given a copy of each node, which it may edit. */
export function mapSchema(schema: JsonSchema, change: (node: SchemaNode) => SchemaNode): SchemaNode {
  const visit = (child: unknown): unknown =>
    Array.isArray(child) ? child.map(visit) : isRecord(child) ? mapSchema(child, change) : child;
  const node = { ...schema };
  for (const key in node) {
    const value = node[key];
    if (CHILDREN.has(key)) node[key] = visit(value);
    else if (MAPS.has(key) && isRecord(value)) node[key] = mapValues(value, visit);
  }
  return change(node);
}

/** The schemas directly inside a schema. */
export function childrenOf(node: JsonSchema): JsonSchema[] {
  let children: unknown[] = [];
  for (const key in node) {
    const value = node[key];
    if (CHILDREN.has(key)) children = children.concat(value);
    else if (MAPS.has(key) && isRecord(value)) children = children.concat(Object.values(value));
  }
  return children.filter(isRecord);
}

/** A copy of an object with each value changed. */
export function mapValues(record: JsonSchema, change: (value: unknown) => unknown): SchemaNode {
  const changed = { ...record };
  for (const name of Object.keys(record)) changed[name] = change(changed[name]);
  return changed;
}

/** A keyword's value if that is a list, and otherwise an empty one. */
export function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

/** The properties that a schema declares. */
export function propertiesOf(node: JsonSchema): SchemaNode {
  return isRecord(node.properties) ? node.properties : {};
}

/** The names of the properties that a schema requires. */
export function requiredOf(node: JsonSchema): string[] {
  return Array.isArray(node.required) ? node.required : [];
}

/** Whether a schema names this type, alone or among others. */
export function hasType(node: JsonSchema, type: string): boolean {
  return node.type === type || listOf(node.type).includes(type);
}

/** The members of a schema's unions and intersections. */
export function branchesOf(node: JsonSchema): unknown[] {
  return [node.anyOf, node.oneOf, node.allOf].flatMap(listOf);
}

/** The schemas themselves, with all that their unions and references lead to. */
export function alternatives(schemas: readonly unknown[], root: JsonSchema): JsonSchema[] {
  const found = new Set(schemas);
  for (const node of found) {
    if (!isRecord(node)) continue;
    for (const branch of branchesOf(node)) found.add(branch);
    if (typeof node.$ref === 'string') found.add(resolveRef(root, node.$ref));
  }
  return [...found].filter(isRecord);
}

/** What the alternatives for an array say of the item at `index`. */
export function itemSchemas(nodes: readonly JsonSchema[], index: number): unknown[] {
  return nodes.flatMap(({ prefixItems, items, additionalItems }) =>
    Array.isArray(items) ? (items[index] ?? additionalItems ?? []) : (listOf(prefixItems)[index] ?? items ?? []),
  );
}

/** The alternatives for an object that declare the property `key`. */
export function declaring(nodes: readonly JsonSchema[], key: string): JsonSchema[] {
  return nodes.filter((node) => Object.hasOwn(propertiesOf(node), key));
}

/** What the alternatives for an object say of the value under `key`. */
export function valueSchemas(nodes: readonly JsonSchema[], key: string): unknown[] {
  const owners = declaring(nodes, key);
  if (owners.length > 0) return owners.map((node) => propertiesOf(node)[key]);
  // A pattern may cover the key, and then nothing is known of it.
  return nodes.flatMap((node) => (node.patternProperties ? true : node.additionalProperties || []));
}
