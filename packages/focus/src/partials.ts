import type { CallModelOptions } from '@x/agent-base';
import { Allow, parse } from 'partial-json';
import { afterThinking } from './find-json.js';

/** A value that is still arriving: anything may be missing, a string may be unfinished, and nothing is validated. */
export type PartialAnswer<T> = T extends readonly (infer Item)[]
  ? PartialAnswer<Item>[]
  : T extends object
    ? { [Key in keyof T]?: PartialAnswer<T[Key]> }
    : T extends string
      ? string
      : T;

/** Parsing again only after this much growth keeps the work linear in the answer's length. */
const GROWTH = 1.02;

/** Turns the deltas of one request into growing values. A retry starts again from nothing. */
export function streamPartials(onValue: (value: unknown) => void): Pick<CallModelOptions, 'onDelta' | 'onFailure'> {
  let text = '';
  let parsedAt = 0;
  let last = '';
  return {
    onDelta(delta) {
      if (delta.type !== 'text-delta') return;
      text += delta.text;
      if (text.length < parsedAt * GROWTH) return;
      parsedAt = text.length;
      const value = parsePrefix(afterThinking(text));
      const json = JSON.stringify(value);
      if (value === undefined || json === '{}' || json === last) return;
      last = json;
      onValue(value);
    },
    onFailure() {
      text = '';
      parsedAt = 0;
    },
  };
}

function parsePrefix(text: string): unknown {
  const start = text.search(/[{[]/);
  try {
    // Half a number is another number, so numbers wait until they end.
    return start === -1 ? undefined : parse(text.slice(start), Allow.STR | Allow.COLLECTION);
  } catch {
    return undefined;
  }
}
