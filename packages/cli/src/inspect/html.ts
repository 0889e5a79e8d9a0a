/** Markup that this code wrote. Anything else that goes into a template is text. */
export class Html {
  readonly markup: string;

  constructor(markup: string) {
    this.markup = markup;
  }
}

export type Content = Html | string | number | false | undefined | readonly Content[];

const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};
// Controls, direction overrides and invisible characters could make a text read as another, so they are spelled out.
const SPECIAL = /[&<>"'\u200b\u202a-\u202e\u2060-\u2069\u{e0000}-\u{e007f}]|[^\P{Cc}\t\n\r]/gu;

export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  let markup = parts[0] as string;
  for (let index = 0; index < values.length; index++) markup += markupOf(values[index]) + parts[index + 1];
  return new Html(markup);
}

function markupOf(value: Content): string {
  if (value instanceof Html) return value.markup;
  if (Array.isArray(value)) return value.map(markupOf).join('');
  if (value === undefined || value === false) return '';
  return String(value)
    .toWellFormed()
    .replace(SPECIAL, (found) => ENTITIES[found] ?? spell(found));
}

function spell(character: string): string {
  const hex = (character.codePointAt(0) as number).toString(16);
  return hex.length > 4 ? `\\u{${hex}}` : `\\u${hex.padStart(4, '0')}`;
}
