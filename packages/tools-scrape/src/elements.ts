import { type AnyNode, type Element, hasChildren, isTag, isText } from 'domhandler';

const words = (list: string): Set<string> => new Set(list.split(' '));
const UNSEEN = words('head script style template canvas object audio video datalist rp');

/** Elements that begin a line of their own. */
export const BLOCKS = words(
  'address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure footer form ' +
    'h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre search section summary table td th tr ul',
);
/** Inline, but never part of the word beside them. */
export const APART = words('br button label option select textarea');

/** Whether an element holds nothing to read. KaTeX draws each formula a second time, in pieces, after its MathML. */
export function isUnseen({ name, attribs }: Element): boolean {
  if (name === 'script') return !attribs.type?.startsWith('math/tex');
  return UNSEEN.has(name) || attribs.class === 'katex-html';
}

/** Whether the `hidden` attribute keeps an element from readers. */
export function isHidden({ attribs }: Element): boolean {
  return attribs.hidden !== undefined && attribs.hidden !== 'until-found';
}

/** Visits the elements under a node in document order. `false` from the visitor skips an element's descendants. */
export function walk(node: AnyNode, visit: (element: Element) => boolean | undefined): void {
  if (!hasChildren(node)) return;
  for (const child of node.children) if (isTag(child) && visit(child) !== false) walk(child, visit);
}

/** The letters under a node, with nothing added. */
export function lettersOf(node: AnyNode): string {
  if (!hasChildren(node)) return isText(node) ? node.data : '';
  return node.children.map(lettersOf).join('');
}

/** Whether a node has any text to read. */
export function hasText(node: AnyNode): boolean {
  if (isText(node)) return /\S/.test(node.data);
  return isTag(node) && !isUnseen(node) && node.children.some(hasText);
}

/** Whether an element is all that a table cell holds. */
export function fillsCell(node: Element): boolean {
  const { parent } = node;
  if (!parent || !isTag(parent) || parent.children.length > 5) return false;
  if (parent.children.some((child) => child !== node && (isTag(child) || hasText(child)))) return false;
  return parent.name === 'td' || fillsCell(parent);
}
