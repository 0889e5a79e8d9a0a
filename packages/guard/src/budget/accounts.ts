import type { Scope, SessionStore } from '@x/agent-base';
import type { Account } from './account.js';

/** Names an account within a store, and makes its object. */
export interface AccountRef {
  readonly id: string;
  create(): Account;
}

/** The accounts with a request or call in flight. Every budget and run that spends from one must use the same object. */
const inUse = new WeakMap<SessionStore, Map<string, { readonly account: Account; users: number }>>();
const USED_BY_RUN = Symbol('accounts');

/** Runs a function with an account. Between uses only the run keeps the object, so idle accounts take no memory. */
export async function withAccount<T>(
  scope: Scope,
  { id, create }: AccountRef,
  work: (account: Account) => Promise<T>,
): Promise<T> {
  const ofStore = inUse.get(scope.store) ?? new Map();
  inUse.set(scope.store, ofStore);
  const ofRun = scope.local(USED_BY_RUN, () => new Map<string, Account>());
  const use = ofStore.get(id) ?? { account: ofRun.get(id) ?? create(), users: 0 };
  ofStore.set(id, use);
  ofRun.set(id, use.account);
  use.users++;
  try {
    const loading = use.account.load(scope);
    if (loading) await loading;
    return await work(use.account);
  } finally {
    if (--use.users === 0) ofStore.delete(id);
  }
}
