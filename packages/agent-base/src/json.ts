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

/** A value as a store would give it back, so that the memory store behaves like any other. Strings are shared. */
export function copy<T>(value: T): T {
  if (typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) return value;
  if (Array.isArray(value)) return Array.from(value, (item) => copy(item) ?? null) as T;
  if (isRecord(value) && Object.getPrototypeOf(value) === Object.prototype && !value.toJSON) {
    const fields = Object.entries(value).map(([key, field]) => [key, copy(field)]);
    return Object.fromEntries(fields.filter(([, field]) => field !== undefined));
  }
  const json = JSON.stringify(value);
  return json && JSON.parse(json);
}
