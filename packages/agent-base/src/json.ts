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
  if (Array.isArray(value)) return Array.from(value, (item) => copy(item) ?? null) as T;
  if (isRecord(value) && Object.getPrototypeOf(value) === Object.prototype && !value.toJSON) {
    // Spread first, so that a key named `__proto__` stays a field.
    const fields: Record<string, unknown> = { ...value };
    for (const key of Object.keys(fields)) {
      fields[key] = copy(fields[key]);
      if (fields[key] === undefined) delete fields[key];
    }
    for (const symbol of Object.getOwnPropertySymbols(fields)) Reflect.deleteProperty(fields, symbol);
    return fields as T;
  }
  const json = JSON.stringify(value);
  return json && JSON.parse(json);
}
