import type { Json, JsonObject } from '@x/agent-base';
import { createRedactor, hideRanges, jsonFields, REDACTED, type Redactor } from '@x/agent-base/kit';

/** What to take out of a session. */
export interface RedactionOptions {
  /** Values and patterns to redact, beside whatever looks like a secret. */
  readonly secrets?: Iterable<string | RegExp | undefined>;
  /** Changes each text of the session, as for taking out personal data. */
  readonly mask?: (text: string) => string;
}

/** Gives a copy without secrets. */
export type Hide = <T extends Json>(value: T) => T;

/** Any other value also occurs by chance: a short word, or a short number. */
const DISTINCT = /^(?:.{8}|(?=.*\P{L}).{6})/su;

/**
 * Gives what `build` makes, with each secret hidden wherever it stands. A password that one result labels is often bare in
 * the next call, so `build` runs twice: to find the secrets, and to hide them. `context` is only searched for more.
 */
export function redacted<T>(build: (hide: Hide) => T, context: Json, options: RedactionOptions): T {
  const { secrets, mask = (text) => text } = options;
  const { find } = createRedactor({ secrets, guess: true });
  const found = new Set<string>();
  const remaining = new Set<string>();
  const note = (secret: string): string => {
    const bare = secret.replace(/^(?:bearer|basic|token) +/i, '');
    if (DISTINCT.test(bare)) found.add(bare);
    return REDACTED;
  };
  const search = copier(note, (text) => {
    const ranges = find(text);
    for (const [start, end] of ranges) note(text.slice(start, end));
    remaining.add(hideRanges(text, ranges));
    return text;
  });
  build(search);
  search(context);

  const repeats = repeatsOf(found, [...remaining].join('\n'));
  const hide = (text: string) => mask(hideRanges(text, [...find(text), ...repeats.find(text)]));
  return build(copier(() => REDACTED, hide));
}

/** One search of all the text finds the few secrets that recur, so that not each text is searched for each secret. */
function repeatsOf(found: ReadonlySet<string>, text: string): Redactor {
  const ranges = createRedactor({ secrets: found }).find(text);
  return createRedactor({ secrets: ranges.map(([start, end]) => text.slice(start, end)) });
}

/** Copies JSON in its shape, with `secret` applied to each value in a secret's place, and `text` to the others. */
function copier(secret: (value: string) => string, text: (value: string) => string): Hide {
  function copy(value: Json, isSecret = false, columns?: readonly Json[]): Json {
    if (typeof value === 'string' || typeof value === 'number') {
      const shown = (isSecret ? secret : text)(String(value));
      return shown === String(value) ? value : shown;
    }
    if (typeof value !== 'object' || value === null) return value;
    const fields = Array.from(
      jsonFields(value as JsonObject, columns),
      (field) => [field.key, copy(field.value, isSecret || field.isSecret, field.columns)] as const,
    );
    return Array.isArray(value)
      ? fields.map(([, item]) => item)
      : Object.fromEntries(fields.map(([key, item]) => [text(String(key)), item]));
  }
  return (value) => copy(value) as typeof value;
}
