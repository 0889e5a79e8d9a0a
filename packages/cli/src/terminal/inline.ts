import type { Style } from './output.js';

export interface Span {
  readonly text: string;
  readonly styles: readonly Style[];
}

// Each repeat is bounded, so that a line of stray marks takes linear time.
const MARK =
  /(?<ticks>`{1,2})(?<code>[^`].{0,300}?)\k<ticks>|(?<![\w*])\*\*(?<bold>[^\s*].{0,300}?)(?<!\s)\*\*(?!\*)|(?<![\w*/])\*(?<italic>[\p{L}"][^*`]{0,300}?)(?<![\s/.])\*(?![\w*])|\[(?<label>[^[\]]{1,200})\]\((?<url>https?:[^\s)]{1,500})\)/gu;

/** Splits Markdown at its code, emphasis and links. Underscores stay, since they are mostly parts of names. */
export function spansOf(text: string, styles: readonly Style[] = []): Span[] {
  const spans: Span[] = [];
  let done = 0;
  for (const match of text.matchAll(MARK)) {
    const { code, bold, italic, label, url } = match.groups ?? {};
    spans.push({ text: text.slice(done, match.index), styles });
    if (code) spans.push({ text: code, styles: [...styles, 'cyan'] });
    else if (bold) spans.push(...spansOf(bold, [...styles, 'bold']));
    else if (italic) spans.push({ text: italic, styles: [...styles, 'italic'] });
    // The address is always shown: a label can lie.
    else spans.push(...spansOf(`${label} `, styles), { text: `(${url})`, styles: ['dim'] });
    done = match.index + match[0].length;
  }
  return [...spans, { text: text.slice(done), styles }];
}

/** Whether more text could still close a mark that this text has opened. */
export function isOpen(text: string): boolean {
  return /`|\*\p{L}|\*\*\S|\[[^\]]*$/u.test(text.replace(MARK, ''));
}
