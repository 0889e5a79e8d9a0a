import { AgentError } from '@x/agent-base';
import { type AnyNode, type Element, hasChildren, isTag, isText } from 'domhandler';
import { toTable } from './table.js';

const words = (list: string): Set<string> => new Set(list.split(' '));
const UNSEEN = words('head script style template svg canvas iframe object audio video datalist annotation');
const BLOCKS = words(
  'address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure footer form ' +
    'h1 h2 h3 h4 h5 h6 header hr legend li main menu nav ol p pre section summary table td th tr ul',
);
/** Inline, but never part of the word beside them. */
const APART = words('br button label option select textarea');
const MARKS = new Map(Object.entries({ b: '**', strong: '**', i: '*', em: '*', s: '~~', del: '~~', strike: '~~' }));
/** Indents and link targets repeat, so a small page can ask for a huge text. */
const MAX_LENGTH = 30_000_000;

/**
 * Stands for a line break or space that must outlive the collapsing of white space: those of code, and indents.
 * The HTML parser lets no NUL through, so none can come from the page.
 */
const KEEP = '\0';
const protect = (text: string): string =>
  text.replaceAll('\n', `${KEEP}n`).replaceAll(' ', `${KEEP}s`).replaceAll('\t', `${KEEP}t`);
const restore = (text: string): string =>
  text.replaceAll(`${KEEP}n`, '\n').replaceAll(`${KEEP}s`, ' ').replaceAll(`${KEEP}t`, '\t');
const tidy = (text: string): string => text.replace(/\s{2,}/g, collapse).trim();
const oneLine = (text: string): string => text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
const block = (text: string): string => `\n\n${text}\n\n`;
const indent = (text: string, prefix: string): string => {
  const inner = tidy(text);
  return inner.includes('\n') || inner.includes(KEEP) ? protect(restore(inner).replaceAll('\n', `\n${prefix}`)) : inner;
};

function collapse(gap: string): string {
  const first = gap.indexOf('\n');
  if (first < 0) return ' ';
  return gap.includes('\n', first + 1) ? '\n\n' : '\n';
}

/** The URL that a link leads to, unless it holds a script or data. */
export function absolute(href: string | undefined, base: string): string | undefined {
  if (href === undefined) return;
  try {
    const url = new URL(href, base).href;
    return /^(javascript|data|blob):/.test(url) ? undefined : url;
  } catch {
    return;
  }
}

/** Markdown for a model to read: the page's own punctuation is not escaped, except in table cells. */
export function toMarkdown(roots: readonly AnyNode[], base: string): string {
  function render(nodes: readonly AnyNode[]): string {
    let text = '';
    for (const node of nodes) {
      if (isText(node)) text += node.data.replace(/\s{2,}|[^\S ]/g, ' ');
      else if (isTag(node) && isSeen(node)) text += element(node);
      if (text.length > MAX_LENGTH)
        throw new AgentError('too_large', 'The page is too large as Markdown. Use selectors.');
    }
    return text;
  }

  function element(node: Element): string {
    const { name, attribs, children } = node;
    switch (name) {
      case 'br':
        return '\n';
      case 'hr':
        return block('---');
      case 'pre':
        return block(protect(fenced(node)));
      case 'code':
        return inlineCode(rawText(node));
      case 'img':
        return attribs.alt?.trim() ? `![${oneLine(attribs.alt)}]${target(attribs.src) ?? ''}` : '';
      case 'a': {
        const [label, to] = [render(children), attribs.href?.startsWith('#') ? undefined : target(attribs.href)];
        return to ? wrap(label, '[', `]${to}`) : label;
      }
      case 'sup':
        return wrap(render(children), '^(', ')');
      case 'ul':
      case 'ol':
        return list(node);
      case 'blockquote':
        return block(`> ${indent(render(children), '> ')}`);
      case 'table':
        return block(toTable(node, (cell) => oneLine(restore(render(cell.children))), isSeen) ?? render(children));
    }
    const text = render(children);
    const mark = MARKS.get(name);
    if (mark) return /\n/.test(text) ? text : wrap(text, mark, mark);
    if (/^h[1-6]$/.test(name)) return block(wrap(text.trim(), `${'#'.repeat(Number(name[1]))} `, ''));
    return BLOCKS.has(name) ? block(text) : APART.has(name) ? ` ${text} ` : text;
  }

  function target(href: string | undefined): string | undefined {
    const url = absolute(href, base);
    return url && (/[()\s]/.test(url) ? `(<${url}>)` : `(${url})`);
  }

  function list({ name, attribs, children, parent }: Element): string {
    let number = Number.parseInt(attribs.start ?? '', 10);
    if (Number.isNaN(number)) number = 1;
    const items = children.flatMap((child) => {
      const text = render([child]);
      if (text.trim() === '') return [];
      const isItem = isTag(child) && child.name === 'li';
      const marker = isItem ? (name === 'ol' ? `${number++}. ` : '- ') : '  ';
      return protect(marker) + indent(text, ' '.repeat(marker.length));
    });
    return parent && isTag(parent) && parent.name === 'li' ? `\n${items.join('\n')}\n` : block(items.join('\n'));
  }

  return restore(tidy(render(roots)));
}

/** An element's text on one line, with its blocks kept apart. Code and scripts keep their lines. */
export function toPlainText(root: Element): string {
  if (['pre', 'script', 'style', 'textarea'].includes(root.name)) return rawText(root).trim();
  const inner = (node: AnyNode): string => {
    if (!hasChildren(node)) return isText(node) ? node.data : '';
    if (node !== root && isTag(node) && UNSEEN.has(node.name)) return '';
    const text = node.children.map(inner).join('');
    return isTag(node) && (BLOCKS.has(node.name) || APART.has(node.name)) ? ` ${text} ` : text;
  };
  return oneLine(inner(root));
}

function isSeen({ name, attribs }: Element): boolean {
  return !UNSEEN.has(name) && (attribs.hidden === undefined || attribs.hidden === 'until-found');
}

function rawText(node: AnyNode): string {
  if (!hasChildren(node)) return isText(node) ? node.data : '';
  const text = node.children.map(rawText).join('');
  // Some highlighters give each line a `div`.
  return isTag(node) && ['br', 'div'].includes(node.name) && !text.endsWith('\n') ? `${text}\n` : text;
}

/** Marks go inside the spaces around a text, and an empty text gets none. */
function wrap(text: string, open: string, close: string): string {
  const inner = oneLine(text);
  if (inner === '') return text;
  const start = text.length - text.trimStart().length;
  return text.slice(0, start) + open + inner + close + text.slice(text.trimEnd().length);
}

function fenceFor(code: string, least: number): string {
  return '`'.repeat((code.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), least));
}

function inlineCode(code: string): string {
  const fence = fenceFor(code, 1);
  return fence === '`' ? wrap(code, fence, fence) : wrap(code, `${fence} `, ` ${fence}`);
}

function fenced(pre: Element): string {
  const code = rawText(pre).trimEnd();
  const classes = [pre, ...pre.children].map((node) => (isTag(node) ? node.attribs.class : '')).join(' ');
  const fence = fenceFor(code, 3);
  return `${fence}${/\blang(?:uage)?-([\w+#-]+)/.exec(classes)?.[1] ?? ''}\n${code}\n${fence}`;
}
