import { type Finder, finderOf, MIN_DISTINCT } from './known.js';
import { findByName } from './named.js';
import { isSecretName, NAME_HINT } from './names.js';
import { hideRanges, type SecretRange } from './range.js';
import { findByShape } from './shapes.js';
import { type Survey, surveyOf } from './survey.js';
import { findInTables } from './tables.js';
import { isReference } from './values.js';

/** What a redactor hides. */
export interface RedactorOptions {
  /** Known values, which are found in their encoded forms too, and patterns. */
  readonly secrets?: Iterable<string | RegExp | undefined>;
  /** Also hide what has the shape of a key or stands beside a telling name. For logs and errors, as a guess can be wrong. */
  readonly guess?: boolean;
}

/** Takes secrets out of text, in time linear in the text's length. */
export interface Redactor {
  /** Adds a known secret. `mark` is shown in its place; the default is `[redacted]`. */
  add(secret: string | RegExp | undefined, mark?: string): void;
  /** For data. A short secret that is a plain word or number is left, since data holds those by chance. */
  text(text: string): string;
  /** For errors and logs. Every secret is hidden, a short one wherever it stands as a word. */
  message(text: string): string;
  /** A copy of a JSON value, with `text` applied to its strings and keys. */
  json<T>(value: T): T;
  /** The places that `message` hides, for a caller that also cuts the text. `hideRanges` applies them. */
  find(text: string): SecretRange[];
}

/** A short secret that is no word and no number, and so does not stand alone in data by chance. */
const UNUSUAL = /^(?=.*\p{L})(?=.*\P{L}).{6}/u;
/** A switch, or the path of a file, as in GOOGLE_APPLICATION_CREDENTIALS. Base64 has slashes too, but no dots. */
const SETTING = /^(?:[01]|yes|no|on|off|none|(?=.*\.\w)(?:[~.]{0,2}\/|[A-Z]:\\)[\w./\\ @-]+)$/;
const SCHEME = /^(?:Bearer|Basic|Token) +/i;

/** Creates a redactor. Nothing is compiled until a text seems to hold a secret. */
export function createRedactor({ secrets = [], guess = false }: RedactorOptions = {}): Redactor {
  const known = new Set<string | RegExp>();
  const inData: Finder[] = guess ? [findByGuess] : [];
  const inMessages = [...inData];

  function add(given: string | RegExp | undefined, mark?: string): void {
    // A token that was read from a file ends in a line break.
    const secret = typeof given === 'string' ? given.trim() : given;
    if (!secret || known.has(secret)) return;
    known.add(secret);
    const finder = typeof secret === 'string' ? finderOf(secret, mark) : patternFinder(secret, mark);
    inMessages.push(finder);
    if (typeof secret !== 'string' || secret.length >= MIN_DISTINCT || UNUSUAL.test(secret)) inData.push(finder);
  }

  for (const secret of secrets) add(secret);
  const text = (given: string): string => hideRanges(given, findWith(inData, given));
  return {
    add,
    text,
    message: (given) => hideRanges(given, findWith(inMessages, given)),
    json: (value) => JSON.parse(JSON.stringify([value]), (_, item) => hideIn(item, text))[0],
    find: (given) => findWith(inMessages, given),
  };
}

/**
 * The secrets in one variable, header or setting: its value if the name tells, with and without a scheme such as
 * `Bearer`, and any inside the value, such as the password of a URL.
 */
export function secretsIn(name: string, value: string): string[] {
  const inner = findWith([findByGuess], value).map(([start, end]) => value.slice(start, end));
  const whole = isSecretName(name) && !isReference(value) && !SETTING.test(value) ? [value] : [];
  const found = [...whole, ...inner].flatMap((secret) => [secret, secret.replace(SCHEME, '')]);
  return [...new Set([...found, ...inner.map(percentDecoded)])];
}

function percentDecoded(text: string): string {
  // Unlike `decodeURIComponent`, this accepts a stray `%`.
  return new URLSearchParams(`v=${text.replace(/[+&]/g, encodeURIComponent)}`).get('v') ?? text;
}

function findByGuess({ text }: Survey, ranges: SecretRange[]): void {
  findByShape(text, ranges);
  if (!NAME_HINT.test(text)) return;
  findByName(text, ranges);
  findInTables(text, ranges);
}

function findWith(finders: readonly Finder[], text: string): SecretRange[] {
  const ranges: SecretRange[] = [];
  if (finders.length === 0) return ranges;
  const survey = surveyOf(text, finders.length);
  for (const finder of finders) finder(survey, ranges);
  return ranges;
}

function patternFinder({ source, flags }: RegExp, mark?: string): Finder {
  const pattern = new RegExp(source, `${flags.replace(/[gy]/g, '')}g`);
  return ({ text }, ranges) => {
    for (const { index, 0: match } of text.matchAll(pattern))
      if (match) ranges.push([index, index + match.length, mark]);
  };
}

function hideIn(item: unknown, hide: (text: string) => string): unknown {
  if (typeof item === 'string') return hide(item);
  if (typeof item !== 'object' || item === null || Array.isArray(item)) return item;
  return Object.fromEntries(Object.entries(item).map(([key, value]) => [hide(key), value]));
}
