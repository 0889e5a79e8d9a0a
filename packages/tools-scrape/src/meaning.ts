// What markup says beyond its letters, in the notation that Markdown and plain text share.
import { type AnyNode, type Element, isTag, isText } from 'domhandler';
import { BLOCKS, fillsCell, hasText, lettersOf, walk } from './elements.js';
import { formulaOf } from './math.js';
import { oneLine, wrap } from './text.js';

const ICON_CLASS = /(?:^|\s)(?:fa|bi|mdi|ti|ri|pi|ph|lucide|octicon|glyphicon|feather|icon|icon-tabler)-+([\w-]+)/g;
const ICON_STYLE = /^(solid|regular|light|brands|fw|xs|sm|md|lg|xl|\d+x|icon)$/;
const VERDICT = /(^|[-_])(check(mark)?|tick|ok|yes|no|x|xmark|times|cross|minus|ban)($|[-_])/i;
const STRUCK_CLASS =
  /(^|\s)((text-(decoration-)?)?line-through|strike-?(through|out)|(old|was)[-_]?price|price[-_]*(old|was))(\s|$)/i;
const SHIFT_STYLE = /vertical-align\s*:\s*su(per|b)\b/i;
/** A bare `sub` is left out, since it more often means a subtitle. */
const SHIFT_CLASS = /(^|\s)(sup|superscript|subscript|align-su(per|b))(\s|$)/i;
/** A style sheet draws the mark of an empty cell with such a class. */
const VERDICT_CLASS =
  /(?<=^|\s)((is|cell|table)-)?(yes|no|true|false|check(ed)?|tick|cross|(un|not-)?(supported|included|available))(?=\s|$)/i;
const CHECKED: Readonly<Record<string, string>> = { true: '[x] ', false: '[ ] ', mixed: '[-] ' };

/** The text that stands for a whole element, such as an icon, a form field or a formula. */
export function meaningOf(node: Element): string | undefined {
  const { name, attribs } = node;
  switch (name) {
    case 'math':
      return formulaOf(node);
    case 'script':
      return `$${oneLine(lettersOf(node))}$`;
    case 'svg':
      return drawing(node);
    case 'input':
      return field(node);
    case 'progress':
    case 'meter':
      return attribs.value && `[${attribs.value} of ${attribs.max ?? 1}]`;
    case 'img':
    case 'iframe':
    case 'a':
      return;
  }
  if (attribs.role === 'img' && attribs['aria-label']) return bracket(attribs['aria-label']);
  // A rating, say, whose stars are icons with no labels.
  const label = ['span', 'div', 'td'].includes(name) && !attribs['aria-checked'] && attribs['aria-label'];
  if (label && node.children.some(isTag) && holdsOnlyIcons(node)) return bracket(label);
  if (!['i', 'span', 'td'].includes(name) || attribs['aria-checked'] || node.children.length > 1) return;
  const [only] = node.children;
  if (only && (isTag(only) || hasText(only))) return;
  return bracket(attribs['aria-label'] || attribs.title || unlabelledIcon(node)) || undefined;
}

function holdsOnlyIcons({ children }: Element): boolean {
  return children.every((child) =>
    isTag(child)
      ? child.name === 'svg' || (['i', 'span'].includes(child.name) && holdsOnlyIcons(child))
      : !hasText(child),
  );
}

/** Adds to an element's text what its tag or attributes say about that text. */
export function decorate(node: Element, text: string): string {
  const { name, attribs } = node;
  const shift = shiftOf(node);
  if (shift === 'up') return isFraction(node) ? ` ${text}` : wrap(text, '^(', ')');
  if (shift === 'down') return isFraction(node.prev?.prev) ? text : wrap(text, '_(', ')');
  if (name === 'rt') return wrap(text, '(', ')');
  if (name === 'option' && attribs.selected !== undefined) return wrap(text, '', ' (selected)');
  // A cell is given without its row.
  if (isStruck(node) || ((name === 'td' || name === 'th') && isStruck(node.parent as Element))) {
    return text.replace(/[^\n]+/g, (line) => (/^\s*~~[^~]*~~\s*$/.test(line) ? line : wrap(line, '~~', '~~')));
  }
  const state = attribs['aria-checked'];
  if (state && Object.hasOwn(CHECKED, state)) return CHECKED[state] + text;
  if (attribs.style && !BLOCKS.has(name) && /display\s*:\s*none/i.test(attribs.style)) return asHidden(text);
  return attribs['aria-label'] && text.trim() === '' && name === 'a' ? attribs['aria-label'] : text;
}

function shiftOf(node: AnyNode | null | undefined): 'up' | 'down' | undefined {
  if (!node || !isTag(node)) return;
  const { name, attribs } = node;
  if (name === 'sup' || name === 'sub') return name === 'sup' ? 'up' : 'down';
  if (BLOCKS.has(name) || name === 'td' || name === 'th') return;
  const found =
    (attribs.style && SHIFT_STYLE.exec(attribs.style)) || (attribs.class && SHIFT_CLASS.exec(attribs.class));
  if (found) return /sup/i.test(found[0]) ? 'up' : 'down';
}

/** Whether a raised text, a slash and a lowered text begin here. */
function isFraction(top: AnyNode | null | undefined): boolean {
  const slash = top?.next;
  return (
    !!slash && isText(slash) && /^[/⁄]$/.test(slash.data) && shiftOf(top) === 'up' && shiftOf(slash.next) === 'down'
  );
}

/** Marks a line of text that a browser would not show. */
export function asHidden(text: string): string {
  return text.includes('\n') ? text : wrap(text, ' [hidden: ', '] ');
}

function isStruck({ name, attribs }: Element): boolean {
  if (name === 's' || name === 'del' || name === 'strike') return true;
  if (attribs?.style && /text-decoration[^;]*line-through/i.test(attribs.style)) return true;
  return !!attribs?.class && STRUCK_CLASS.test(attribs.class);
}

const bracket = (label = ''): string => (label.trim() ? `[${oneLine(label)}]` : '');

function field({ attribs }: Element): string {
  const type = attribs.type?.toLowerCase();
  if (type === 'checkbox' || type === 'radio') return attribs.checked === undefined ? '[ ] ' : '[x] ';
  return type === 'hidden' || type === 'password' ? '' : bracket(attribs.value ?? attribs.alt);
}

function drawing(svg: Element): string {
  const texts: string[] = [];
  walk(svg, (node) => {
    // A sprite sheet draws nothing where it stands.
    if (node.name === 'defs' || node.name === 'symbol') return false;
    if (!['title', 'text', 'foreignObject'].includes(node.name)) return true;
    texts.push(node.children.map(lettersOf).join(' '));
    return false;
  });
  const label = svg.attribs['aria-label'] || svg.attribs.title || texts.filter((text) => text.trim()).join(', ');
  return bracket(label || unlabelledIcon(svg));
}

/** Most icons without a label only adorn. One is named if it says yes or no, or is all that a cell holds. */
function unlabelledIcon(node: Element): string | undefined {
  const { attribs, children } = node;
  const use = children.filter(isTag).find(({ name }) => name === 'use')?.attribs.href;
  const classes = [...(attribs.class ?? '').matchAll(ICON_CLASS)].map(([, name = '']) => name);
  // Material UI names an icon as in `CheckCircleIcon`.
  const material = /^(\w+)Icon$/
    .exec(attribs['data-testid'] ?? '')?.[1]
    ?.replace(/(?<=.)[A-Z]/g, '-$&')
    .toLowerCase();
  const names = [
    attribs['data-icon'],
    material,
    use?.split('#').at(-1),
    ...classes.filter((name) => !ICON_STYLE.test(name)),
  ];
  const ofCell = node.name === 'td' ? VERDICT_CLASS.exec(attribs.class ?? '')?.[0] : undefined;
  const verdict = names.find((name) => name && VERDICT.test(name)) ?? ofCell;
  if (verdict) return `icon: ${verdict}`;
  if (!fillsCell(node)) return;
  const name = names.find(Boolean) ?? attribs.class?.slice(0, 60);
  return name ? `icon: ${name}` : node.name === 'svg' ? 'icon' : undefined;
}
