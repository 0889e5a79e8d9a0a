import { isSecretName, MAX_NAME, NAME_HINT } from './names.js';
import { matchAt, type SecretRange } from './range.js';
import { isReference, valueAt } from './values.js';

const HINTS = new RegExp(NAME_HINT, 'gi');
const NAME_START = new RegExp(
  String.raw`(?<=((?:(?:api|access|secret|private|license) (?=key))?[\w-]{0,${MAX_NAME}}))`,
  'iy',
);
const NAME_END = /[\w-]*/y;

const QUOTE = String.raw`\\?["']`;
const ASSIGN = String.raw`(?:${QUOTE}\]?|\*\*)?[ \t]{0,40}(?:: ?str(?:ing)? ?=|:=|=>|:\*\*|:(?!:)|=(?!=))[ \t]{0,40}`;
/** `name = value` in its many spellings, and `name: NAME, value: value`. */
const ASSIGNED = new RegExp(String.raw`${ASSIGN}|(?:${QUOTE})?[,\s]{1,40}(?:${QUOTE})?value${ASSIGN}`, 'iy');
/** What comes between a name and its value with no `=`, each with what must come before the name. */
const GAPS: readonly (readonly [before: RegExp, gap: RegExp])[] = [
  // --name db_password --value value
  [/(?:)/y, / --value[ =]/y],
  // --password value
  [/(?=--|-?(?:store|key|require)pass)/y, / +(?![-<>])/y],
  // setPassword('value')
  [/(?=set|with)/iy, /\((?=\\?["'])/y],
  // define('DB_PASSWORD', 'value')
  [/(?<=\(\\?["'])/y, /\\?["'], ?(?=\\?["'])/y],
  // aws configure set aws_secret_access_key value
  [
    /(?:(?<=\.)|(?=[^\s_]{0,100}[_A-Z]))(?<=\b(?:set|setenv|setx|ENV|config)(?: -\S{1,20}){0,3} \S{0,200})/y,
    / +(?:(?:--body|-b) +)?(?![-<>])/y,
  ],
  // WITH PASSWORD 'value', and "the password is hunter2"
  [/(?=pass(?:word|phrase)\b)/iy, / (?:is )?(?=\\?["']|[^\s\d]{0,40}\d)/y],
  // A word that no person would write.
  [/(?:)/y, /[ \t]+(?:is )?(?=[\w+/=-]{12})(?=[\w+/=-]{0,40}\d)(?=[\w+/=-]{0,40}[a-z][A-Z]|[a-f\d]{20})/y],
];
const ELEMENT = />[^<>\n]+(?=<\/)/y;
const COOKIES = /[\w.-]+=[^\s;"'\\]*(?:; ?[\w.-]+=[^\s;"'\\]*)*/y;

/** What `grep` or `diff` puts before a line. */
const LISTED = String.raw`(?:[\w./-]{1,200}(?::\d{1,9}:|-\d{1,9}-|:)|\d{1,9}[:-]|[-+<>])`;
/** A line of YAML, of an INI file or of headers, whose value can have spaces. In a shell a command would follow. */
const SETTING = new RegExp(
  String.raw`(?<=^${LISTED}?[ \t\d|>*-]{0,40}[\w.-]{1,100}(?::|[ \t]{1,40}=)[ \t]{1,40}|^${LISTED} ?\w{1,100}=)`,
  'my',
);
/** Outside a variable or a quoted field, these are ordinary words. */
const ORDINARY = /^(?:pass|auth)$/;
const STRONG_WORD = /pass(?:word|wd|phrase)|secret|api_?key|token/i;
const RANDOM = /\\?["']?(?=[\w+/=-]{0,40}(?:\d[A-Za-z]|[A-Za-z]\d))[\w+/=-]{7,20000}(?![\w.(])/y;
/** As in "fix token: expiry". */
const PROSE = /(?<=[a-z] (?:token|secret|cookie|credential)s?: )[a-z]{1,12}(?![^\s"',.])/y;
/** In `API_KEY= npm test` the variable is empty, and a command follows. */
const AFTER_EMPTY = /(?<=[A-Z\d]=[ \t]{1,40})(?:\.\.?\/\w|[a-z/][a-z/_-]{0,40}\d? [^\s#]|[A-Z_]{1,100}=[^\s=])/y;

/** Adds the values that stand beside a telling name. */
export function findByName(text: string, ranges: SecretRange[]): void {
  HINTS.lastIndex = 0;
  for (let hint = HINTS.exec(text); hint; hint = HINTS.exec(text)) {
    NAME_START.lastIndex = hint.index;
    const start = hint.index - (NAME_START.exec(text)?.[1]?.length ?? 0);
    const end = hint.index + (matchAt(NAME_END, text, hint.index)?.length ?? 0);
    const value = tells(text, start, end) ? valueAfter(text, start, end) : randomValueAfter(text, start, end);
    const isSecret = value !== undefined && !isReference(text.slice(value[0], value[1]));
    if (isSecret) ranges.push(value);
    HINTS.lastIndex = value?.[1] ?? end;
  }
}

function tells(text: string, start: number, end: number): boolean {
  const name = text.slice(start, end);
  const before = text[start - 1] ?? '';
  if (ORDINARY.test(name)) return before === '"' || before === "'";
  return isSecretName(name) || (before === ';' && /^pwd$/i.test(name));
}

/** A name such as `dbPasswordReadonly` or `token_usage` tells less, so its value must look like a secret too. */
function randomValueAfter(text: string, start: number, end: number): SecretRange | undefined {
  const assigned = matchAt(ASSIGNED, text, end);
  const value = assigned ? matchAt(RANDOM, text, end + assigned.length) : undefined;
  if (!assigned || !value) return undefined;
  const variable = text.slice(start, end).replace(/(?<=[a-z])(?=[A-Z])/g, '_');
  if (!STRONG_WORD.test(variable) || !isSecretName(variable.toUpperCase())) return undefined;
  return valueAt(text, end + assigned.length, false);
}

function valueAfter(text: string, start: number, end: number): SecretRange | undefined {
  const assigned = matchAt(ASSIGNED, text, end);
  if (assigned) {
    const at = end + assigned.length;
    const cookies = /cookie$/i.test(text.slice(start, end)) && matchAt(COOKIES, text, at);
    if (cookies) return [at, at + cookies.length];
    if (matchAt(PROSE, text, at) || matchAt(AFTER_EMPTY, text, at)) return undefined;
    return valueAt(text, at, matchAt(SETTING, text, at) !== undefined);
  }
  const element = matchAt(ELEMENT, text, end);
  if (element) return [end + 1, end + element.length];
  for (const [before, pattern] of GAPS) {
    const gap = matchAt(pattern, text, end);
    if (gap && matchAt(before, text, start) !== undefined) return valueAt(text, end + gap.length, false);
  }
  return undefined;
}
