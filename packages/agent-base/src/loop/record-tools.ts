import { type EntryOf, toEntries } from '../log/entry.js';
import type { Log } from '../log/log.js';
import type { Reducer } from '../log/session.js';
import type { SessionStore } from '../log/store.js';
import { digest } from '../text.js';
import type { Toolset } from '../tools/toolset.js';
import { digestOf } from './record-request.js';

type Definitions = Pick<EntryOf<'setup'>, 'definitions' | 'shared'>;

/** Who has used a large toolset in one store. */
interface Use {
  readonly session: string;
  /** Set for as long as all its sessions have this owner. */
  owner: string | undefined;
  record?: { readonly id: string; readonly checkedAt: number; readonly isStored: Promise<boolean> };
}

/** About 8 kB. Below it, a copy in each session costs less than that session's other writes. */
const MIN_SHARED_TOKENS = 2000;
/** A record that was deleted, as with its owner, is written again after this long. */
const RECHECK_MS = 60_000;
const uses = new WeakMap<SessionStore, WeakMap<Toolset, Use>>();

/** The digest of each tool's newest definition in the log. */
export const DEFINED: Reducer<Record<string, string>> = {
  name: 'kernel.defined-tools',
  initial: () => ({}),
  apply(defined, entry) {
    if (entry.type === 'setup') for (const spec of entry.definitions ?? []) defined[spec.name] = digestOf(spec);
  },
};

/** The fields of a `setup` entry that define its tools: those that the log lacks, or a record that sessions share. */
export function definitionsFor(log: Log, toolset: Toolset): Definitions | Promise<Definitions> {
  if (!log.store) return { definitions: toolset.specs };
  const record = toolset.tokens >= MIN_SHARED_TOKENS && sharedRecord(log, log.store, toolset);
  if (!record) return missingFrom(log, toolset);
  return record.isStored.then((isStored) => (isStored ? { shared: record.id } : missingFrom(log, toolset)));
}

function missingFrom(log: Log, { specs }: Toolset): Definitions {
  if (!log.view.setup) return { definitions: specs };
  const defined = log.reduce(DEFINED);
  return { definitions: specs.filter((spec) => defined[spec.name] !== digestOf(spec)) };
}

/** A schema can hold a user's data. Tools that one session or one owner uses must be deleted with that session or owner. */
function sharedRecord({ id: session, owner }: Log, store: SessionStore, toolset: Toolset): Use['record'] {
  const known = uses.get(store) ?? new WeakMap<Toolset, Use>();
  const use = known.get(toolset) ?? { session, owner };
  uses.set(store, known.set(toolset, use));
  if (use.session === session && !use.record) return undefined;
  if (use.owner !== undefined && use.owner !== owner) Object.assign(use, { owner: undefined, record: undefined });
  const at = Date.now();
  if (use.record && at - use.record.checkedAt < RECHECK_MS) return use.record;

  const id = `~record/tools/${digest(toolset.digest, use.owner ?? '')}`;
  const { names: tools, specs: definitions, tokens } = toolset;
  const entries = toEntries([
    { type: 'start', parent: '~record', owner: use.owner },
    { type: 'setup', instructions: '', tools, digest: toolset.digest, tokens, shown: [], definitions },
    { type: 'stop', outcome: 'completed' },
  ]);
  // The append is refused if the record is there already, which serves as well.
  const isStored = store.append(id, entries, { at: 0 }).then(
    () => true,
    () => false,
  );
  use.record = { id, checkedAt: at, isStored };
  return use.record;
}
