import { isRecord, type Part, type Session } from '@x/agent-base';
import { isRefusal } from './http.js';
import { findTurn } from './turns.js';

const MAX_UNSENT = 100;

/** A message of the user's, checked. */
export interface UserInput {
  readonly id: string;
  readonly content: Part[];
}

export function isFromUser(message: unknown): boolean {
  return isRecord(message) && message.role === 'user';
}

/** The user's messages directly before a client's last one, newest first. `read` checks each, and one that it refuses is left out. */
export function* earlierInputs(messages: readonly unknown[], read: (given: unknown) => UserInput): Iterable<UserInput> {
  for (const given of messages.slice(-MAX_UNSENT - 1, -1).reverse()) {
    if (!isFromUser(given)) return;
    try {
      yield read(given);
    } catch (thrown) {
      if (!isRefusal(thrown)) throw thrown;
    }
  }
}

/**
 * The content of the messages that never arrived, as when the server was down. The client shows them as sent, so they
 * go in front of its newest. They begin after one that the session has, or that `isKnown` accepts.
 */
export function unsentContent(
  session: Session,
  earlier: Iterable<UserInput>,
  isKnown?: (id: string) => boolean,
): Part[] {
  let unsent: Part[] = [];
  for (const { id, content } of earlier) {
    if (session.findRun(id) || findTurn(session, id) || isKnown?.(id)) break;
    unsent = content.concat(unsent);
  }
  return unsent;
}
