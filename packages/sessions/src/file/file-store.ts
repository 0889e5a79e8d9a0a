import fs from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { AgentError, type AppendOptions, type Entry, type Lease, messageOf, type SessionStore } from '@x/agent-base';
import { type DamageOptions, damageReporter, type SessionDamage, someOf } from '../damage.js';
import { checkCount, checkId, leaseLost } from '../errors.js';
import { flushDirectory, makeDirectory } from './flush.js';
import { encodeLines } from './lines.js';
import { type Access, type LockedFile, lockFile, PRIVATE_FILE, tryLockFile } from './lock.js';
import { idOf, isHashed, nameOf } from './names.js';
import { NEWLINE, readBytes, readEnd, readWhole, type WholeLog } from './read-log.js';

const LOG = '.ndjson';
const REFORMATTED = 'was saved in another encoding or layout. Save it as UTF-8, with one entry a line.';

interface Hold {
  readonly session: string;
  readonly fd: number;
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
  /** For each busy log, when this store's last use of it will be done. */
  const turns = new Map<string, Promise<unknown>>();

  function pathOf(session: string, extension: string): string {
    checkId(session);
    return join(root, nameOf(session) + extension);
  }

  function explain(thrown: unknown): never {
    if (thrown instanceof AgentError) throw thrown;
    const message = `Could not use the sessions in ${root}: ${messageOf(thrown)}. Put that right, then resume.`;
    throw new AgentError('store', message, { cause: thrown });
  }

  /** Runs `work` on a session's locked log, or on nothing if there is none. */
  async function withLog<T>(session: string, access: Access, work: (file?: LockedFile) => Promise<T>): Promise<T> {
    const path = pathOf(session, LOG);
    async function locked(): Promise<T> {
      if (access === 'create') await makeDirectory(root);
      const file = await lockFile(path, access);
      try {
        return await work(file);
      } finally {
        if (file) fs.closeSync(file.fd);
      }
    }
    const turn = turns.get(path)?.then(locked, locked) ?? locked();
    turns.set(path, turn);
    try {
      return await turn;
    } catch (thrown) {
      return explain(thrown);
    } finally {
      if (turns.get(path) === turn) turns.delete(path);
    }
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
    if (hold?.session !== session || fs.fstatSync(hold.fd).nlink === 0) throw leaseLost(session);
    return hold;
  }

  /** What must be written before new lines, or nothing if the log's length is not `at`. */
  async function leadIn(session: string, file: LockedFile, at: number): Promise<string | undefined> {
    if (file.size === 0) return at === 0 ? '' : undefined;
    const lineBreak = readBytes(file, file.size - 1, file.size)[0] === NEWLINE ? '' : '\n';
    const end = readEnd(file, Math.max(0, at - 1));
    if (end) return at > 0 && end.length === 1 ? lineBreak : undefined;
    const { entries, isTorn, isReformatted } = await readReporting(session, file);
    // Going on would begin the conversation again, in a file that could no longer be converted back.
    if (isReformatted) throw new AgentError('store', `${file.path} ${REFORMATTED}`);
    if (entries.length !== at) return undefined;
    return isTorn ? lineBreak + encodeLines(entries.slice(-1), at - 1) : lineBreak;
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
      try {
        writeAll(file, Buffer.from(before + lines));
        if (durable) await promisify(fs.fdatasync)(file.fd);
        if (durable && !(at > 0 && hold?.isNameFlushed)) await flushDirectory(root);
      } catch (thrown) {
        fs.ftruncateSync(file.fd, file.size);
        throw thrown;
      }
      if (hold && (durable || at === 0)) hold.isNameFlushed = durable === true;
      return true;
    });
  }

  async function acquire(session: string): Promise<Lease | undefined> {
    const path = pathOf(session, '.lock');
    await makeDirectory(root);
    const file = await tryLockFile(path, 'create');
    if (typeof file === 'string') return undefined;
    const lease: Lease = {
      async release() {
        if (!holds.delete(lease)) return;
        try {
          if (fs.fstatSync(file.fd).nlink > 0) fs.unlinkSync(path);
        } finally {
          fs.closeSync(file.fd);
        }
      },
    };
    holds.set(lease, { session, fd: file.fd, isNameFlushed: false });
    return lease;
  }

  async function list(after: string, limit: number): Promise<string[]> {
    checkCount('limit', limit, 0);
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

/** A write can stop short, as it does just before the disk is full. */
function writeAll({ fd, size }: LockedFile, bytes: Buffer): void {
  for (let done = 0; done < bytes.length; ) done += fs.writeSync(fd, bytes, done, bytes.length - done, size + done);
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
