import { AgentError } from '@x/agent-base';
import { type AnyNode, type Element, isTag, isText } from 'domhandler';
import { codeText, isGutter, isMultilineCode, samplesOf } from './code.js';
import { APART, BLOCKS, fillsCell, isHidden, isUnseen } from './elements.js';
import { decorate, meaningOf } from './meaning.js';
import { toTable } from './table.js';
import { joinApart, KEEP, oneLine, protect, restore, wrap } from './text.js';

const MARKS = new Map(Object.entries({ b: '**', strong: '**', i: '*', em: '*' }));
/** Indents and link targets repeat, so a small page can ask for a huge text. */
const MAX_LENGTH = 30_000_000;

const tidy = (text: string): string => text.replace(/\s{2,}/g, collapse).trim();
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
    let length = 0;
    return joinApart(nodes, (node) => {
      const text = isText(node)
        ? node.data.replace(/\s{2,}|[^\S ]/g, ' ')
        : isTag(node) && isSeen(node)
          ? element(node)
          : '';
      length += text.length;
      if (length > MAX_LENGTH) throw new AgentError('too_large', 'The page is too large as Markdown. Use selectors.');
      return text;
    });
  }

  const content = (node: Element): string => decorate(node, render(node.children));

  function element(node: Element): string {
    const { name, attribs, children } = node;
    const meaning = meaningOf(node);
    if (meaning !== undefined) return BLOCKS.has(name) ? block(meaning) : meaning;
    switch (name) {
      case 'br':
        return '\n';
      case 'hr':
        return block('---');
      case 'pre':
        return block(protect(fenced(node)));
      case 'code':
        return isMultilineCode(node) ? block(protect(fenced(node))) : decorate(node, inlineCode(codeText(node)));
      case 'img': {
        const label = oneLine(attribs.alt || attribs['aria-label'] || attribs.title || '');
        // Alone in a cell, the file's name may be all that tells a tick from a cross.
        return label || fillsCell(node) ? `![${label}]${target(attribs.src) ?? ''}` : '';
      }
      case 'iframe':
        return target(attribs.src) ? ` [Embedded page: ${oneLine(attribs.title ?? '')}]${target(attribs.src)} ` : '';
      case 'a': {
        const [label, to] = [content(node), attribs.href?.startsWith('#') ? undefined : target(attribs.href)];
        return to ? wrap(label, '[', `]${to}`) : label;
      }
      case 'ul':
      case 'ol':
        return decorate(node, list(node));
      case 'blockquote':
        return block(`> ${indent(content(node), '> ')}`);
      case 'table':
        return block(
          toTable(node, (cell) => oneLine(restore(meaningOf(cell) ?? content(cell))), isSeen) ?? render(children),
        );
    }
    const text = content(node);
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
    const step = attribs.reversed === undefined ? 1 : -1;
    const first = step > 0 ? 1 : children.filter((child) => isTag(child) && child.name === 'li').length;
    let number = integerOr(attribs.start, first) - step;
    const items = children.flatMap((child) => {
      const text = render([child]);
      if (text.trim() === '') return [];
      const isItem = isTag(child) && child.name === 'li';
      if (isItem) number = integerOr(child.attribs.value, number + step);
      const marker = isItem ? (name === 'ol' ? `${number}. ` : '- ') : '  ';
      return protect(marker) + indent(text, ' '.repeat(marker.length));
    });
    return parent && isTag(parent) && parent.name === 'li' ? `\n${items.join('\n')}\n` : block(items.join('\n'));
  }

  return restore(tidy(render(roots)));
}

function isSeen(node: Element): boolean {
  return !isUnseen(node) && !isHidden(node) && !isGutter(node);
}

function integerOr(attribute: string | undefined, fallback: number): number {
  const number = Number.parseInt(attribute ?? '', 10);
  return Number.isNaN(number) ? fallback : number;
}

function fenceFor(code: string, least: number): string {
  return '`'.repeat((code.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), least));
}

function inlineCode(code: string): string {
  const fence = fenceFor(code, 1);
  return fence === '`' ? wrap(code, fence, fence) : wrap(code, `${fence} `, ` ${fence}`);
}

function fenced(pre: Element): string {
  const blocks = samplesOf(pre).map(({ code, language }) => {
    const fence = fenceFor(code, 3);
    return `${fence}${language}\n${code}\n${fence}`;
  });
  return blocks.join('\n\n');
}
