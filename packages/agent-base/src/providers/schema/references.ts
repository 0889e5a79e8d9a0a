import { isRecord, type JsonSchema } from '../../json.js';
import { resolveRef } from '../../kit/resolve-ref.js';
import { childrenOf } from '../../schema/walk.js';

// Only a base for relative ids; nothing is ever fetched.
const ORIGIN = 'schema:/root';

/** A schema's reference, in any draft's keyword. A dynamic one is read as if it were static. */
export function referenceOf(node: JsonSchema): string | undefined {
  return [node.$ref, node.$dynamicRef, node.$recursiveRef].find((ref) => typeof ref === 'string');
}

/** Makes a function that finds what a node of `root` refers to, by pointer, anchor or id. */
export function referenceFinder(root: JsonSchema): (node: JsonSchema) => unknown {
  const named = new Map<string, JsonSchema>([[ORIGIN, root]]);
  const bases = new Map<JsonSchema, string>();

  function index(node: JsonSchema, outer: string): void {
    const id = node.$id ?? node.id;
    const [base, fragment] = locate(typeof id === 'string' ? id : '', outer);
    if (base !== outer) named.set(base, node);
    for (const anchor of [fragment, node.$anchor, node.$dynamicAnchor])
      if (anchor) named.set(`${base}#${anchor}`, node);
    bases.set(node, base);
    for (const child of childrenOf(node)) index(child, base);
  }

  return (node) => {
    // Only now, since most schemas refer to nothing.
    if (bases.size === 0) index(root, ORIGIN);
    const ref = referenceOf(node) ?? '';
    const [base, fragment] = locate(ref, bases.get(node) ?? ORIGIN);
    const resource = named.get(base);
    if (!isRecord(resource)) return undefined;
    if (fragment && !fragment.startsWith('/')) return named.get(`${base}#${fragment}`);
    // Generators give a definition an id, and still point from the root.
    return resolveRef(resource, `#${fragment}`) ?? (ref.startsWith('#') ? resolveRef(root, ref) : undefined);
  };
}

function locate(reference: string, base: string): [base: string, fragment: string] {
  const [address = '', ...fragment] = reference.split('#');
  const absolute = address && URL.canParse(address, base) ? new URL(address, base).href : address;
  return [absolute || base, fragment.join('#')];
}
