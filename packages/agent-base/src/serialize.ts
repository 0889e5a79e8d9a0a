type Rewrite = (value: unknown) => unknown;

/** Any value as text for a model: a string as it is, anything else as JSON. Never throws. */
export function serialize(value: unknown, rewrite?: Rewrite): string {
  if (typeof value === 'string') return value;
  try {
    return JSON.stringify(value, replacer(rewrite)) ?? '';
  } catch (error) {
    return `[A value that could not be serialised: ${error instanceof Error ? error.message : 'unknown cause'}]`;
  }
}

function replacer(rewrite: Rewrite | undefined) {
  const ancestors: { given: object; written: unknown }[] = [];
  return function (this: Record<string, unknown>, key: string, converted: unknown): unknown {
    // A Buffer's own `toJSON` would list every byte.
    const raw = typeof converted === 'object' && ArrayBuffer.isView(this[key]) ? this[key] : converted;
    const given = rewrite ? rewrite(raw) : raw;
    if (typeof given !== 'object' || given === null) return plainScalar(given);
    while (ancestors.length > 0 && ancestors.at(-1)?.written !== this) ancestors.pop();
    if (ancestors.some((ancestor) => ancestor.given === given)) return '[Circular]';
    const written = plainObject(given);
    ancestors.push({ given, written });
    return written;
  };
}

function plainScalar(value: unknown): unknown {
  const lossy = typeof value === 'number' ? !Number.isFinite(value) : ['bigint', 'symbol'].includes(typeof value);
  return lossy ? String(value) : value;
}

function plainObject(value: object): unknown {
  if (value instanceof Map || value instanceof Set) return [...value];
  if (value instanceof Error) return { ...value, name: value.name, message: value.message };
  if (value instanceof RegExp) return String(value);
  if (value instanceof ArrayBuffer || ArrayBuffer.isView(value)) return `[${value.byteLength} bytes]`;
  return value;
}
