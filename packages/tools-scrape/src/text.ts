import { type AnyNode, isTag } from 'domhandler';

/** Collapses white space, and trims. */
export const oneLine = (text: string): string => text.replace(/\s{2,}|[^\S ]/g, ' ').trim();

/**
 * Stands for a line break or space that must outlive the collapsing of white space: those of code, and indents.
 * The HTML parser lets no NUL through, so none can come from the page.
 */
export const KEEP = '\0';
/** Keeps a text's white space from being collapsed. */
export const protect = (text: string): string =>
  text.replaceAll('\n', `${KEEP}n`).replaceAll(' ', `${KEEP}s`).replaceAll('\t', `${KEEP}t`);
/** Undoes `protect`. */
export const restore = (text: string): string =>
  text.replaceAll(`${KEEP}n`, '\n').replaceAll(`${KEEP}s`, ' ').replaceAll(`${KEEP}t`, '\t');

/** Marks go inside the spaces around a text, and an empty text gets none. */
export function wrap(text: string, open: string, close: string): string {
  const inner = oneLine(text);
  if (inner === '') return text;
  const start = text.length - text.trimStart().length;
  return text.slice(0, start) + open + inner + close + text.slice(text.trimEnd().length);
}

/** A search result marks part of a number, which stays one number. */
const isBoundary = (node: AnyNode): boolean => isTag(node) && node.name !== 'mark' && node.name !== 'wbr';
/** The end of one text, a line feed, and the start of the next. */
const WOULD_FUSE = /\p{Nd}\*{0,3}\n\*{0,3}[\p{Nd}$€£¥]|`\n`|~\n~/u;
/** Between two elements, also `5 kg` before `6 kg`, and `10` before `-20%`. */
const WOULD_FUSE_ELEMENTS = /\d ?[\p{L}\p{Sc}%]{1,3}\n\p{Sc}?\d|\d\n[-+−]\p{Sc}?\d/u;
const NEAR = 5;

/**
 * Joins the texts of sibling nodes. A style sheet may set elements apart, so a space keeps their numbers from fusing.
 * In code and formulas, where each token has an element, only two digits are kept apart.
 */
export function joinApart(nodes: readonly AnyNode[], textOf: (node: AnyNode) => string, isCode = false): string {
  let joined = '';
  let last = '';
  let afterElement = false;
  for (const node of nodes) {
    const text = textOf(node);
    const isElement = isBoundary(node);
    // An icon with no label still stands between two numbers.
    afterElement ||= isElement && text === '' && !isCode;
    if (text === '') continue;
    if (afterElement || isElement) {
      const seam = `${last.replaceAll('\n', ' ')}\n${text.slice(0, 4).replaceAll('\n', ' ')}`;
      if (WOULD_FUSE.test(seam) || (afterElement && isElement && !isCode && WOULD_FUSE_ELEMENTS.test(seam)))
        joined += ' ';
    }
    joined += text;
    last = text.slice(-NEAR);
    afterElement = isElement;
  }
  return joined;
}
