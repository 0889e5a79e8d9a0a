import { cutText } from '../text.js';

const MAX_NESTING = 200;

/** Why `value`, which was parsed from `text`, cannot be used as a call's arguments. */
export function jsonProblem(text: string, value: unknown): string | undefined {
  if (text.length > MAX_NESTING && nestsPast(value, MAX_NESTING))
    return `Its arguments nest more than ${MAX_NESTING} levels deep`;
  const rounded = someLeaf(value, isHuge) && inexactInteger(text);
  return rounded ? `The integer ${cutText(rounded, 100)} would be rounded, so write it as a string` : undefined;
}

function isHuge(leaf: unknown): boolean {
  return typeof leaf === 'number' && Math.abs(leaf) > Number.MAX_SAFE_INTEGER;
}

/** Whether any key or plain value within parsed JSON passes `test`. This costs less than a search of long text. */
export function someLeaf(value: unknown, test: (leaf: unknown) => boolean): boolean {
  if (typeof value !== 'object' || value === null) return test(value);
  if (Array.isArray(value)) return value.some((item) => someLeaf(item, test));
  return Object.keys(value).some((key) => test(key) || someLeaf(value[key as keyof object], test));
}

/** The first integer in valid JSON that parsing would change, as it would a long id. */
function inexactInteger(json: string): string | undefined {
  const outsideStrings = json.replace(/\\./g, '').replace(/"[^"]*"/g, '');
  const integers = outsideStrings.match(/(?<![\d.])\d{16,}(?![\d.eE])/g) ?? [];
  return integers.find((digits) => digits.length > 308 || BigInt(Number(digits)) !== BigInt(digits));
}

/** Whether objects and lists nest deeper than `levels`. */
export function nestsPast(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => nestsPast(child, levels - 1));
}

/**
 * The one object in arguments that a server garbled: it encoded them twice, sent them again after their pieces, or put
 * an empty object beside them. Gives nothing if they hold different objects, or anything else.
 */
export function soleObject(text: string): string | undefined {
  try {
    const objects = objectsIn(text.trimStart().startsWith('"') ? JSON.parse(text) : text);
    const filled = objects.filter((object) => canonical(object) !== '{}');
    return new Set(filled.map(canonical)).size > 1 ? undefined : (filled[0] ?? objects[0]);
  } catch {
    return undefined;
  }
}

/** Whether two calls' arguments differ at most in spacing, escapes and the order of keys. */
export function sameArguments(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  try {
    const [first, second] = [a, b].map((json) => canonical(typeof json === 'string' ? json : JSON.stringify(json)));
    return first === second;
  } catch {
    return false;
  }
}

function canonical(json: string): string {
  const value: unknown = JSON.parse(json);
  // Parsing would make two long ids look alike.
  if (jsonProblem(json, value)) return json;
  return JSON.stringify(value, (_, part) =>
    part?.constructor === Object ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part,
  );
}

/** Splits objects that stand side by side. Gives none if anything else stands among them, or the last is cut. */
function objectsIn(text: string): string[] {
  const objects: string[] = [];
  let depth = 0;
  let start = 0;
  let quoted = false;
  for (let at = 0; at < text.length; at++) {
    const sign = text.charAt(at);
    if (depth === 0 && sign !== '{' && sign.trim()) return [];
    if (quoted && sign === '\\') at++;
    else if (sign === '"') quoted = !quoted;
    else if (!quoted && sign === '{' && depth++ === 0) start = at;
    else if (!quoted && sign === '}' && --depth === 0) objects.push(text.slice(start, at + 1));
  }
  return depth === 0 ? objects : [];
}
