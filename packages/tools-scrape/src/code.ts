import { type AnyNode, type Element, hasChildren, isTag, isText } from 'domhandler';
import { lettersOf } from './elements.js';
import { decorate } from './meaning.js';
import { joinApart } from './text.js';

/** One piece of code in a `pre`. */
export interface Sample {
  readonly code: string;
  readonly language: string;
}

const NUMBER_CLASS = /(^|[\s_-])(line-?(nos?|nums?|numbers?)|linenodiv|lnt?|gutter)($|[\s_-])/i;
const LINE_CLASS = /(^|\s)(\w+-)?line(\s|$)/;
const LINE_TAGS = new Set(['br', 'div', 'p', 'li', 'tr']);
const MARKED_TAGS = new Set(['sup', 'sub', 's', 'del', 'strike']);

const isNamed = (node: AnyNode | null | undefined, name: string): node is Element =>
  !!node && isTag(node) && node.name === name;
const holdsPre = (node: AnyNode): boolean => isTag(node) && (node.name === 'pre' || node.children.some(holdsPre));

/** Whether an element is a column of line numbers beside a block of code. */
export function isGutter(node: Element): boolean {
  return NUMBER_CLASS.test(node.attribs.class ?? '') && holdsPre(node) && isLineNumber(node);
}

/** Whether a `code` outside a `pre` is a block all the same. */
export function isMultilineCode(node: Element): boolean {
  const breaks = node.children.some((child) => isNamed(child, 'br') || isNamed(child, 'div'));
  return (breaks || languageOf(node) !== '') && codeText(node).trim().includes('\n');
}

/** The samples in a block of code. Node's docs, for one, put an ESM and a CommonJS sample in one `pre`. */
export function samplesOf(pre: Element): Sample[] {
  const codes = pre.children.filter((child) => isNamed(child, 'code'));
  const areApart =
    codes.length > 1 && codes.every(languageOf) && pre.children.every((c) => isTag(c) || !lettersOf(c).trim());
  return (areApart ? codes : [pre])
    .map((node) => ({
      code: codeText(node).trimEnd(),
      language: [node, ...node.children.filter(isTag)].map(languageOf).find(Boolean) ?? '',
    }))
    .filter(({ code }) => code !== '');
}

/** Code with its white space, and without the line numbers and controls that highlighters put into it. */
export function codeText(node: AnyNode): string {
  if (!hasChildren(node)) return isText(node) ? node.data : '';
  return joinApart(
    node.children,
    (child) => {
      if (!isTag(child)) return codeText(child);
      if (isControl(child) || isLineNumber(child)) return '';
      const text = codeText(child);
      if (MARKED_TAGS.has(child.name)) return decorate(child, text);
      return endsLine(child) && !text.endsWith('\n') ? `${text}\n` : text;
    },
    true,
  );
}

function languageOf({ attribs }: Element): string {
  return /\blang(?:uage)?-([\w+#-]+)/.exec(attribs.class ?? '')?.[1] ?? '';
}

function isControl(node: Element): boolean {
  if (['input', 'svg', 'style', 'script'].includes(node.name)) return true;
  const mayBeButton = node.name === 'button' || node.attribs.role === 'button' || node.attribs.class?.includes('copy');
  // Some docs make a button of a name in the code, to show its type.
  return (
    !!mayBeButton &&
    (/^\s*cop(y|ied)\b.{0,20}\s*$/i.test(lettersOf(node)) || (node.name === 'button' && isNamed(node.parent, 'pre')))
  );
}

function isLineNumber(node: Element): boolean {
  const { class: classes, style } = node.attribs;
  const isMarked = (classes && NUMBER_CLASS.test(classes)) || (style && /user-select\s*:\s*none/.test(style));
  // Prism gives the same class to the code itself.
  return !!isMarked && node.name !== 'code' && /^\s*\d[\d\s.:|]*$/.test(lettersOf(node));
}

/** Highlighters make lines of elements, which only their style sheets break. */
function endsLine(node: Element): boolean {
  if (LINE_TAGS.has(node.name)) return true;
  const { next } = node;
  if (!next || !isTag(next) || next.name !== node.name) return false;
  const classes = node.attribs.class ?? '';
  // Pygments' short classes mark the tokens of one line.
  const isLine =
    node.name === 'code' ? !/^[a-z]{1,2}\d?$/.test(classes) : LINE_CLASS.test(classes) || 'data-line' in node.attribs;
  return isLine && !lettersOf(next).startsWith('\n');
}
