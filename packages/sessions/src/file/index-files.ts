import fs from 'node:fs';
import { uptime } from 'node:os';
import { dirname, join } from 'node:path';
import { isRecord } from '@x/agent-base';
import { tryParseJson } from '@x/agent-base/kit';
import { type LockedFile, lockFile, PRIVATE_DIRECTORY, PRIVATE_FILE, tryLockFile } from '@x/node-kit';
import { checked, withChecksum } from '../checksum.js';
import { newerState } from '../indexing/scan.js';
import { catchUp, emptyState, INDEX_VERSION, type IndexState } from '../indexing/state.js';
import { dueAtOf } from '../indexing/summary.js';
import { noteChange, noteDeletion } from './changes.js';
import { inTurn } from './locks.js';
import { isPassing, markersOf } from './markers.js';
import { ID, ifPresent, LOG, nameOf, removeIfEmpty } from './names.js';
import { readEnd, readWhole } from './read-log.js';

/** A session's state, and the size and time of the log that it was made from. */
interface Saved {
  readonly size: number;
  readonly mtimeMs: number;
  readonly state: IndexState;
}

/** When the index was last known to be whole. */
export interface Stamp {
  /** When the machine started. Nothing in the index is flushed, so after a restart all of it is checked. */
  readonly bootAt: number;
  /** The directory's time when its logs were last compared with the index. */
  readonly listedAt?: number;
}

export const bootTime = (): number => Math.round(Date.now() - uptime() * 1000);

/**
 * Writes the index of a `fileStore`. A session's part changes only while its log is locked, and is marked stale from
 * before the log changes until the index has followed. So whatever a crash leaves behind, a query can put right.
 */
export class IndexFiles {
  readonly root: string;
  readonly folder: string;
  /** Its time changes when a session becomes due. */
  readonly bell: string;

  constructor(root: string) {
    this.root = root;
    this.folder = join(root, `.index-${INDEX_VERSION}`);
    this.bell = this.path('bell');
  }

  path(within: string): string {
    return `${this.folder}/${within}`;
  }

  names(folder: string): string[] {
    const path = this.path(folder);
    return (fs.existsSync(path) && ifPresent(() => fs.readdirSync(path))) || [];
  }

  get stamp(): Stamp | undefined {
    return this.#read('stamp') as Stamp | undefined;
  }

  set stamp(stamp: Stamp) {
    this.#write('stamp', stamp);
  }

  markStale(session: string): void {
    this.#link(`stale/${nameOf(session)}`, 'stamp');
  }

  /** Makes the index follow a log that the caller has locked. `known` is the state at its end, if the caller has that. */
  async update(session: string, locked: LockedFile, known?: IndexState): Promise<IndexState> {
    const name = nameOf(session);
    const { size, mtimeMs } = fs.fstatSync(locked.fd);
    const saved = this.#saved(name);
    const old = saved ? markersOf(saved.state) : [];
    const state = known ?? (await stateOfLog(session, { ...locked, size }, mtimeMs, saved));
    const markers = markersOf(state);
    // A repair has no mark yet, and a crash must not leave a state without its markers.
    if (!known && markers.some((marker) => !old.includes(marker))) this.markStale(session);
    if (size > 0) this.#write(`states/${name}`, { size, mtimeMs, state });
    else this.#remove(`states/${name}`);
    // New markers first and old ones last, so that a query in between finds too much and never too little.
    for (const marker of markers) if (!known || !old.includes(marker)) this.#link(marker, `states/${name}`);
    for (const marker of old) if (!markers.includes(marker)) this.#remove(marker);
    if (size > 0) noteChange(this.folder, state);
    else if (saved) noteDeletion(this.folder, saved.state);
    this.#remove(`stale/${name}`);
    return state;
  }

  /** A session's present state. It reads the log only if that has changed since the index last followed it. */
  async stateOf(session: string): Promise<IndexState> {
    const saved = this.#saved(nameOf(session));
    const stats = fs.statSync(this.#logOf(session), { throwIfNoEntry: false });
    if (saved && saved.size === stats?.size && saved.mtimeMs === stats.mtimeMs) return saved.state;
    if (stats && !stats.isFile()) return emptyState(session);
    return (await this.repair(session, { wait: !saved })) ?? saved?.state ?? emptyState(session);
  }

  /**
   * Makes the index follow a log, and removes the marker `suspect` if it is not one of the session's.
   * Without `wait`, it gives nothing while a writer has the log: that writer may be suspended, and must hold up no query.
   */
  async repair(session: string, options: { wait?: boolean; suspect?: string } = {}): Promise<IndexState | undefined> {
    const { wait, suspect } = options;
    const path = this.#logOf(session);
    const state = await inTurn(async () => {
      const file = await (wait ? lockFile(path, 'read') : tryLockFile(path, 'read'));
      if (file === 'busy') return undefined;
      if (file === undefined || file === 'missing') return 'missing';
      try {
        const found = await this.update(session, file);
        if (suspect && !markersOf(found).includes(suspect)) this.#remove(suspect);
        return found;
      } finally {
        fs.closeSync(file.fd);
      }
    });
    if (state !== 'missing') return state;
    await this.clear(session, suspect);
    return emptyState(session);
  }

  /** Deletes a log that the caller has locked, with its part of the index. */
  delete(session: string, suspect?: string): void {
    const name = nameOf(session);
    try {
      this.markStale(session);
    } catch (thrown) {
      // Deleting is how a full disk gets room.
      if ((thrown as NodeJS.ErrnoException).code !== 'ENOSPC') throw thrown;
    }
    const saved = this.#saved(name);
    for (const marker of saved ? markersOf(saved.state) : []) this.#remove(marker);
    if (suspect) this.#remove(suspect);
    if (saved) noteDeletion(this.folder, saved.state);
    // A marker that a crash has left behind is another name of this file, and must not keep its title.
    const state = this.path(`states/${name}`);
    if ((fs.statSync(state, { throwIfNoEntry: false })?.nlink ?? 0) > 1) fs.truncateSync(state);
    this.#remove(`states/${name}`);
    fs.unlinkSync(this.#logOf(session));
    fs.rmSync(join(this.root, name + ID), { force: true });
    this.#remove(`stale/${name}`);
  }

  /** Removes what the index has of a log that is gone. An empty log is locked meanwhile, in case the session begins again. */
  async clear(session: string, suspect?: string): Promise<void> {
    const name = nameOf(session);
    if (!suspect && !['states', 'stale'].some((folder) => fs.existsSync(this.path(`${folder}/${name}`)))) return;
    const file = await tryLockFile(this.#logOf(session), 'create');
    if (typeof file === 'string') return;
    try {
      if (file.size === 0) this.delete(session, suspect);
    } finally {
      fs.closeSync(file.fd);
    }
  }

  /**
   * Rings the bell if the session has work or a timer, and says whether it has. A notice may be lost, so it never throws.
   * `known` is what the caller last wrote, which counts if the log has not grown since.
   */
  ringIfDue(session: string, known?: Pick<Saved, 'size' | 'state'>): boolean {
    try {
      const isCurrent = known && known.size === fs.statSync(this.#logOf(session), { throwIfNoEntry: false })?.size;
      const saved = isCurrent ? known : this.#saved(nameOf(session));
      if (!saved || dueAtOf(saved.state) === undefined) return false;
      fs.closeSync(this.#open('bell'));
      const now = (performance.timeOrigin + performance.now()) / 1000;
      fs.utimesSync(this.bell, now, now);
    } catch {}
    return true;
  }

  #logOf(session: string): string {
    return join(this.root, nameOf(session) + LOG);
  }

  #saved(name: string): Saved | undefined {
    return this.#read(`states/${name}`) as Saved | undefined;
  }

  /** Gives nothing for a file that is missing, torn, or being written. */
  #read(within: string): object | undefined {
    const path = this.path(within);
    const text = (fs.existsSync(path) && ifPresent(() => fs.readFileSync(path, 'utf8'))) || '';
    const value = tryParseJson(checked(text, INDEX_VERSION) ?? '');
    return isRecord(value) ? value : undefined;
  }

  /** In place, because ext4 flushes a file that replaces another or is written after being emptied. */
  #write(within: string, value: Saved | Stamp): void {
    const bytes = Buffer.from(withChecksum(JSON.stringify(value), INDEX_VERSION));
    const fd = this.#open(within);
    try {
      fs.writeFileSync(fd, bytes);
      fs.ftruncateSync(fd, bytes.length);
    } finally {
      fs.closeSync(fd);
    }
  }

  /** Makes a marker as another name of `target`, which costs much less than a new file. */
  #link(marker: string, target: string): void {
    try {
      fs.linkSync(this.path(target), this.path(marker));
    } catch (thrown) {
      // The folder is missing, or the file system has no hard links.
      if ((thrown as NodeJS.ErrnoException).code !== 'EEXIST') fs.closeSync(this.#open(marker));
    }
  }

  #open(within: string): number {
    const path = this.path(within);
    // Another process may remove the folder as empty just after it was made.
    for (;;) {
      const fd = ifPresent(() => fs.openSync(path, fs.constants.O_WRONLY | fs.constants.O_CREAT, PRIVATE_FILE));
      if (fd !== undefined) return fd;
      const first = ifPresent(() => fs.mkdirSync(dirname(path), { recursive: true, mode: PRIVATE_DIRECTORY }));
      if (first === this.folder) this.stamp = { bootAt: bootTime() };
    }
  }

  #remove(within: string): void {
    const path = this.path(within);
    ifPresent(() => fs.unlinkSync(path));
    if (isPassing(within)) removeIfEmpty(dirname(path));
  }
}

async function stateOfLog(session: string, file: LockedFile, mtimeMs: number, saved?: Saved): Promise<IndexState> {
  if (saved?.size === file.size && saved.mtimeMs === mtimeMs) return saved.state;
  // A log that has changed and has not grown was edited or replaced.
  const from = saved && saved.size < file.size ? saved.state : undefined;
  const read = async (position: number) => (position > 0 ? readEnd(file, position) : (await readWhole(file)).entries);
  return catchUp(session, from, read).catch((thrown) => newerState(session, thrown));
}
