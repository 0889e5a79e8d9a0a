import { isRecord, type JsonSchema } from '@x/agent-base';

/** Strict wires make an optional property required and nullable. This leaves out each null that stands for absence. */
export function dropNulls(value: unknown, root: JsonSchema, schemas: readonly unknown[] = [root]): unknown {
  if (typeof value !== 'object' || value === null || schemas.length === 0) return value;
  const choices = alternatives(schemas, root);
  if (Array.isArray(value)) {
    const itemsAt = (index: number) => choices.flatMap((node) => listOf(node.prefixItems)[index] ?? node.items ?? []);
    return value.map((item, index) => dropNulls(item, root, itemsAt(index)));
  }

  const fitting = choices.filter((node) => fits(value, node));
  const shapes = fitting.length > 0 ? fitting : choices;
  const entries = Object.entries(value).flatMap(([key, child]): [string, unknown][] => {
    const owners = shapes.filter((node) => Object.hasOwn(propertiesOf(node), key));
    const declared = owners.map((node) => propertiesOf(node)[key]);
    if (child !== null) {
      const inner = owners.length > 0 ? declared : shapes.flatMap((node) => node.additionalProperties ?? []);
      return [[key, dropNulls(child, root, inner)]];
    }
    const isOptional = owners.some((node) => !listOf(node.required).includes(key));
    return isOptional && !alternatives(declared, root).some(allowsNull) ? [] : [[key, null]];
  });
  return Object.fromEntries(entries);
}

const listOf = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);
const propertiesOf = (node: JsonSchema): JsonSchema => (isRecord(node.properties) ? node.properties : {});
const branchesOf = (node: JsonSchema): unknown[] => [node.anyOf, node.oneOf, node.allOf].flatMap(listOf);

/** The schemas themselves, with all that their unions and references lead to. */
function alternatives(schemas: readonly unknown[], root: JsonSchema): JsonSchema[] {
  const found = new Set(schemas);
  for (const node of found) {
    if (!isRecord(node)) continue;
    for (const branch of branchesOf(node)) found.add(branch);
    if (typeof node.$ref === 'string') found.add(follow(node.$ref, root));
  }
  return [...found].filter(isRecord);
}

function follow(ref: string, root: JsonSchema): unknown {
  const steps = ref.split('/').slice(1);
  const keys = steps.map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  return keys.reduce<unknown>((node, key) => (node as JsonSchema | undefined)?.[key], root);
}

/** Whether a branch of a union declares every key of the value, and agrees with its tags. */
function fits(value: object, node: JsonSchema): boolean {
  const properties = propertiesOf(node);
  return Object.entries(value).every(([key, child]) => {
    const shape = properties[key];
    return isRecord(shape) && (child === null || !('const' in shape) || shape.const === child);
  });
}

function allowsNull(node: JsonSchema): boolean {
  if ('const' in node) return node.const === null;
  if (node.enum) return listOf(node.enum).includes(null);
  if (node.type) return node.type === 'null' || listOf(node.type).includes('null');
  return !node.$ref && branchesOf(node).length === 0;
}
