import { AgentError, type Json } from '@x/agent-base';
import { whole } from './options.js';

/** What is kept out of a record. */
export interface RedactionOptions {
  /** Values and patterns to hide, beside the usual shapes of keys and the secrets in the environment. */
  readonly secrets?: readonly (string | RegExp | undefined)[];
  /** Where a longer text is cut, with a mark. */
  readonly maxChars?: number;
}

export interface Redactor {
  /** `known` holds further values to hide. */
  text(text: string, known?: readonly string[]): string;
  /** A bounded copy. The values of fields with a secret's name are added to `found`. */
  json(value: Json, found?: string[]): Json;
}

type Range = readonly [start: number, end: number];

const MARK = '[redacted]';
/** A shorter value also occurs by chance, unless the application has named it. */
const MIN_SECRET = 8;
/** How far past a cut to look, so that a secret which the cut divides is still recognised. */
const MARGIN = 256;
const NAME =
  '(?:pass(?:word|wd|phrase)|secret|token|(?:api|access|private|secret)[_-]?key|authorization|cookie|credentials?)';
const SECRET_NAME = new RegExp(`${NAME}$`, 'i');
const QUOTED = String.raw`\\"(?:[^\\\n]|\\[^"])*|"(?:[^"\\\n]|\\.)*|'[^'\n]*`;
const VALUE = String.raw`${QUOTED}|(?:(?:bearer|basic|token) +)?[^\s"'&\\]+`;

// Where a pattern has a group, that group ends the match and is the only part hidden.
const SHAPES = [
  /\b(?:sk-|[sr]k_(?:live|test)_|gh[opsur]_|github_pat_|glpat-|xox[abeprs]-|xai-|gsk_|hf_|npm_|AIza|A[KS]IA)[\w-]{16,}/g,
  /(?<![\w-])eyJ[\w-]{8,}\.[\w.-]{8,}|-----BEGIN [A-Z ]{0,20}PRIVATE KEY[\s\S]*?(?:-----END [A-Z ]+-----|$)/g,
  /:\/\/[^\s:/@]*:([^\s/]+)(?=@)/g,
  /(?:Bearer |[?&](?:key|sig|signature)=)([\w.~+/=%-]{12,})|\s(?:-u|--user) +["']?[^\s:]+:([^\s"']+)/g,
  new RegExp(String.raw`cookie: ([^\n"'\\]+)|${NAME}\\?["']? {0,8}[:=] {0,8}(${VALUE})`, 'gi'),
  new RegExp(`--[a-z-]{0,20}${NAME} +(${VALUE})`, 'g'),
];
/**
 * Every match of a shape holds one of these, and most text holds none. Each begins at a rare character and looks
 * back from there, which is several times faster than trying the shapes.
 */
const HINTS = [
  new RegExp(
    String.raw`[-_:=](?<=(?:sk|pat|xox.|xai|-)-|\s-(?=u)|(?:k|gh.|github|hf|npm)_|:(?=//)|(?:${NAME}|key|sig|signature)\\?["']? {0,8}[:=])`,
    'i',
  ),
  /AIza|A[KS]IA|eyJ|Bearer /,
];

/** `own` is a secret that the caller itself holds. */
export function redactor({ secrets = [], maxChars }: RedactionOptions, defaultMaxChars: number, own = ''): Redactor {
  const limit = whole('maxChars', maxChars ?? defaultMaxChars);
  if (!Array.isArray(secrets)) throw new AgentError('config', '`secrets` must be a list of strings and patterns.');
  const patterns = secrets
    .filter((secret) => secret instanceof RegExp)
    .map(({ source, flags }) => new RegExp(source, `${flags.replace(/[gy]/g, '')}g`));
  const values = [
    ...secrets.filter((secret) => typeof secret === 'string'),
    ...environmentSecrets(),
    own.length < MIN_SECRET ? '' : own,
  ].flatMap(formsOf);
  const reach = limit + Math.max(MARGIN, ...values.map(({ length }) => length));

  function text(given: string, known?: readonly string[]): string {
    const seen = given.slice(0, reach);
    const ranges: Range[] = [];
    if (HINTS.some((hint) => hint.test(seen))) for (const shape of SHAPES) findShape(seen, shape, ranges);
    for (const pattern of patterns) {
      for (const { index, 0: match } of seen.matchAll(pattern)) if (match) ranges.push([index, index + match.length]);
    }
    for (const value of values) findValue(seen, value, ranges);
    if (known) for (const value of known) for (const form of formsOf(value)) findValue(seen, form, ranges);
    if (given.length <= limit) return hide(given, ranges);
    // Three dots, since an ellipsis would make V8 store the whole line at two bytes a character.
    return `${hide(given.slice(0, limit), ranges).toWellFormed()}[... ${given.length - limit} more characters]`;
  }

  function json(given: Json, found?: string[]): Json {
    // Room for a few long fields, so that the first does not push out the rest.
    let room = 4 * limit;
    const copy = (value: Json): Json => {
      room -= 4;
      if (typeof value === 'string') {
        room -= Math.min(value.length, limit);
        return text(value);
      }
      if (typeof value !== 'object' || value === null) return value;
      if (Array.isArray(value)) {
        const items: Json[] = [];
        for (const item of value) {
          if (room <= 0) return [...items, `[... ${value.length - items.length} more items]`];
          items.push(copy(item));
        }
        return items;
      }
      const fields = Object.entries(value);
      const kept: [string, Json][] = [];
      for (const [name, field] of fields) {
        if (room <= 0) return Object.fromEntries([...kept, ['...', `${fields.length - kept.length} more fields`]]);
        const isSecret = SECRET_NAME.test(name) && field !== null && typeof field !== 'boolean';
        if (isSecret && typeof field === 'string' && field.length >= MIN_SECRET) found?.push(field);
        kept.push([copy(name) as string, isSecret ? MARK : copy(field as Json)]);
      }
      return Object.fromEntries(kept);
    };
    return copy(given);
  }

  return { text, json };
}

function environmentSecrets(): string[] {
  return Object.entries(process.env).flatMap(([name, value = '']) =>
    SECRET_NAME.test(name) && value.length >= MIN_SECRET ? value : [],
  );
}

/** A secret as it is, inside JSON and inside a URL. */
function formsOf(secret: string): string[] {
  if (secret === '') return [];
  return [...new Set([secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret.toWellFormed())])];
}

function findShape(text: string, shape: RegExp, ranges: Range[]): void {
  for (let match = shape.exec(text); match; match = shape.exec(text)) {
    const secret = (match[1] ?? match[2] ?? match[0]).replace(/^\\?["']/, '');
    if (secret) ranges.push([shape.lastIndex - secret.length, shape.lastIndex]);
  }
}

function findValue(text: string, value: string, ranges: Range[]): void {
  for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + value.length)) {
    ranges.push([at, at + value.length]);
  }
}

function hide(text: string, ranges: Range[]): string {
  if (ranges.length === 0) return text;
  let shown = '';
  let from = 0;
  for (const [start, end] of ranges.sort((a, b) => a[0] - b[0])) {
    if (start >= text.length) break;
    if (start >= from) shown += text.slice(from, start) + MARK;
    from = Math.max(from, end);
  }
  return shown + text.slice(from);
}
