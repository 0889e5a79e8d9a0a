import { cutText } from '../text.js';

const MAX_NESTING = 200;

/** What parsed JSON holds that a call's arguments should not. */
interface Flaws {
  isDeep?: boolean;
  hasHugeNumber?: boolean;
  hasLoneSurrogate?: boolean;
}

/** Looks through parsed JSON once, which costs less than searching its text. */
export function flawsOf(value: unknown, levels = MAX_NESTING, flaws: Flaws = {}): Flaws {
  if (typeof value === 'string') flaws.hasLoneSurrogate ||= !value.isWellFormed();
  else if (typeof value === 'number') flaws.hasHugeNumber ||= Math.abs(value) > Number.MAX_SAFE_INTEGER;
  if (typeof value !== 'object' || value === null) return flaws;
  if (levels === 0) flaws.isDeep = true;
  else if (Array.isArray(value)) for (const item of value) flawsOf(item, levels - 1, flaws);
  else {
    for (const key in value) {
      flaws.hasLoneSurrogate ||= !key.isWellFormed();
      flawsOf(value[key as keyof object], levels - 1, flaws);
    }
  }
  return flaws;
}

/** Why `value`, which was parsed from `text`, cannot be used as a call's arguments. */
export function jsonProblem(text: string, value: unknown, flaws = flawsOf(value)): string | undefined {
  if (flaws.isDeep) return `Its arguments nest more than ${MAX_NESTING} levels deep`;
  const rounded = flaws.hasHugeNumber && inexactInteger(text);
  return rounded ? `The integer ${cutText(rounded, 100)} would be rounded, so write it as a string` : undefined;
}

/** The first integer in valid JSON that parsing would change, as it would a long id. */
function inexactInteger(json: string): string | undefined {
  const outsideStrings = json.replace(/\\./g, '').replace(/"[^"]*"/g, '');
  const integers = outsideStrings.match(/(?<![\d.])\d{16,}(?![\d.eE])/g) ?? [];
  return integers.find((digits) => digits.length > 308 || BigInt(Number(digits)) !== BigInt(digits));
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
