import { isRecord, type JsonSchema } from '../../json.js';

export type SchemaNode = Record<string, unknown>;

const MAPS = ['properties', 'patternProperties', '$defs', 'definitions'];
const CHILDREN = ['items', 'prefixItems', 'additionalProperties', 'anyOf', 'oneOf', 'allOf'];

/** Rebuilds a schema from its leaves up. `change` is given a copy of each node, which it may edit. */
export function mapSchema(schema: JsonSchema, change: (node: SchemaNode) => SchemaNode): SchemaNode {
  const visit = (child: unknown): unknown =>
    Array.isArray(child) ? child.map(visit) : isRecord(child) ? mapSchema(child, change) : child;
  const node = { ...schema };
  for (const key of CHILDREN) if (key in node) node[key] = visit(node[key]);
  for (const key of MAPS) {
    const map = node[key];
    if (isRecord(map)) node[key] = Object.fromEntries(Object.entries(map).map(([name, child]) => [name, visit(child)]));
  }
  return change(node);
}

/** What a `$ref` within `root` points to. */
export function resolveRef(root: JsonSchema, ref: string): unknown {
  const steps = ref.split('/').map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  if (steps.shift() !== '#') return undefined;
  return steps.reduce<unknown>((node, step) => (node as SchemaNode | undefined)?.[step], root);
}

export function propertiesOf(node: JsonSchema): SchemaNode {
  return isRecord(node.properties) ? node.properties : {};
}

export function requiredOf(node: JsonSchema): string[] {
  return Array.isArray(node.required) ? node.required : [];
}

export function hasType(node: JsonSchema, type: string): boolean {
  return node.type === type || (Array.isArray(node.type) && node.type.includes(type));
}
