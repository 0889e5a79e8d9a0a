import { AgentError } from '../error.js';
import type { Entry } from './entry.js';
import type { Lease, SessionStore } from './store.js';

/** Keeps sessions in this process until they are deleted. It is an agent's default store. */
export function memoryStore(): SessionStore {
  const logs = new Map<string, Entry[]>();
  const leases = new Map<string, Lease>();
  const listeners = new Map<string, Set<(by?: Lease) => void>>();
  const storeListeners = new Set<(session: string, change: 'append' | 'delete') => void>();
  return {
    async read(session, from = 0) {
      return logs.get(session)?.slice(from) ?? [];
    },
    async append(session, entries, { at, lease }) {
      if (lease && leases.get(session) !== lease) {
        throw new AgentError('lease_lost', `This driver no longer holds the lease on session "${session}".`);
      }
      const log = logs.get(session) ?? [];
      if (log.length !== at) return false;
      for (const entry of entries) log.push(entry);
      if (log.length > 0) logs.set(session, log);
      for (const listener of listeners.get(session) ?? []) listener(lease);
      for (const listener of storeListeners) listener(session, 'append');
      return true;
    },
    async acquire(session) {
      if (leases.has(session)) return undefined;
      const lease: Lease = {
        async release() {
          if (leases.get(session) === lease) leases.delete(session);
        },
      };
      leases.set(session, lease);
      return lease;
    },
    async list({ after = '', limit = 100 } = {}) {
      const ids = [...logs.keys()].filter((id) => id > after);
      return ids.sort().slice(0, limit);
    },
    async delete(session) {
      logs.delete(session);
      for (const listener of storeListeners) listener(session, 'delete');
    },
    watch(session, listener) {
      const own = listeners.get(session) ?? new Set();
      listeners.set(session, own.add(listener));
      return () => {
        if (own.delete(listener) && own.size === 0) listeners.delete(session);
      };
    },
    watchAll(listener) {
      storeListeners.add(listener);
      return () => void storeListeners.delete(listener);
    },
  };
}
