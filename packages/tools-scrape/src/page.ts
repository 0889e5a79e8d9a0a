import { AgentError, cutText, messageOf } from '@x/agent-base';
import { type CheerioAPI, load } from 'cheerio';
import { Element } from 'domhandler';
import { adapter } from 'parse5-htmlparser2-tree-adapter';
import { absolute, toMarkdown } from './markdown.js';
import { notesOn } from './notes.js';
import { toPlainText } from './plain-text.js';
import { reveal } from './reveal.js';
import { withinTime } from './time-limit.js';

/** What one selector found. */
export interface SelectorMatches {
  readonly selector: string;
  /** All matches, which may be more than are given. */
  readonly count: number;
  /** `href` and `src` are absolute, and `style` is left out. */
  readonly elements: readonly { readonly text: string; readonly attributes?: Readonly<Record<string, string>> }[];
}

export interface PageContent {
  readonly title?: string;
  readonly markdown?: string;
  readonly matches?: SelectorMatches[];
  /** What the page holds that was not read. */
  readonly notes: readonly string[];
}

export interface PageOptions {
  readonly url: string;
  readonly selectors: readonly string[];
  readonly maxMatches: number;
  readonly parseTimeoutMs: number;
  readonly xml: boolean;
}

/** Browsers stop nesting here too. */
const MAX_DEPTH = 512;
const MAX_ELEMENTS = 500_000;
const NO_ATTRIBUTES: object = Object.create(null);
/** Nested matches repeat their text, so together they can be far larger than the page. */
const MAX_MATCHED = 20_000_000;

export function readPage(markup: string, options: PageOptions): PageContent {
  const { url, selectors, xml, parseTimeoutMs, maxMatches } = options;
  return withinTime(url, parseTimeoutMs, () => {
    const $ = load(markup, xml ? { xml } : { treeAdapter: boundedAdapter(url), scriptingEnabled: false });
    const html = $.root().children('html');
    const head = html.children('head').children();
    const title = head.filter('title').first().text().replace(/\s+/g, ' ').trim().slice(0, 500) || undefined;
    const base = absolute(head.filter('base[href]').attr('href'), url) ?? url;
    const [root] = xml ? [] : html.toArray();
    if (root) reveal(root);
    const notes = root ? notesOn(root, selectors.length === 0) : [];
    if (selectors.length === 0) return { title, notes, markdown: toMarkdown(html.children('body').toArray(), base) };
    let matched = 0;
    const describe = (element: Element): SelectorMatches['elements'][number] => {
      const text = toPlainText(element);
      matched += text.length;
      if (matched > MAX_MATCHED)
        throw new AgentError('too_large', 'The matches are too large. Use narrower selectors.');
      return { text, attributes: attributesOf(element, base) };
    };
    const matches = selectors.map((selector) => {
      const found = select($, selector);
      return { selector, count: found.length, elements: found.slice(0, maxMatches).map(describe) };
    });
    return { title, notes, matches };
  });
}

/** Refuses a page while it is being parsed, before its tree has cost much. */
function boundedAdapter(url: string): typeof adapter {
  let [depth, elements] = [0, 0];
  const refuse = (excess: string): never => {
    throw new AgentError('too_large', `${url} has ${excess}. Use another source.`);
  };
  return {
    ...adapter,
    onItemPush() {
      if (++depth > MAX_DEPTH) refuse(`elements nested over ${MAX_DEPTH} deep`);
    },
    onItemPop(element) {
      depth--;
      // An array that has grown keeps spare room, and a copy has none.
      element.children = element.children.slice();
    },
    createElement(name, namespace, attributes) {
      if (++elements > MAX_ELEMENTS) refuse(`over ${MAX_ELEMENTS} elements`);
      // The parser may add attributes to these two, for which the adapter needs its own three dictionaries.
      if (name === 'html' || name === 'body') return adapter.createElement(name, namespace, attributes);
      // Elsewhere those would be most of the tree's memory.
      const element = new Element(name, Object.create(NO_ATTRIBUTES));
      for (const { name, value } of attributes) element.attribs[name] = flatten(value);
      element.namespace = namespace;
      return element;
    },
    insertText: (parent, text) => adapter.insertText(parent, flatten(text)),
  };
}

/** parse5 builds a string letter by letter, which V8 keeps at 32 bytes a letter until something reads it whole. */
function flatten(text: string): string {
  Number(text);
  return text;
}

function select($: CheerioAPI, selector: string): Element[] {
  try {
    // `$(selector)` would build elements from a string that looks like HTML.
    return $.root().find(selector).toArray();
  } catch (cause) {
    throw new AgentError('invalid_input', `Correct the CSS selector "${cutText(selector, 200)}": ${messageOf(cause)}`);
  }
}

function attributesOf({ attribs }: Element, base: string): Record<string, string> | undefined {
  const entries = Object.entries(attribs)
    .filter(([name]) => name !== 'style')
    .map(([name, value]) => [
      name,
      name === 'href' || name === 'src' ? (absolute(value, base) ?? cutText(value, 200)) : value,
    ]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
