import { matchAt, type SecretRange } from './range.js';

/** V8 runs out of stack on a group that repeats millions of times. */
const MOST = 100_000;
/** `$(command)` or its form in backticks. A command is never part of a secret. */
const SUBSTITUTION = '\\$\\((?=[\\w./ ][^\\n)]{0,500}\\))|`(?=[^\\n`]{1,500}`)';
/** After `;`, `|` or `&`: the next command, or the next parameter of a URL or connection string. */
const NEXT = String.raw`[\s;|&"']|$|[\w.-]{1,40}=|[a-z./][\w./-]{0,80}[ \t]`;
/** A redirection, or the end of an argument or a subshell. */
const CLOSER = String.raw`>>?(?:[\s/&]|[\w-]{1,80}\.\w)|[,)](?:[\s;]|$)`;
/** An unquoted value. It ends at a space, a closing quote, an escaped line break, or where a command goes on. */
export const WORD = String.raw`(?:(?!${SUBSTITUTION})(?!${CLOSER})[^\s"';|&\\]|["'](?=\w)|[;|&](?!${NEXT})|\\(?![nr"])){1,${MOST}}`;

const UNQUOTED = new RegExp(`(?:(?:bearer|basic|token|api-?key|bot) +)?${WORD}`, 'iy');
/** A quote with a space after it, or whose partner has a word after it, closes a string and opens none. */
const QUOTED = /(?:\\"(?! )(?:[^\\\n]|\\[^"\n]){0,100000}\\"|"(?! )(?:[^"\\\n]|\\.){0,100000}"|'(?! )[^'\n]*')(?!\w)/y;
const OPEN_QUOTE = /\\?["'](?=[^\s;|&)])/y;
const REST_OF_LINE = new RegExp(String.raw`(?!["'\\])(?:(?!${SUBSTITUTION}| (?:&&|\|\|?) )[^\r\n]){1,${MOST}}`, 'y');
const BLOCK = /[|>][+-]?\r?\n([ \t]+).*(?:\r?\n\1.*)*/y;
const NESTED = /[[{]\s{0,200}(?:\\?["']|[[{])/y;
const NESTED_TOKEN = /\\.|"(?:[^"\\\n]|\\.){0,100000}"?|[[\]{}]|&&| \| /g;
const COMMAND = new RegExp(SUBSTITUTION);
const REFERENCE =
  /^(?:(?:Bearer|Basic|token) )?(?:\$[A-Z_][A-Z\d_]*|\$[a-z_]+|\$\{\w+\}|\$\{\{.*|\$\(.*|(?:process\.env|os\.environ)\b.*|string|boolean|true|false|null|undefined|None|\[redacted\]|\[masked:\S+\])?[,;]?$/;

/** Whether a value only stands for a secret, as `$TOKEN` does, or is a keyword. */
export function isReference(value: string): boolean {
  return REFERENCE.test(value);
}

/** The value that starts at `at`, without its quotes. With `isWholeLine`, an unquoted value may have spaces. */
export function valueAt(text: string, at: number, isWholeLine: boolean): SecretRange {
  if (matchAt(NESTED, text, at)) return [at, closingBracket(text, at)];
  const quoted = matchAt(QUOTED, text, at);
  if (quoted) {
    const quote = quoted.startsWith('\\') ? 2 : 1;
    const command = quoted.search(COMMAND);
    return [at + quote, at + (command < 0 ? quoted.length - quote : command)];
  }
  const start = at + (matchAt(OPEN_QUOTE, text, at)?.length ?? 0);
  const line = isWholeLine ? matchAt(REST_OF_LINE, text, at) : undefined;
  return [start, start + (matchAt(BLOCK, text, at) ?? line ?? matchAt(UNQUOTED, text, start) ?? '').length];
}

/** The end of a list or object. One that was cut short ends with the text, or where a command goes on. */
function closingBracket(text: string, start: number): number {
  let depth = 0;
  NESTED_TOKEN.lastIndex = start;
  for (let match = NESTED_TOKEN.exec(text); match; match = NESTED_TOKEN.exec(text)) {
    const [token] = match;
    if (token === '&&' || token === ' | ') return match.index;
    if (token === '[' || token === '{') depth++;
    else if ((token === ']' || token === '}') && --depth === 0) return match.index + 1;
  }
  return text.length;
}
