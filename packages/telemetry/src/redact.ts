import { AgentError, type Json } from '@x/agent-base';
import { checkInteger, createRedactor, hideRanges, jsonFields, REDACTED, secretsIn } from '@x/agent-base/kit';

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

/** A shorter value also occurs by chance, unless the application has named it. */
const MIN_SECRET = 8;
/** How far past a cut to look, so that a secret which the cut divides is still recognised. */
const MARGIN = 256;
/** Each secret of a call costs a search of its result. */
const MAX_FOUND = 200;

/** `own` is a secret that the caller itself holds. */
export function redactor({ secrets = [], maxChars }: RedactionOptions, defaultMaxChars: number, own = ''): Redactor {
  checkInteger({ maxChars }, 1);
  const limit = maxChars ?? defaultMaxChars;
  if (!Array.isArray(secrets)) throw new AgentError('config', '`secrets` must be a list of strings and patterns.');
  const held = [own, ...Object.entries(process.env).flatMap(([name, value = '']) => secretsIn(name, value))];
  // A short secret that the application has named is hidden inside other words too.
  const named = secrets.flatMap((one) =>
    typeof one === 'string' && one.length < MIN_SECRET ? [one, literal(one)] : one,
  );
  const all = [...named, ...held.filter(({ length }) => length >= MIN_SECRET)];
  const { find } = createRedactor({ secrets: all, guess: true });
  const margin = marginFor(all);

  function text(given: string, known?: ReadonlySet<string>, found?: Set<string>): string {
    const seen = given.slice(0, limit + (known?.size ? Math.max(margin, marginFor([...known])) : margin));
    const ranges = find(seen);
    if (found) for (const [start, end] of ranges) remember(seen.slice(start, end), found);
    const hidden = known?.size ? ranges.concat(createRedactor({ secrets: known }).find(seen)) : ranges;
    if (given.length <= limit) return hideRanges(given, hidden);
    // Three dots, since an ellipsis would make V8 store the whole line at two bytes a character.
    return `${hideRanges(given.slice(0, limit), hidden).toWellFormed()}[... ${given.length - limit} more characters]`;
  }

  function json(given: Json, found?: Set<string>): Json {
    // Room for a few long fields, so that the first does not push out the rest.
    let room = 4 * limit;
    const copy = (value: Json, isSecret = false, columns?: readonly Json[]): Json => {
      room -= 4;
      if (isSecret && value !== null && typeof value !== 'boolean') {
        if (found) remember(value, found);
        return REDACTED;
      }
      if (typeof value === 'string') {
        room -= Math.min(value.length, limit);
        return text(value, undefined, found);
      }
      if (typeof value !== 'object' || value === null) return value;
      if (Array.isArray(value)) {
        const items: Json[] = [];
        for (const item of jsonFields(value, columns)) {
          if (room <= 0) return [...items, `[... ${value.length - items.length} more items]`];
          items.push(copy(item.value, item.isSecret, item.columns));
        }
        return items;
      }
      const { length } = Object.keys(value);
      const kept: [string, Json][] = [];
      for (const field of jsonFields(value)) {
        if (room <= 0) return Object.fromEntries([...kept, ['...', `${length - kept.length} more fields`]]);
        kept.push([copy(field.key) as string, copy(field.value, field.isSecret, field.columns)]);
      }
      return Object.fromEntries(kept);
    };
    return copy(given);
  }

  return { text, json };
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

/** Encoding a secret can make it three times as long. */
function marginFor(secrets: readonly unknown[]): number {
  return Math.max(MARGIN, ...secrets.map((secret) => (typeof secret === 'string' ? 3 * secret.length : 0)));
}

function literal(text: string): RegExp {
  return new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
}
