import fs from 'node:fs';
import { join, resolve } from 'node:path';
import { AgentError, type AppendOptions, type Entry, type Lease, messageOf, type SessionStore } from '@x/agent-base';
import { checkInteger, checkOptions, checkSessionId, serialBy } from '@x/agent-base/kit';
import {
  type Access,
  appendLines,
  deleteAndUnlock,
  flushDirectory,
  isDeleted,
  type LockedFile,
  lockFile,
  PRIVATE_FILE,
} from '@x/node-kit';
import { type DamageOptions, damageReporter, type SessionDamage, someOf } from '../damage.js';
import { leaseLost } from '../errors.js';
import { withExtras } from '../indexing/extras.js';
import { advance, emptyState, type IndexState, updatesIndex } from '../indexing/state.js';
import { fileChannel } from './file-channel.js';
import { fileIndex } from './file-index.js';
import { IndexFiles } from './index-files.js';
import { encodeLines } from './lines.js';
import { inTurn, takeLease } from './locks.js';
import { ID, idsOf, isHashed, LOCK, LOG, logNames, nameOf } from './names.js';
import { logStats } from './owned.js';
import { readEnd, readFrom, readWhole, type WholeLog } from './read-log.js';
import { SavedStates } from './saved-states.js';
import { appendMarked } from './torn-append.js';
import { FileWatcher } from './watcher.js';

const REFORMATTED = 'was saved in another encoding or layout. Save it as UTF-8, with one entry a line.';

interface Hold {
  readonly session: string;
  readonly lock: LockedFile;
  isNameFlushed: boolean;
  /** The log's size in bytes and its length after the driver's last append, if it has made one. */
  size?: number;
  length?: number;
  /** Follows the driver's own appends, so that updating the index need not read them back. */
  state?: IndexState;
}

/** Keeps each session in one NDJSON file of a private directory, which any number of processes may share. */
export function fileStore(directory: string, options: DamageOptions = {}): SessionStore {
  if (typeof directory !== 'string' || directory === '') {
    throw new AgentError('config', "fileStore needs the path of a directory, such as '.sessions'.");
  }
  checkOptions('fileStore()', options, ['onDamage']);
  const root = resolve(directory);
  const report = damageReporter(options);
  const holds = new Map<Lease, Hold>();
  const inOrder = serialBy();
  const index = new IndexFiles(root);
  const saved = new SavedStates(root);
  const watcher = new FileWatcher();
  const bell = new FileWatcher();

  function pathOf(session: string, extension: string): string {
    checkSessionId(session);
    return join(root, nameOf(session) + extension);
  }

  function explain(thrown: unknown): never {
    if (thrown instanceof AgentError) throw thrown.code === 'busy' ? new AgentError('store', thrown.message) : thrown;
    const message = `Could not use the sessions in ${root}: ${messageOf(thrown)}. Put that right, then resume.`;
    throw new AgentError('store', message, { cause: thrown });
  }

  /** Runs `work` on a session's locked log, or on nothing if there is none. */
  async function withLog<T>(session: string, access: Access, work: (file?: LockedFile) => Promise<T>): Promise<T> {
    const path = pathOf(session, LOG);
    const locked = async () => {
      const file = await lockFile(path, access);
      try {
        return await work(file);
      } finally {
        if (file) fs.closeSync(file.fd);
      }
    };
    return inOrder(path, () => inTurn(locked)).catch(explain);
  }

  async function readReporting(session: string, file: LockedFile): Promise<WholeLog> {
    const log = await readWhole(file);
    const damage = damageIn(log, session, file.path);
    if (damage) report(damage);
    return log;
  }

  function holdOf(session: string, lease: Lease): Hold {
    const hold = holds.get(lease);
    // Once someone has deleted the lock file, a second driver can lock a new one.
    if (hold?.session !== session || isDeleted(hold.lock)) throw leaseLost(session);
    return hold;
  }

  /** Makes a log ready for new lines, and gives it with its new size. Gives nothing if its length is not `at`. */
  async function prepareEnd(session: string, file: LockedFile, at: number): Promise<LockedFile | undefined> {
    if (file.size === 0) return at === 0 ? file : undefined;
    const end = readEnd(file, Math.max(0, at - 1));
    if (end) return at > 0 && end.length === 1 ? file : undefined;
    const { entries, endsBadly, isReformatted, size } = await readReporting(session, file);
    // Going on would begin the conversation again, in a file that could no longer be converted back.
    if (isReformatted) throw new AgentError('store', `${file.path} ${REFORMATTED}`);
    if (entries.length !== at) return undefined;
    fs.ftruncateSync(file.fd, size);
    const confirmed = endsBadly ? encodeLines(entries.slice(-1), at - 1) : '';
    return { ...file, size: appendLines({ ...file, size }, confirmed) };
  }

  async function append(session: string, entries: readonly Entry[], options: AppendOptions): Promise<boolean> {
    const { at, lease, durable } = options;
    const lines = encodeLines(entries, at);
    const isIndexed = updatesIndex(entries, at);
    const isWritten = await withLog(session, at === 0 ? 'create' : 'write', async (found) => {
      const hold = lease && holdOf(session, lease);
      const isUntouched = found && hold?.size === found.size && hold.length === at;
      const file = isUntouched ? { ...found, isEnded: true } : found && (await prepareEnd(session, found, at));
      if (!file) return false;
      if (at === 0 && isHashed(nameOf(session))) {
        fs.writeFileSync(pathOf(session, ID), session, { mode: PRIVATE_FILE, flush: true });
      }
      if (isIndexed) index.markStale(session);
      const flushName = async () => (at > 0 && hold?.isNameFlushed ? undefined : flushDirectory(root));
      const size = await appendMarked(file, lines, durable ? flushName : undefined);
      if (hold && (durable || at === 0)) hold.isNameFlushed = durable === true;

      let state = at === 0 ? emptyState(session) : hold?.state;
      state = state?.length === at ? advance(state, entries) : undefined;
      // The entries are written. If this fails, the mark stays, and the next query puts the index right.
      if (isIndexed) state = await index.update(session, file, state).catch(() => undefined);
      if (hold) Object.assign(hold, { state, size, length: at + entries.length });
      return true;
    });
    if (isWritten) watcher.tell(pathOf(session, LOG), lease);
    if (isWritten && isIndexed && !lease) announce(session);
    return isWritten;
  }

  /** Tells `watchDue`'s listeners, in every process, if the session has work or a timer. */
  function announce(session: string, { state, size = 0 }: Partial<Hold> = {}): void {
    if (index.ringIfDue(session, state && { state, size })) bell.tell(index.bell, undefined);
  }

  async function acquire(session: string): Promise<Lease | undefined> {
    const lock = await takeLease(pathOf(session, LOCK));
    if (!lock) return undefined;
    const hold: Hold = { session, lock, isNameFlushed: false };
    const lease: Lease = {
      async release() {
        if (!holds.delete(lease)) return;
        deleteAndUnlock(lock);
        if (hold.size !== undefined) announce(session, hold);
      },
    };
    holds.set(lease, hold);
    return lease;
  }

  async function list(after: string, limit: number): Promise<string[]> {
    checkInteger({ limit }, 0, undefined, 'invalid_input');
    const page: string[] = [];
    for (const id of idsOf(root, await logNames(root))) {
      if (page.length === limit) break;
      // Other files may lie here, and a crash can leave an empty one.
      if (id > after && logStats(root, id)) page.push(id);
    }
    return page;
  }

  const store: SessionStore = {
    append,
    acquire: (session) => acquire(session).catch(explain),
    list: ({ after = '', limit = 100 } = {}) => list(after, limit).catch(explain),
    read: (session, from = 0) =>
      withLog(session, 'read', async (file) => {
        if (!file) return [];
        return (from > 0 && (await readFrom(file, from))) || (await readReporting(session, file)).entries.slice(from);
      }),
    delete: (session) =>
      withLog(session, 'write', async (file) => {
        saved.delete(session);
        return file ? index.delete(session) : index.clear(session);
      }),
    readState: (session) => saved.read(session),
    saveState: (session, state) =>
      withLog(session, 'write', async (file) => Boolean(file?.size) && saved.write(session, state)),
    watch: (session, listener) => watcher.watch(pathOf(session, LOG), listener),
  };
  return withExtras(store, {
    index: fileIndex(index, { store, explain, watchDue: (listener) => bell.watch(index.bell, () => listener()) }),
    channel: fileChannel(root),
  });
}

function damageIn(
  { entries, badLines, isReformatted }: WholeLog,
  session: string,
  path: string,
): SessionDamage | undefined {
  const positions: number[] = [];
  for (let position = 0; position < entries.length; position++) {
    if (entries[position]?.type === 'damaged') positions.push(position);
  }
  if (positions.length + badLines.length === 0) return undefined;
  if (isReformatted) return { session, positions, message: `${path} ${REFORMATTED}` };
  const unread =
    badLines.length > 0 ? ` Lines that fail their checksum or are no entry in UTF-8 JSON: ${someOf(badLines)}.` : '';
  const lost = positions.length > 0 ? ` Positions of lost entries: ${someOf(positions)}.` : '';
  return { session, positions, message: `${path} is damaged.${unread}${lost} The session goes on with the rest.` };
}
