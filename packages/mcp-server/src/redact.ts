import { messageOf } from '@x/agent-base';

/** Takes out of outgoing text what a client must not see. */
export interface Redactor {
  text(text: string): string;
  /** The strings of a JSON value. */
  json<T>(value: T): T;
  /** The text of a failure, which also loses its stack frames. */
  failure(text: string): string;
  thrown(thrown: unknown): string;
}

const MARK = '[redacted]';
/** A shorter secret also occurs in honest output by chance, and replacing it there would corrupt results. */
const MIN_DISTINCT = 8;
/** V8 frames, each on a line of its own, also inside a JSON string. The greedy match takes a run of those in JSON. */
const FRAME = /(?:\r?\n|\\n)[ \t]{1,16}at [^\n"]{0,1000}(?::\d+:\d+\)?|<anonymous>\)?|\((?:native|index \d+)\))/g;

export function redactor(secrets: readonly (string | undefined)[] = []): Redactor {
  const given = secrets.filter((secret): secret is string => Boolean(secret));
  const distinct = patternOf(given.filter(({ length }) => length >= MIN_DISTINCT));
  const short = patternOf(given.filter(({ length }) => length < MIN_DISTINCT));
  const anywhere = distinct && new RegExp(distinct, 'g');
  const asWord = short && new RegExp(`(?<!\\w)(?:${short})(?!\\w)`, 'g');

  const text = (value: string): string => (anywhere ? value.replace(anywhere, MARK) : value);
  const failure = (value: string): string => {
    const bare = text(value).replace(FRAME, '');
    return asWord ? bare.replace(asWord, MARK) : bare;
  };
  return {
    text,
    failure,
    json: (value) => JSON.parse(JSON.stringify(value), (_, item) => (typeof item === 'string' ? text(item) : item)),
    thrown: (thrown) => failure(messageOf(thrown)),
  };
}

/** Matches each secret as it is, inside JSON and inside a URL. The longest is first, since one may hold another. */
function patternOf(secrets: readonly string[]): string {
  const forms = secrets.flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret)]);
  return [...new Set(forms)]
    .sort((a, b) => b.length - a.length)
    .map((form) => form.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
    .join('|');
}
