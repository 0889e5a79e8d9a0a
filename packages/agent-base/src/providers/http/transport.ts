import type { HeaderOf } from '../fault.js';

/** A request body in pieces, each of them whole UTF-8. */
export type Body = readonly Uint8Array[];

/** Receives one response. Its methods never throw, and it ignores whatever comes after its own verdict. */
export interface Receiver {
  head(status: number, header: HeaderOf): void;
  /** `isLast` says that the response has arrived whole, so that `end` follows at once. */
  text(text: string, isLast?: boolean): void;
  end(): void;
  error(error: unknown): void;
}

/** Posts a body to one address, following no redirect. Returns a function that closes the connection. */
export type Transport = (body: Body, receiver: Receiver) => () => void;
