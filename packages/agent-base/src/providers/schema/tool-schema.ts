import { isRecord, type JsonSchema } from '../../json.js';
import { hasType, mapSchema, propertiesOf, requiredOf, resolveRef, type SchemaNode } from './walk.js';

/** A tool's schema as every API accepts it. It may allow more than the original, which still validates the call. */
export function toolSchema(schema: JsonSchema): SchemaNode {
  const { $schema: _, ...root } = flatten(schema, schema, new Set());
  return mapSchema({ ...root, type: 'object' }, (node) => {
    // OpenAI refuses an array without `items`.
    if (hasType(node, 'array')) node.items ??= {};
    return node;
  });
}

/** Folds the alternatives and parts of a root into one object with all their properties. */
function flatten(node: JsonSchema, root: JsonSchema, open: Set<JsonSchema>): SchemaNode {
  const { anyOf, oneOf, allOf, $ref, not: _not, enum: _enum, ...flat } = node;
  if (!anyOf && !oneOf && !allOf && !$ref) return { ...flat, properties: propertiesOf(node) };
  open.add(node);
  const expand = (list: unknown): SchemaNode[] =>
    (Array.isArray(list) ? list : [])
      .filter((child) => isRecord(child) && !open.has(child))
      .map((child) => flatten(child, root, open));
  const parts = [flat, ...expand(allOf), ...expand(typeof $ref === 'string' && [resolveRef(root, $ref)])];
  const choices = [...expand(anyOf), ...expand(oneOf)];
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
