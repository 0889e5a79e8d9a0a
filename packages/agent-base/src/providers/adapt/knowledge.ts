import { memoize } from '../../memoize.js';
import { digest } from '../../text.js';
import type { Capabilities } from '../table/model-info.js';

/** All that is known of what a model accepts. It never changes, so that what is derived from it can be cached. */
export interface Knowledge {
  readonly accepts: Capabilities;
  /** Fingerprints of the single replies, attachments and schemas that the server has refused. */
  readonly refused: ReadonlySet<string>;
}

/** What one refusal teaches. */
export interface Lesson {
  /** What the server refused, as a noun phrase for the warning. */
  readonly about: string;
  /** What holds for every request to the model. */
  readonly accepts?: Partial<Capabilities>;
  /** What only some conversations hold. */
  readonly refused?: readonly object[];
}

/** Past this, the oldest are forgotten, and cost one more refused request if they come again. */
const MAX_REFUSED = 20_000;

/** Names a thing by its content, which outlasts its object: a session is read again for each run. */
export const fingerprintOf: (thing: object) => string = memoize((thing) => digest(JSON.stringify(thing)));

export function isRefused({ refused }: Knowledge, thing: object): boolean {
  return refused.size > 0 && refused.has(fingerprintOf(thing));
}

export function learn(known: Knowledge, { accepts, refused }: Lesson): Knowledge {
  return {
    accepts: accepts ? { ...known.accepts, ...accepts } : known.accepts,
    refused: refused ? new Set([...known.refused, ...refused.map(fingerprintOf)].slice(-MAX_REFUSED)) : known.refused,
  };
}
