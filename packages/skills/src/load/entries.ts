/** A top-level field, with its value as it was typed. */
export interface Entry {
  readonly key: string;
  value: string;
}

/** Fields that hold prose, whatever YAML would make of a bracket, colon or `#` in them. */
export const PROSE = /^(description|argument[-_]hint|when[-_]to[-_]use)$/i;
/** These begin a field wherever they stand, even with no space after the colon, or with a full-width one. */
export const KNOWN_KEY =
  /^(name|description|license|metadata|arguments|argument-hint|allowed-tools|disable-model-invocation|user-invocable)[ \t]*[:：]/i;
const KEY = /^["']?([\p{L}\p{N}_][\p{L}\p{N}_.-]*)["']?[ \t]*:(?=\s|$)/u;
/** A `#` set off as comments are. Any other is taken for part of the sentence, as in `issue #42`. */
const COMMENT = /(?<=[.!?\]"'\s])[ \t]#(?:[ \t].*)?$/;
const BLOCK_HEADER = /^[ \t]*[|>][+-]?(?=\s|$)/;

/** Splits a mapping at its outermost keys. */
export function entriesOf(source: string): Entry[] {
  const entries: Entry[] = [];
  const lines = source.split('\n');
  const margin = /^[ \t]*/.exec(lines.find((line) => /^\s*[^\s#]/.test(line)) ?? '')?.[0] ?? '';
  let closer: RegExp | undefined;
  for (const whole of lines) {
    const line = whole.startsWith(margin) ? whole.slice(margin.length) : whole;
    const match = KNOWN_KEY.exec(line) ?? (closer ? null : KEY.exec(line));
    const last = entries.at(-1);
    if (match) {
      const entry = { key: match[1] ?? '', value: line.slice(match[0].length) };
      entries.push(entry);
      closer = PROSE.test(entry.key) ? closerOf(entry.value) : undefined;
    } else if (last && (closer || !line.startsWith('#'))) {
      last.value += `\n${line}`;
      if (closer?.test(line)) closer = undefined;
      if (PROSE.test(last.key)) closer ??= exampleCloser(line);
    }
  }
  return entries;
}

/** The closing mark that prose with this beginning needs. Until then, a line such as `user: hello` is more of it. */
function closerOf(value: string): RegExp | undefined {
  const text = value.trim();
  if (isUnclosed(text)) return new RegExp(text.charAt(0));
  return /^[|>][+-]?$/.test(text) ? /\S/ : exampleCloser(text);
}

function exampleCloser(line: string): RegExp | undefined {
  return line.trimEnd().endsWith('<example>') ? /<\/example>/ : undefined;
}

export function isUnclosed(text: string): boolean {
  return /^["']/.test(text) && !text.includes(text.charAt(0), 1);
}

/** A value as it was typed, on one line. */
export function literal(value: string): string {
  const isBlock = BLOCK_HEADER.test(value);
  const lines = value
    .replace(BLOCK_HEADER, '')
    .split('\n')
    .map((line) => line.replace(/\p{Cc}/gu, ' ').trim())
    .filter((line) => line && (isBlock || !/^#( |$)/.test(line)));
  const text = lines.join(' ');
  if (isQuoted(text)) return unquoted(text);
  // A comment would end the value, so a `#` with more lines after it begins none. Nor does one in a block.
  if (!isBlock) lines.push(lines.pop()?.replace(COMMENT, '') ?? '');
  const bare = lines.join(' ').trim();
  return isQuoted(bare) ? unquoted(bare) : bare;
}

/** True of `"Says "hi" twice"`, but not of `"Tidy" or "sort"`, whose first quotation ends early. */
function isQuoted(text: string): boolean {
  const quote = text.charAt(0);
  if (!/["']/.test(quote) || text.length < 2 || !text.endsWith(quote)) return false;
  const next = text.indexOf(quote, 1);
  return !/^[^\s\\].[\s,]/.test(text.slice(next - 1, next + 2));
}

function unquoted(text: string): string {
  return text.slice(1, -1).replace(text.startsWith('"') ? /\\(["\\])/g : /'(')/g, '$1');
}
