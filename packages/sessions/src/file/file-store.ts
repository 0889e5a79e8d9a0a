import fs from 'node:fs';
import { join, resolve } from 'node:path';
import { AgentError, type AppendOptions, type Entry, type Lease, messageOf, type SessionStore } from '@x/agent-base';
import { checkInteger, checkSessionId, serialBy } from '@x/agent-base/kit';
import {
  type Access,
  appendLines,
  appendLinesDurably,
  deleteAndUnlock,
  flushDirectory,
  isDeleted,
  type LockedFile,
  lockFile,
  PRIVATE_FILE,
  tryLockFile,
} from '@x/node-kit';
import { type DamageOptions, damageReporter, type SessionDamage, someOf } from '../damage.js';
import { leaseLost } from '../errors.js';
import { encodeLines } from './lines.js';
import { idOf, isHashed, nameOf } from './names.js';
import { readEnd, readWhole, type WholeLog } from './read-log.js';

const LOG = '.ndjson';
const REFORMATTED = 'was saved in another encoding or layout. Save it as UTF-8, with one entry a line.';

interface Hold {
  readonly session: string;
  readonly lock: LockedFile;
  isNameFlushed: boolean;
}

/** Keeps each session in one NDJSON file of a private directory, which any number of processes may share. */
export function fileStore(directory: string, options: DamageOptions = {}): SessionStore {
  if (typeof directory !== 'string' || directory === '') {
    throw new AgentError('config', "fileStore needs the path of a directory, such as '.sessions'.");
  }
  const root = resolve(directory);
  const report = damageReporter(options);
  const holds = new Map<Lease, Hold>();
  const inOrder = serialBy();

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
    return inOrder(path, async () => {
      const file = await lockFile(path, access);
      try {
        return await work(file);
      } finally {
        if (file) fs.closeSync(file.fd);
      }
    }).catch(explain);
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

  /** What must be written before new lines, or nothing if the log's length is not `at`. */
  async function leadIn(session: string, file: LockedFile, at: number): Promise<string | undefined> {
    if (file.size === 0) return at === 0 ? '' : undefined;
    const end = readEnd(file, Math.max(0, at - 1));
    if (end) return at > 0 && end.length === 1 ? '' : undefined;
    const { entries, isTorn, isReformatted } = await readReporting(session, file);
    // Going on would begin the conversation again, in a file that could no longer be converted back.
    if (isReformatted) throw new AgentError('store', `${file.path} ${REFORMATTED}`);
    if (entries.length !== at) return undefined;
    return isTorn ? encodeLines(entries.slice(-1), at - 1) : '';
  }

  async function append(session: string, entries: readonly Entry[], options: AppendOptions): Promise<boolean> {
    const { at, lease, durable } = options;
    const lines = encodeLines(entries, at);
    return withLog(session, at === 0 ? 'create' : 'write', async (file) => {
      const hold = lease && holdOf(session, lease);
      const before = file && (await leadIn(session, file, at));
      if (!file || before === undefined) return false;
      if (at === 0 && isHashed(nameOf(session))) {
        fs.writeFileSync(pathOf(session, '.id'), session, { mode: PRIVATE_FILE, flush: true });
      }
      const flushName = at > 0 && hold?.isNameFlushed ? undefined : () => flushDirectory(root);
      if (durable) await appendLinesDurably(file, before + lines, flushName);
      else appendLines(file, before + lines);
      if (hold && (durable || at === 0)) hold.isNameFlushed = durable === true;
      return true;
    });
  }

  async function acquire(session: string): Promise<Lease | undefined> {
    const lock = await tryLockFile(pathOf(session, '.lock'), 'create');
    if (typeof lock === 'string') return undefined;
    const lease: Lease = {
      async release() {
        if (holds.delete(lease)) deleteAndUnlock(lock);
      },
    };
    holds.set(lease, { session, lock, isNameFlushed: false });
    return lease;
  }

  async function list(after: string, limit: number): Promise<string[]> {
    checkInteger({ limit }, 0, undefined, 'invalid_input');
    const found = new Set<string>();
    for (const file of (await fs.promises.readdir(root).catch(unlessMissing)) ?? []) {
      if (!file.endsWith(LOG)) continue;
      const name = file.slice(0, -LOG.length);
      const idFile = isHashed(name) && join(root, `${name}.id`);
      const id = idFile ? await fs.promises.readFile(idFile, 'utf8').catch(unlessMissing) : idOf(name);
      if (id !== undefined && id > after) found.add(id);
    }
    const page: string[] = [];
    for (const id of [...found].sort()) {
      if (page.length === limit) break;
      // Other files may lie here, and a crash can leave an empty one.
      const stats = fs.statSync(join(root, nameOf(id) + LOG), { throwIfNoEntry: false });
      if (stats?.isFile() && stats.size > 0) page.push(id);
    }
    return page;
  }

  return {
    append,
    acquire: (session) => acquire(session).catch(explain),
    list: ({ after = '', limit = 100 } = {}) => list(after, limit).catch(explain),
    read: (session, from = 0) =>
      withLog(session, 'read', async (file) => {
        if (!file) return [];
        return (from > 0 && readEnd(file, from)) || (await readReporting(session, file)).entries.slice(from);
      }),
    delete: (session) =>
      withLog(session, 'write', async (file) => {
        if (!file) return;
        fs.rmSync(pathOf(session, '.id'), { force: true });
        fs.unlinkSync(file.path);
      }),
  };
}

/** A place that cannot be read must not pass for one with no sessions. */
function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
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
  const unread = badLines.length > 0 ? ` Lines that are no entry in UTF-8 JSON: ${someOf(badLines)}.` : '';
  const lost = positions.length > 0 ? ` Positions of lost entries: ${someOf(positions)}.` : '';
  return { session, positions, message: `${path} is damaged.${unread}${lost} The session goes on with the rest.` };
}
