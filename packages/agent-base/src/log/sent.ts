import type { Json } from '../json.js';

/**
 * What a step's `request` entry adds to the log, so that the request can be rebuilt. The four parts are digests of
 * values, so a value that many requests share is written once.
 */
export interface Sent {
  /** How many entries the log had when the request was built. Entries that came in meanwhile are not in it. */
  readonly from: number;
  /** Left out if there were none. */
  readonly settings?: string;
  /** These three are set only where `wrapRequest` changed the part. `tools` and `messages` name a list of `Piece`. */
  readonly instructions?: string;
  readonly tools?: string;
  readonly messages?: string;
  /** The values that no earlier entry holds, by digest. */
  readonly values?: { readonly [digest: string]: Json };
}

/**
 * A piece of a changed list: a slice of the list that the step built, the digest of a new item, or `null` for an
 * item that may not be stored.
 */
export type Piece = readonly [start: number, end: number] | string | null;

/** Stands in stored `providerOptions` for `undefined`, which removes a field from the body and which JSON lacks. */
export const REMOVED = '[undefined]';
