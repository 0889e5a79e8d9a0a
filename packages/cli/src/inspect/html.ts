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
// Controls and direction overrides could make a command read as another, so they are spelled out.
const SPECIAL = /[&<>"'\u202a-\u202e\u2066-\u2069]|[^\P{Cc}\t\n\r]/gu;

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
    .replace(SPECIAL, (found) => ENTITIES[found] ?? `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
