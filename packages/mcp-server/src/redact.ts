import { messageOf } from '@x/agent-base';

/** Takes out of outgoing text what a client must not see. */
export interface Redactor {
  text(text: string): string;
  /** The strings of a JSON value. */
  json<T>(value: T): T;
  /** A failure that a tool has composed, which also loses the secrets that are plain words. */
  report(text: string): string;
  /** Any other failure, which loses its stack frames as well. */
  failure(text: string): string;
  thrown(thrown: unknown): string;
}

const MARK = '[redacted]';
/** A shorter secret also occurs inside other words by chance, and replacing it there would corrupt results. */
const MIN_DISTINCT = 8;
/** A short secret that is no word and no number, and so does not stand alone in a result by chance. */
const UNUSUAL = /^(?=.*\p{L})(?=.*\P{L}).{6}/u;
/** V8 frames, each on a line of its own, also inside a JSON string. The greedy match takes a run of those in JSON. */
const FRAME = /(?:\r?\n|\\n)[ \t]{1,16}at [^\n"]{0,1000}(?::\d+:\d+\)?|<anonymous>\)?|\((?:native|index \d+)\))/g;

export function redactor(secrets: readonly (string | undefined)[] = []): Redactor {
  const given = secrets.filter((secret): secret is string => Boolean(secret));
  const distinct = patternOf(given.filter(({ length }) => length >= MIN_DISTINCT));
  const short = given.filter(({ length }) => length < MIN_DISTINCT);
  const text = hider([distinct, asWord(patternOf(short.filter((secret) => UNUSUAL.test(secret))))]);
  const report = hider([distinct, asWord(patternOf(short))]);
  const failure = (value: string): string => report(value).replace(FRAME, '');
  return {
    text,
    report,
    failure,
    json: (value) => JSON.parse(JSON.stringify(value), (_, item) => (typeof item === 'string' ? text(item) : item)),
    thrown: (thrown) => failure(messageOf(thrown)),
  };
}

function hider(patterns: readonly string[]): (text: string) => string {
  const source = patterns.filter(Boolean).join('|');
  const pattern = new RegExp(source, 'g');
  return (text) => (source ? text.replace(pattern, MARK) : text);
}

/** An escape in JSON or in a URL ends a word too. */
function asWord(pattern: string): string {
  return pattern && `(?<=^|\\W|\\\\[nrt]|%[\\dA-F]{2})(?:${pattern})(?!\\w)`;
}

/** Matches each secret as it is, inside JSON and inside a URL. The longest is first, since one may hold another. */
function patternOf(secrets: readonly string[]): string {
  const forms = secrets.flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret)]);
  return [...new Set(forms)]
    .sort((a, b) => b.length - a.length)
    .map((form) => form.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
    .join('|');
}
