import { checkRange, type SessionStore } from '@x/agent-base';
import { checkInteger, checkOptions } from '@x/agent-base/kit';
import type { EventChannel } from './channel.js';
import { extrasOf } from './indexing/extras.js';
import type { DueOptions, DuePage } from './indexing/query.js';

/**
 * The root sessions that a resume would take further, longest due first. A cancelled or failed run is never among them.
 * `fileStore` and `postgresStore` leave out those that have a live driver. The log may have moved on by the time the
 * caller holds the lease, so look at its status again before resuming.
 */
export async function dueSessions(store: SessionStore, options: DueOptions = {}): Promise<DuePage> {
  checkOptions('dueSessions()', options, ['agent', 'before', 'limit', 'skip', 'skipOwners']);
  const { agent, before = Date.now(), limit = 100, skip = [], skipOwners = [] } = options;
  checkInteger({ limit }, 1, Infinity, 'invalid_input');
  checkRange({ before }, 0);
  return extrasOf(store).index.due({ agent, before, limit, skip, skipOwners });
}

/**
 * Calls `listener` soon after a session becomes due or gets a timer, and gives a function that unsubscribes.
 * It is a hint: calls can be extra or lost, and a driver that dies causes none. So ask `dueSessions` at intervals too.
 */
export function watchDue(store: SessionStore, listener: () => void): () => void {
  return extrasOf(store).index.watchDue(listener);
}

/** The store's channel for live events. On files and on Postgres it reaches other processes. */
export function eventChannel(store: SessionStore): EventChannel {
  return extrasOf(store).channel;
}
