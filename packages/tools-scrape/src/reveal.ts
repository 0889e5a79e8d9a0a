import { type ChildNode, type Element, hasChildren, isComment, type ParentNode } from 'domhandler';
import { inlineClassStyles } from './class-styles.js';
import { hasText, lettersOf, walk } from './elements.js';

interface Move {
  readonly content: Element;
  readonly hasFallback: boolean;
}

/** React's calls that move streamed content: `$RC` and `$RR` name the boundary first, and `$RS` the content. */
const REACT_MOVE = /\$R([CRS])\("([^"]+)","([^"]+)"/g;
const PANEL_CLASS = /tab-?(pane|panel|content|item)|tabs?_+(panel|content)|accordion/i;

/** Changes a page's tree to what a reader can get to see: streamed content is put in place, and panels are opened. */
export function reveal(root: Element): void {
  const byId = new Map<string, Element>();
  const controlled = new Set<string>();
  const scripts: Element[] = [];
  const sheets: Element[] = [];
  const hidden: Element[] = [];
  const labelled: Element[] = [];
  walk(root, (node) => {
    const { name, attribs } = node;
    if (attribs.id) byId.set(attribs.id, node);
    if (attribs.hidden !== undefined) hidden.push(node);
    if (attribs['aria-labelledby']) labelled.push(node);
    for (const id of attribs['aria-controls']?.split(/\s+/) ?? []) controlled.add(id);
    if (name === 'script') scripts.push(node);
    if (name === 'style') sheets.push(node);
    if (name === 'template' && attribs.shadowrootmode) {
      node.name = 'div';
      adopt(
        node,
        node.children.flatMap((fragment) => (hasChildren(fragment) ? fragment.children : [])),
      );
    }
    return true;
  });
  inlineClassStyles(root, sheets);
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
  const moves = new Map<ChildNode, Move>();
  for (const [, kind, first = '', second = ''] of scripts.map(lettersOf).join('\n').matchAll(REACT_MOVE)) {
    const [place, content] = (kind === 'S' ? [second, first] : [first, second]).map((id) => byId.get(id));
    if (place?.name === 'template' && content) moves.set(place, { content, hasFallback: kind !== 'S' });
  }
  for (const parent of new Set([...moves.keys()].map((place) => place.parent))) {
    if (parent) adopt(parent, filled(parent.children, moves));
  }
}

/** Swaps each placeholder for its streamed content. A boundary's fallback follows it, up to the comment `/$`. */
function filled(nodes: readonly ChildNode[], moves: ReadonlyMap<ChildNode, Move>): ChildNode[] {
  let fallbackDepth = 0;
  return nodes.flatMap((node) => {
    if (fallbackDepth > 0) {
      if (isComment(node)) fallbackDepth += node.data === '/$' ? -1 : node.data.startsWith('$') ? 1 : 0;
      return fallbackDepth > 0 ? [] : node;
    }
    const move = moves.get(node);
    if (!move) return node;
    if (move.hasFallback) fallbackDepth = 1;
    // Emptied first, so that content which holds its own placeholder is not filled in for ever.
    return filled(move.content.children.splice(0), moves);
  });
}

function adopt(parent: ParentNode, children: ChildNode[]): void {
  parent.children = children;
  for (const [i, child] of children.entries()) {
    child.parent = parent;
    child.prev = children[i - 1] ?? null;
    child.next = children[i + 1] ?? null;
  }
}
