import { type ChildNode, type Element, hasChildren, isComment, type ParentNode } from 'domhandler';
import { hasText, lettersOf, walk } from './elements.js';

/** React's calls that move streamed content: `$RC` and `$RR` name the boundary first, and `$RS` the content. */
const REACT_MOVE = /\$R([CRS])\("([^"]+)","([^"]+)"/g;
const PANEL_CLASS = /tab-?(pane|panel|content|item)|tabs?_+(panel|content)|accordion/i;

/** Changes a page's tree to what a reader can get to see: streamed content is put in place, and panels are opened. */
export function reveal(root: Element): void {
  const byId = new Map<string, Element>();
  const controlled = new Set<string>();
  const scripts: Element[] = [];
  const hidden: Element[] = [];
  const labelled: Element[] = [];
  walk(root, (node) => {
    const { name, attribs } = node;
    if (attribs.id) byId.set(attribs.id, node);
    if (attribs.hidden !== undefined) hidden.push(node);
    if (attribs['aria-labelledby']) labelled.push(node);
    for (const id of attribs['aria-controls']?.split(/\s+/) ?? []) controlled.add(id);
    if (name === 'script') scripts.push(node);
    if (name === 'template' && attribs.shadowrootmode) {
      node.name = 'div';
      adopt(
        node,
        node.children.flatMap((fragment) => (hasChildren(fragment) ? fragment.children : [])),
      );
    }
    return true;
  });
  for (const { attribs } of hidden) {
    const isPanel =
      attribs.role === 'tabpanel' || controlled.has(attribs.id ?? '') || PANEL_CLASS.test(attribs.class ?? '');
    if (isPanel) delete attribs.hidden;
  }
  for (const node of labelled) {
    const label = byId.get(node.attribs['aria-labelledby']?.split(' ')[0] ?? '');
    const isIcon = node.name === 'svg' || node.attribs.role === 'img';
    if (label && isIcon && !hasText(node)) node.attribs['aria-label'] ??= lettersOf(label).slice(0, 200);
  }
  for (const [, kind, first = '', second = ''] of scripts.map(lettersOf).join('\n').matchAll(REACT_MOVE)) {
    const [place, content] = (kind === 'S' ? [second, first] : [first, second]).map((id) => byId.get(id));
    if (place?.name === 'template' && content && !contains(content, place)) fill(place, content, kind !== 'S');
  }
}

function contains(outer: Element, node: ParentNode | null): boolean {
  return node !== null && (node === outer || contains(outer, node.parent));
}

/** Puts streamed content where its placeholder is. A boundary's fallback follows that, up to the comment `/$`. */
function fill(place: Element, content: Element, hasFallback: boolean): void {
  const { parent } = place;
  if (!parent) return;
  const siblings = parent.children;
  const start = siblings.indexOf(place);
  if (start < 0) return;
  let end = start + 1;
  for (let depth = 1; hasFallback && end < siblings.length; end++) {
    const node = siblings[end] as ChildNode;
    if (isComment(node)) depth += node.data === '/$' ? -1 : node.data.startsWith('$') ? 1 : 0;
    if (depth === 0) break;
  }
  const moved = content.children;
  content.children = [];
  adopt(parent, siblings.slice(0, start).concat(moved, siblings.slice(end)));
}

function adopt(parent: ParentNode, children: ChildNode[]): void {
  parent.children = children;
  for (const [i, child] of children.entries()) {
    child.parent = parent;
    child.prev = children[i - 1] ?? null;
    child.next = children[i + 1] ?? null;
  }
}
