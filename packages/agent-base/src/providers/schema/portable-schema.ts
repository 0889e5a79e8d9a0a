import { isRecord, type JsonSchema } from '../../json.js';
import { modernise } from '../../schema/dialects.js';
import { hasType, listOf, mapValues, propertiesOf, type SchemaNode } from '../../schema/walk.js';
import { plainPattern } from './plain-pattern.js';
import { referenceFinder, referenceOf } from './references.js';

const isText = (value: unknown): boolean => typeof value === 'string';
const isFlag = (value: unknown): boolean => typeof value === 'boolean';
// llama.cpp unrolls a count into its grammar, and refuses one that repeats a rule 2,000 times.
const isSmallCount = (value: unknown): boolean =>
  Number.isInteger(value) && Number(value) >= 0 && Number(value) <= 1000;
const always = (): boolean => true;

/** The keywords without subschemas that every server takes, and the values that it takes for them. */
const SIMPLE = new Map<string, (value: unknown) => boolean>(
  Object.entries({
    type: always,
    const: always,
    default: always,
    enum: (value: unknown) => listOf(value).length > 0,
    examples: Array.isArray,
    title: isText,
    description: isText,
    format: isText,
    contentEncoding: isText,
    contentMediaType: isText,
    minimum: Number.isFinite,
    maximum: Number.isFinite,
    exclusiveMinimum: Number.isFinite,
    exclusiveMaximum: Number.isFinite,
    multipleOf: (value: unknown) => Number.isFinite(value) && Number(value) > 0,
    minLength: isSmallCount,
    maxLength: isSmallCount,
    minItems: isSmallCount,
    maxItems: isSmallCount,
    minProperties: isSmallCount,
    maxProperties: isSmallCount,
    uniqueItems: isFlag,
    deprecated: isFlag,
    readOnly: isFlag,
  }),
);
/** Rules that some server refuses, and that the model can still read in a description. */
const TOLD = new Set([
  ...['not', 'if', 'then', 'else', 'dependencies', 'dependentRequired', 'dependentSchemas'],
  ...['propertyNames', 'patternProperties', 'contains', 'minContains', 'maxContains', 'example'],
]);

/**
 * A schema of any draft in the part of draft 2020-12 that all servers take. It allows at least what the original does:
 * a rule that had to go is quoted in the description. Every reference leads to the root, or into its `$defs`.
 */
export function portableSchema(root: JsonSchema): SchemaNode {
  const find = referenceFinder(root);
  const pointers = new Map<unknown, string>([[root, '#']]);
  const definitions = new Map<string, unknown>();

  function pointerTo(target: unknown, ref: string): string {
    let pointer = pointers.get(target);
    if (!pointer) {
      const stem = (ref.split(/[/#]/).at(-1) || 'schema').replace(/[^\w.-]/g, '_');
      let name = stem;
      while (definitions.has(name)) name = `${stem}_${definitions.size}${name.slice(stem.length)}`;
      definitions.set(name, target);
      pointer = `#/$defs/${name}`;
      pointers.set(target, pointer);
    }
    return pointer;
  }

  function convert(given: unknown): SchemaNode {
    if (!isRecord(given)) return {};
    const node = modernise(given);
    const keys = Object.keys(node);
    const kept: SchemaNode = {};
    for (const key of keys) if (SIMPLE.get(key)?.(node[key])) kept[key] = node[key];
    const pattern = plainPattern(node.pattern);
    if (pattern) kept.pattern = pattern;
    const told = keys
      .filter((key) => !(key in kept) && node[key] != null && isWorthTelling(key, node[key], node))
      .map((key) => [key, node[key]] as const);
    Object.assign(kept, objectKeywords(node, convert), arrayKeywords(node, convert), unionKeywords(node, convert));
    const ref = referenceOf(node);
    const target = ref === undefined ? undefined : find(given);
    if (ref !== undefined && isRecord(target)) kept.$ref = pointerTo(target, ref);
    return tell(kept, told);
  }

  const portable = convert(root);
  // Converting one definition may add more.
  for (const [name, target] of definitions) definitions.set(name, convert(target));
  return definitions.size > 0 ? { ...portable, $defs: Object.fromEntries(definitions) } : portable;
}

/** Quotes keywords at the end of a node's description. */
export function tell(node: SchemaNode, keywords: readonly (readonly [string, unknown])[]): SchemaNode {
  if (keywords.length === 0) return node;
  return { ...node, description: `${node.description ?? ''} ${JSON.stringify(Object.fromEntries(keywords))}`.trim() };
}

function isWorthTelling(key: string, value: unknown, node: JsonSchema): boolean {
  // zod writes a long pattern beside each format, and says of every map that its keys are strings.
  if (key === 'pattern') return !node.format;
  if (key === 'propertyNames') return JSON.stringify(value) !== '{"type":"string"}';
  return TOLD.has(key) || SIMPLE.has(key);
}

type Convert = (schema: unknown) => SchemaNode;

function objectKeywords(node: JsonSchema, convert: Convert): SchemaNode {
  const keywords: SchemaNode = {};
  if (isRecord(node.properties)) {
    const allowed = Object.entries(propertiesOf(node)).filter(([, shape]) => shape !== false && shape !== undefined);
    keywords.properties = mapValues(Object.fromEntries(allowed), convert);
  }
  if (Array.isArray(node.required)) keywords.required = [...new Set(node.required.filter(isText))];
  const others = node.patternProperties ? true : node.additionalProperties;
  if (isFlag(others) || isRecord(others)) keywords.additionalProperties = isFlag(others) ? others : convert(others);
  return keywords;
}

/** OpenAI wants one object as `items` of every array, so a tuple's says what any of its places may hold. */
function arrayKeywords(node: JsonSchema, convert: Convert): SchemaNode {
  const [places, rest] = Array.isArray(node.items)
    ? [node.items, node.additionalItems]
    : [node.prefixItems, node.items];
  const prefixItems = listOf(places).map(convert);
  if (prefixItems.length === 0 && rest === undefined && !hasType(node, 'array')) return {};
  const most = Math.min(rest === false ? prefixItems.length : Infinity, Number(node.maxItems ?? Infinity));
  const bound = rest === false && { maxItems: most };
  if (prefixItems.length === 0) return { items: convert(rest), ...bound };
  const anyOf = [...new Map(prefixItems.map((place) => [JSON.stringify(place), place])).values()];
  const items = most > prefixItems.length ? convert(rest) : anyOf.length > 1 ? { anyOf } : anyOf[0];
  return { prefixItems, items, ...bound };
}

/** `oneOf` becomes `anyOf`, since branches that have lost a rule may now overlap. */
function unionKeywords(node: JsonSchema, convert: Convert): SchemaNode {
  if (!node.anyOf && !node.oneOf && !node.allOf) return {};
  const [anyOf = [], oneOf = [], allOf = []] = [node.anyOf, node.oneOf, node.allOf].map((branches) =>
    listOf(branches)
      .filter((branch) => branch !== false)
      .map(convert),
  );
  const [first, second] = [anyOf, oneOf].filter((branches) => branches.length > 0);
  if (second) allOf.push({ anyOf: second });
  return { ...(first && { anyOf: first }), ...(allOf.length > 0 && { allOf }) };
}
