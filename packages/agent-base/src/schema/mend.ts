import { isRecord, type JsonSchema, tryParseJson } from '../json.js';
import { jsonProblem } from '../model/json-text.js';
import {
  alternatives,
  branchesOf,
  declaring,
  hasType,
  itemSchemas,
  listOf,
  propertiesOf,
  requiredOf,
  valueSchemas,
} from './walk.js';

/**
 * A copy of what a model wrote, without two slips that have only one reading: `null` for an optional property that
 * cannot be null, and JSON as text where the schema allows no text.
 */
export function mendSlips(value: unknown, root: JsonSchema): unknown {
  function mend(given: unknown, schemas: readonly unknown[]): unknown {
    if (schemas.length === 0 || schemas.includes(true)) return given;
    const choices = alternatives(schemas, root);
    const value = typeof given === 'string' ? decode(given, choices) : given;
    if (Array.isArray(value)) return value.map((item, index) => mend(item, itemSchemas(choices, index)));
    if (!isRecord(value)) return value;

    const fitting = choices.filter((node) => fits(value, node));
    const shapes = fitting.length > 0 ? fitting : choices;
    const entries = Object.entries(value).flatMap(([key, child]): [string, unknown][] => {
      const inner = valueSchemas(shapes, key);
      if (child !== null && child !== 'null') return [[key, mend(child, inner)]];
      const isOptional = declaring(shapes, key).some((node) => !requiredOf(node).includes(key));
      const options = alternatives(inner, root);
      const isAbsent = isOptional && !inner.includes(true) && !allows(options, null) && !allows(options, child);
      return isAbsent ? [] : [[key, mend(child, inner)]];
    });
    return Object.fromEntries(entries);
  }
  return mend(value, [root]);
}

function decode(text: string, choices: readonly JsonSchema[]): unknown {
  if (allows(choices, text)) return text;
  const value = tryParseJson(text);
  return value !== undefined && allows(choices, value) && !jsonProblem(text, value) ? value : text;
}

/** Whether a branch of a union declares every key of the value, and agrees with its tags. */
function fits(value: object, node: JsonSchema): boolean {
  const properties = propertiesOf(node);
  return Object.entries(value).every(([key, child]) => {
    const shape = properties[key];
    return isRecord(shape) && (child === null || !('const' in shape) || shape.const === child);
  });
}

/** Whether any alternative takes values of this one's type. */
function allows(choices: readonly JsonSchema[], value: unknown): boolean {
  const type = typeOf(value);
  return choices.some((node) => {
    if (value === null && node.nullable === true) return true;
    if ('const' in node) return typeOf(node.const) === type;
    if (node.enum) return listOf(node.enum).some((member) => typeOf(member) === type);
    if (node.type) return hasType(node, type) || (type === 'number' && hasType(node, 'integer'));
    return !node.$ref && branchesOf(node).length === 0;
  });
}

function typeOf(value: unknown): string {
  return value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
}
