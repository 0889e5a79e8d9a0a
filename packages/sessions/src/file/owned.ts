import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { isRecordId } from '@x/agent-base/kit';
import { PRIVATE_DIRECTORY, PRIVATE_FILE } from '@x/node-kit';
import { digestOf, type LogMark } from '../indexing/query.js';
import { changesPath } from './changes.js';
import type { IndexFiles } from './index-files.js';
import { idOf, ifPresent, isHashed, LOG, nameOf } from './names.js';

/** With fewer logs than this, looking at each costs less than a list of changes does. */
const FEW = 32;

export function logStats(root: string, id: string): fs.Stats | undefined {
  const stats = fs.statSync(join(root, nameOf(id) + LOG), { throwIfNoEntry: false });
  return stats?.isFile() && stats.size > 0 ? stats : undefined;
}

/** The ids in a folder of records. It skips the check of each name that `idOf` makes, which would double its cost. */
export function recordsIn(root: string, folder: string, names: readonly string[]): string[] {
  const idIn = (name: string) => folder + name.slice(name.lastIndexOf('%2f') + 3);
  return names.flatMap((name) => (isHashed(name) ? (idOf(root, name) ?? []) : name.includes('%2f') ? idIn(name) : []));
}

/** Gives a function that gives the present marks of an owner's logs. */
export function followFiles(files: IndexFiles, owner: string): () => ReadonlyMap<string, LogMark> {
  const folder = `owner/${digestOf(owner)}`;
  const path = changesPath(files.folder, owner);
  const marks = new Map<string, LogMark>();
  /** A line of this follower's own, by which it knows that the list has not been replaced, and how far it has read. */
  let place: { readonly token: string; offset: number } | undefined;

  function look(name: string): void {
    const id = idOf(files.root, name);
    if (id === undefined || isRecordId(id)) return;
    const stats = logStats(files.root, id);
    if (stats) marks.set(id, { life: `${stats.ino} ${stats.birthtimeMs}`, size: stats.size });
    else marks.delete(id);
  }

  function subscribe(): typeof place {
    const token = `\n#${crypto.randomUUID()}\n`;
    fs.mkdirSync(dirname(path), { recursive: true, mode: PRIVATE_DIRECTORY });
    fs.appendFileSync(path, token, { mode: PRIVATE_FILE });
    return { token, offset: 0 };
  }

  return () => {
    const text = (place && ifPresent(() => fs.readFileSync(path, 'latin1'))) ?? '';
    const start = place ? text.indexOf(place.token) : -1;
    if (place && start >= 0) {
      const end = text.lastIndexOf('\n');
      for (const name of new Set(text.slice(Math.max(start, place.offset), end).split('\n'))) look(name);
      place.offset = end;
      return marks;
    }
    place = undefined;
    let names = files.names(folder);
    // Subscribing comes before the listing that counts, so that no change falls between the two.
    const subscribed = names.length < FEW ? undefined : subscribe();
    if (subscribed) names = files.names(folder);
    // The owner was deleted meanwhile.
    if (subscribed && names.length === 0) fs.rmSync(path, { force: true });
    marks.clear();
    for (const name of names) look(name);
    place = subscribed;
    return marks;
  };
}
