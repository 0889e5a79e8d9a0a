import type { JsonSchema } from '../json.js';

/** What a `$ref` such as `#/$defs/a` points to within `root`. A reference that leads nowhere gives `undefined`. */
export function resolveRef(root: JsonSchema, ref: string): unknown {
  const [start, ...steps] = ref.split('/');
  if (start !== '#') return undefined;
  return steps.reduce<unknown>((node, step) => {
    if (typeof node !== 'object' || node === null) return undefined;
    // A pointer in a URI is percent-encoded (RFC 6901, section 6), but some generators leave names as they are.
    const keys = [percentDecoded(step), step].map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
    const key = keys.find((candidate) => Object.hasOwn(node, candidate));
    return key === undefined ? undefined : (node as JsonSchema)[key];
  }, root);
}

function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
