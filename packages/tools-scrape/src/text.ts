import { type AnyNode, isTag } from 'domhandler';

/** Collapses white space, and trims. */
export const oneLine = (text: string): string => text.replace(/\s{2,}|[^\S ]/g, ' ').trim();

/** Marks go inside the spaces around a text, and an empty text gets none. */
export function wrap(text: string, open: string, close: string): string {
  const inner = oneLine(text);
  if (inner === '') return text;
  const start = text.length - text.trimStart().length;
  return text.slice(0, start) + open + inner + close + text.slice(text.trimEnd().length);
}

/** A search result marks part of a number, which stays one number. */
const isBoundary = (node: AnyNode): boolean => isTag(node) && node.name !== 'mark';
const WOULD_FUSE = /^(\d[\d$€£¥]|``|~~)$/;

/** Joins the texts of sibling nodes. A style sheet may set elements apart, so a space keeps their numbers from fusing. */
export function joinApart(nodes: readonly AnyNode[], textOf: (node: AnyNode) => string): string {
  let joined = '';
  let last = '';
  let afterElement = false;
  for (const node of nodes) {
    const text = textOf(node);
    if (text === '') continue;
    const isElement = isBoundary(node);
    if ((afterElement || isElement) && WOULD_FUSE.test(last + text[0])) joined += ' ';
    joined += text;
    last = text.charAt(text.length - 1);
    afterElement = isElement;
  }
  return joined;
}
