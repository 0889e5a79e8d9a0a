import { isRecord } from '../json.js';
import { listOf, propertiesOf, type SchemaNode } from './walk.js';

const OLD_KEYWORDS = ['nullable', 'divisibleBy', 'extends'];
const TYPES = new Map([
  ...['string', 'number', 'integer', 'boolean', 'null', 'array', 'object'].map((name) => [name, name] as const),
  // Python's names, which hand-written servers use.
  ...Object.entries({ str: 'string', float: 'number', int: 'integer', bool: 'boolean', list: 'array', dict: 'object' }),
]);

/**
 * Rewrites, in one node, the keywords that drafts 3 and 4 and OpenAPI 3.0 spell in their own way.
 * Subschemas move only out of a `nullable` union or intersection, so references to definitions and properties hold.
 */
export function modernise(given: SchemaNode): SchemaNode {
  const { nullable, divisibleBy, extends: bases } = given;
  const node = { ...given };
  for (const key of OLD_KEYWORDS) if (key in node) delete node[key];
  // Servers in Go and C# write null for a keyword that is not set.
  for (const key in node) if (node[key] === null && key !== 'const' && key !== 'default') delete node[key];
  if (nullable === true) allowNull(node);
  if (divisibleBy !== undefined) node.multipleOf ??= divisibleBy;
  if (bases !== undefined) node.allOf = [...listOf(node.allOf), ...[bases].flat().filter(isRecord)];
  moveBound(node, 'exclusiveMinimum', 'minimum');
  moveBound(node, 'exclusiveMaximum', 'maximum');
  if ('type' in node && (nullable === true || !isTypeName(node.type))) {
    const types = [node.type, nullable === true ? 'null' : []].flat();
    const names = [...new Set(types.map((name) => TYPES.get(String(name).toLowerCase())))];
    // Draft 3 also has the type `any`, and schemas as types.
    if (names.length === 0 || names.includes(undefined)) delete node.type;
    else node.type = names.length === 1 ? names[0] : names;
  }
  // Draft 3 marks a property as required in the property's own schema.
  const flagged = Object.entries(propertiesOf(node)).filter(([, shape]) => isRecord(shape) && shape.required === true);
  if (flagged.length > 0) node.allOf = [...listOf(node.allOf), { required: flagged.map(([name]) => name) }];
  return node;
}

function isTypeName(type: unknown): boolean {
  return typeof type === 'string' && TYPES.get(type) === type;
}

/** Draft 4 has a flag beside the bound, where later drafts have the number. */
function moveBound(node: SchemaNode, flag: string, bound: string): void {
  if (typeof node[flag] !== 'boolean') return;
  if (node[flag] && bound in node) node[flag] = node[bound];
  else delete node[flag];
}

/** OpenAPI documents put `nullable` beside a reference, a union or an enum, and mean it for the whole. */
function allowNull(node: SchemaNode): void {
  if (Array.isArray(node.enum) && !node.enum.includes(null)) node.enum = [...node.enum, null];
  const keys = ['$ref', 'allOf', 'anyOf', 'oneOf'].filter((key) => key in node);
  if (keys.length === 0) return;
  const otherwise = Object.fromEntries(keys.map((key) => [key, node[key]]));
  for (const key of keys) delete node[key];
  node.anyOf = [otherwise, { type: 'null' }];
}

/**
 * A pattern as it must be written for the `u` flag, which refuses needless escapes such as `\:`, lone brackets and a
 * dash beside a class such as `\w`. Gives nothing for syntax that JavaScript lacks.
 */
export function unicodePattern(pattern: string): string | undefined {
  if (compiles(pattern)) return pattern;
  const hexEscapes = (text: string): string =>
    text.replace(/\\([\s\S])/g, (whole, sign: string) =>
      /[a-z\d]/i.test(sign) || sign > '\x7f' ? whole : `\\x${sign.charCodeAt(0).toString(16).padStart(2, '0')}`,
    );
  const tokens = /\\[pPu]\{[^}]*\}|\\[\s\S]|\[(?:\\[\s\S]|[^\]\\])*\]|\{\d+(?:,\d*)?\}|[{}\]]/g;
  const mended = pattern.replace(tokens, (token) => {
    if (token.length === 1) return `\\${token}`;
    return token[0] === '[' ? hexEscapes(token).replace(/(?<=\\[wds])-|-(?=\\[wds])/gi, '\\x2d') : hexEscapes(token);
  });
  return compiles(mended) ? mended : undefined;
}

function compiles(pattern: string): boolean {
  try {
    return Boolean(new RegExp(pattern, 'u'));
  } catch {
    return false;
  }
}
