import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { messageOf } from '@x/agent-base';
import { PRIVATE_DIRECTORY, PRIVATE_FILE, withNamedLock } from '@x/node-kit';
import { type DirectoryChanges, netChanges, remakeRemoved, removeMade } from './directories.js';
import { idOf, isBehindLink, isLink, isSame, modeOf, type Version } from './versions.js';
import type { Changes, Store } from './watch.js';

/** What a session's log keeps of one call. */
export interface Checkpoint extends Changes {
  readonly v: 1;
  readonly tool: string;
  /** The command, if the call ran one. */
  readonly command?: string;
  /** When the call began. */
  readonly at: number;
  /** Whether all files were compared, so that an edit which someone else made during the call is among them. */
  readonly isScan?: boolean;
  /** Set if the call's changes to files are not known. */
  readonly isUnknown?: boolean;
}

/** One file that a session has changed. */
export interface ChangedFile {
  /** From the root. */
  readonly path: string;
  /** Its bytes without the session's changes, and with them. Not set where there is no file. */
  readonly before: Buffer | undefined;
  readonly after: Buffer | undefined;
  /** Whether it changed while a command ran. Someone else may then have made that change. */
  readonly duringCommand: boolean;
  /** Why it cannot be put back. */
  readonly problem?: string;
}

/** What came of an undo. */
export interface Undone {
  readonly restored: readonly string[];
  readonly left: readonly { readonly path: string; readonly problem: string }[];
  /** The empty directories that were removed, or made again. */
  readonly directories: readonly string[];
  /** The directory that has a copy of each file as it was before the undo. */
  readonly copies?: string;
}

/** A file's way back. */
export interface Reversal extends ChangedFile {
  readonly current: Version | undefined;
  readonly target: Version;
}

const EDITED = 'it was edited since, in the same place';

/** Takes each change out of the file as it is now, the newest first, so that edits made by others stay. */
export async function reversalsOf(store: Store, checkpoints: readonly Checkpoint[]): Promise<Reversal[]> {
  const steps = new Map<string, { before: Version; after: Version; checkpoint: Checkpoint }[]>();
  for (const checkpoint of checkpoints) {
    for (const [path, before, after] of checkpoint.files) {
      steps.set(path, [...(steps.get(path) ?? []), { before, after, checkpoint }]);
    }
  }
  const bytesOf = (version: Version | undefined) => (version ? store.versions.read(version) : undefined);
  const reversals: Reversal[] = [];
  for (const [path, own] of [...steps].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const file = join(store.root.boundary, path);
    const current = isBehindLink(file) ? null : store.versions.saveFile(file);
    let target = current;
    for (const { before, after } of own.toReversed()) {
      if (target !== undefined) target = await withoutChange(store, target, before, after);
    }
    const [first, last] = [own[0], own.at(-1)] as [(typeof own)[0], (typeof own)[0]];
    if (target === undefined ? isSame(first.before, last.after) : isSame(target, current ?? null)) continue;
    const [before, after] = target === undefined ? [first.before, last.after] : [target, current];
    const saved = bytesOf(before);
    reversals.push({
      path,
      before: saved,
      after: bytesOf(after),
      duringCommand: own.some(({ checkpoint }) => checkpoint.isScan),
      problem: target === undefined ? EDITED : target && !saved ? 'its saved version is gone' : undefined,
      current,
      target: before,
    });
  }
  return reversals;
}

/** `current` less the change from `before` to `after`, or `undefined` if a later edit is in the way. */
async function withoutChange(store: Store, current: Version, before: Version, after: Version) {
  if (isSame(current, after) || isSame(current, before)) return before;
  if (!current || !before || !after || [current, before, after].some(isLink)) return undefined;
  const texts = [current, after, before].map((version) => store.versions.read(version));
  if (texts.includes(undefined)) return undefined;
  const scratch = fs.mkdtempSync(join(store.directory, 'merge-'));
  try {
    for (const [at, text] of texts.entries()) fs.writeFileSync(join(scratch, String(at)), text as Buffer);
    const env = { PATH: process.env.PATH, GIT_DIR: scratch };
    // Git fails on a conflict, and on a binary file.
    const failure = await new Promise((done) =>
      execFile('git', ['merge-file', '0', '1', '2'], { cwd: scratch, env }, done),
    );
    return failure ? undefined : store.versions.save(current.slice(0, 6), fs.readFileSync(join(scratch, '0')));
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
}

/** Puts files back. One that has changed since its reversal was worked out is left alone. */
export async function restore(
  store: Store,
  reversals: readonly Reversal[],
  calls: readonly DirectoryChanges[],
): Promise<Undone> {
  const root = store.root.boundary;
  const copies = join(store.directory, 'undone', `${new Date().toISOString().replaceAll(':', '-')}`);
  const restored: string[] = [];
  const left: { path: string; problem: string }[] = [];
  async function putAll(some: readonly Reversal[]): Promise<void> {
    for (const reversal of some) {
      const { path } = reversal;
      const file = join(root, path);
      const problem =
        reversal.problem ??
        (await withNamedLock(file, async () => put(store, file, reversal, copies)).catch(messageOf));
      if (problem) left.push({ path, problem });
      else restored.push(path);
    }
  }
  const { made, removed } = netChanges(calls);
  // Deletions come first, since a file may have to take the place of a directory.
  await putAll(reversals.filter(({ target }) => !target));
  const gone = removeMade(root, made, restored);
  await putAll(reversals.filter(({ target }) => target));
  const directories = [...new Set([...gone, ...remakeRemoved(root, removed)])].sort();
  return { restored: restored.sort(), left, directories, copies: fs.existsSync(copies) ? copies : undefined };
}

function put(store: Store, file: string, reversal: Reversal, copies: string): string | undefined {
  const { path, current, target, before, after } = reversal;
  if (isBehindLink(file)) return 'a link now stands in its path';
  if (store.versions.saveFile(file) !== current) return 'it was edited just now';
  if (after) {
    fs.mkdirSync(dirname(join(copies, path)), { recursive: true, mode: PRIVATE_DIRECTORY });
    fs.writeFileSync(join(copies, path), after, { mode: PRIVATE_FILE });
  }
  if (!target || !before) return void fs.unlinkSync(file);
  fs.mkdirSync(dirname(file), { recursive: true });
  const draft = join(dirname(file), `.${basename(file).slice(0, 40)}.${randomUUID()}`);
  try {
    if (isLink(target)) fs.symlinkSync(before, draft);
    else fs.writeFileSync(draft, before, { mode: modeOf(target) & 0o700 });
    // A file keeps its permissions, unless the change was to whether it can be run.
    const keepsMode = current && isSame(current, `${target.slice(0, 6)} ${idOf(current)}`);
    if (!isLink(target)) fs.chmodSync(draft, modeOf(keepsMode ? current : target));
    fs.renameSync(draft, file);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}
