import { AgentError, type Json } from '@x/agent-base';
import { whole } from './options.js';
import { findSecrets, isSecretName, type Range } from './secret-shapes.js';

/** What is kept out of a record. */
export interface RedactionOptions {
  /** Values and patterns to hide, beside the usual shapes of keys and the secrets in the environment. */
  readonly secrets?: readonly (string | RegExp | undefined)[];
  /** Where a longer text is cut, with a mark. */
  readonly maxChars?: number;
}

export interface Redactor {
  /** `known` holds further values to hide. */
  text(text: string, known?: ReadonlySet<string>): string;
  /** A bounded copy. The secrets in it are added to `found`, since a result may repeat them. */
  json(value: Json, found?: Set<string>): Json;
}

const MARK = '[redacted]';
/** A shorter value also occurs by chance, unless the application has named it. */
const MIN_SECRET = 8;
/** How far past a cut to look, so that a secret which the cut divides is still recognised. */
const MARGIN = 256;
/** Each secret of a call costs a search of its result. */
const MAX_FOUND = 200;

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
  const margin = Math.max(MARGIN, ...values.map(({ length }) => length));

  function text(given: string, known?: ReadonlySet<string>, found?: Set<string>): string {
    const seen = given.slice(0, limit + Math.max(margin, ...Array.from(known ?? [], ({ length }) => length)));
    const ranges = findSecrets(seen);
    if (found) for (const range of ranges) remember(seen.slice(...range), found);
    for (const pattern of patterns) {
      for (const { index, 0: match } of seen.matchAll(pattern)) if (match) ranges.push([index, index + match.length]);
    }
    for (const value of values) findValue(seen, value, ranges);
    if (known) for (const value of known) for (const form of formsOf(value)) findValue(seen, form, ranges);
    if (given.length <= limit) return hide(given, ranges);
    // Three dots, since an ellipsis would make V8 store the whole line at two bytes a character.
    return `${hide(given.slice(0, limit), ranges).toWellFormed()}[... ${given.length - limit} more characters]`;
  }

  function json(given: Json, found?: Set<string>): Json {
    // Room for a few long fields, so that the first does not push out the rest.
    let room = 4 * limit;
    const copy = (value: Json, isSecret = false): Json => {
      room -= 4;
      if (isSecret && value !== null && typeof value !== 'boolean') {
        if (found) remember(value, found);
        return MARK;
      }
      if (typeof value === 'string') {
        room -= Math.min(value.length, limit);
        return text(value, undefined, found);
      }
      if (typeof value !== 'object' || value === null) return value;
      if (Array.isArray(value)) {
        const items: Json[] = [];
        for (const item of value) {
          if (room <= 0) return [...items, `[... ${value.length - items.length} more items]`];
          items.push(copy(item, followsSecretName(value, items.length)));
        }
        return items;
      }
      const fields = Object.entries(value);
      const kept: [string, Json][] = [];
      // As in `{ name: 'Authorization', value }`.
      const isPair = fields.some(([name, field]) => /^(?:name|key)$/i.test(name) && namesSecret(field));
      for (const [name, field] of fields) {
        if (room <= 0) return Object.fromEntries([...kept, ['...', `${fields.length - kept.length} more fields`]]);
        const isSecret = isSecretName(name) || (isPair && /^value$/i.test(name));
        kept.push([copy(name) as string, copy(field as Json, isSecret)]);
      }
      return Object.fromEntries(kept);
    };
    return copy(given);
  }

  return { text, json };
}

function namesSecret(value: Json | undefined): value is string {
  return typeof value === 'string' && /^[\w.-]{1,80}$/.test(value) && isSecretName(value);
}

/** As in `['login', '--password', value]` and `['Authorization', value]`. */
function followsSecretName(items: readonly Json[], index: number): boolean {
  const before = items[index - 1];
  return namesSecret(before) && (items.length === 2 || before.startsWith('-'));
}

function remember(secret: Json | undefined, found: Set<string>): void {
  if (found.size >= MAX_FOUND) return;
  if (typeof secret === 'string') {
    const bare = secret.replace(/^(?:bearer|basic|token) +/i, '');
    if (bare.length >= MIN_SECRET) found.add(bare);
  } else if (typeof secret === 'object' && secret !== null) {
    for (const inner of Object.values(secret)) remember(inner, found);
  }
}

/** The values of variables with a secret's name, and the secrets inside others, as in DATABASE_URL. */
function environmentSecrets(): string[] {
  return Object.entries(process.env)
    .flatMap(([name, value = '']) => (isSecretName(name) ? value : findSecrets(value).map((at) => value.slice(...at))))
    .filter(({ length }) => length >= MIN_SECRET);
}

/** A secret as it is, inside JSON and inside a URL. */
function formsOf(secret: string): string[] {
  if (secret === '') return [];
  return [...new Set([secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret.toWellFormed())])];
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
