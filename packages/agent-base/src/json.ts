/** A value that survives `JSON.stringify` and `JSON.parse` unchanged. */
export type Json = string | number | boolean | null | readonly Json[] | JsonObject;

/** A JSON object. A field that is `undefined` counts as absent. */
export type JsonObject = { readonly [key: string]: Json | undefined };

/** A JSON Schema, as plain data. */
export type JsonSchema = { readonly [keyword: string]: unknown };

/** Whether a value is an object other than an array. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value of JSON text, or `undefined` if the text is not JSON. */
export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A value as a store would give it back, so that the memory store behaves like any other. Strings are shared. */
export function copy<T>(value: T): T {
  if (typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) return value;
  if (Array.isArray(value)) return [...value].map((item) => copy(item) ?? null) as T;
  if (isPlain(value)) {
    const fields: Record<string, unknown> = {};
    for (const key of Object.keys(value)) {
      const field = copy(value[key]);
      if (field !== undefined) fields[key] = field;
    }
    return fields as T;
  }
  const json = JSON.stringify(value);
  return json && JSON.parse(json);
}

/** Whether JSON takes an object's fields as they are, and each can be assigned, which `__proto__` cannot. */
function isPlain(value: unknown): value is Record<string, unknown> {
  if (!isRecord(value) || Object.getPrototypeOf(value) !== Object.prototype) return false;
  return !value.toJSON && !Object.hasOwn(value, '__proto__');
}
