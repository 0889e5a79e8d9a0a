import type { SessionStore } from '@x/agent-base';
import { type EventChannel, localChannel } from '../channel.js';
import type { SessionIndex } from './query.js';
import { memoryIndex, scanningIndex } from './scan.js';

/** What this package's stores have beside the kernel's contract. */
interface Extras {
  readonly index: SessionIndex;
  readonly channel: EventChannel;
}

/** A property, so that `{ ...store }` keeps it, with a registered symbol, so that two installs agree. */
const EXTRAS = Symbol.for('@x/sessions.extras.1');

type Extended = SessionStore & { readonly [EXTRAS]?: Extras & { readonly original: SessionStore } };

/** By a store's `list` method, which its copies share. */
const inProcess = new WeakMap<object, Extras & { readonly original: SessionStore }>();
const scanned = new WeakMap<SessionStore, Extras>();

export function withExtras<Store extends SessionStore>(store: Store, extras: Extras): Store {
  const original = { ...store };
  // A state is plain text under the session's own id, which a wrapper that encrypts or renames must not let through.
  const states: Pick<SessionStore, 'readState' | 'saveState'> = {
    async readState(this: SessionStore, session) {
      return isRecoded(this, original) ? undefined : original.readState?.(session);
    },
    async saveState(this: SessionStore, session, state) {
      return !isRecoded(this, original) && Boolean(await original.saveState?.(session, state));
    },
  };
  return Object.assign(store, states, { [EXTRAS]: { ...extras, original } });
}

/** A store's own index and channel, or what stands in for them. */
export function extrasOf(store: Extended): Extras {
  const own = store[EXTRAS] ?? inProcess.get(store.list);
  if (own && !isTranslated(store, own.original)) return own;
  let extras = scanned.get(store);
  if (extras) return extras;
  if (!own && isWatchable(store)) {
    extras = { index: memoryIndex(store), channel: localChannel() };
    // The methods of a class are shared by stores that have nothing else in common.
    if (Object.hasOwn(store, 'list')) inProcess.set(store.list, { ...extras, original: store });
  }
  extras ??= { index: scanningIndex(store), channel: localChannel() };
  scanned.set(store, extras);
  return extras;
}

/** The index's `deleteIdle`. It gives `false` where there is none, and for a wrapper that must see each deletion. */
export async function deleteIdle(store: Extended, ids: readonly string[]): Promise<boolean> {
  const { original } = store[EXTRAS] ?? {};
  if (store.delete !== original?.delete || store.acquire !== original.acquire) return false;
  return (await extrasOf(store).index.deleteIdle?.(ids)) ?? false;
}

function isWatchable(store: SessionStore): store is SessionStore & Required<Pick<SessionStore, 'watchAll'>> {
  return store.watchAll !== undefined;
}

/** A wrapper that hides or renames sessions, or recodes entries, shows other sessions than the inner index holds. */
function isTranslated(store: SessionStore, original: SessionStore): boolean {
  return store.list !== original.list || isRecoded(store, original);
}

function isRecoded(store: SessionStore, original: SessionStore): boolean {
  return store.read !== original.read && store.append !== original.append;
}
