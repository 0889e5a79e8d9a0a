// `changes/DIGEST` lists the sessions of an owner that have changed, so that a follower need not look at them all.
// Only a follower creates the file. When it is deleted, each follower looks at all sessions again.
import fs from 'node:fs';
import { isRecordId } from '@x/agent-base/kit';
import { digestOf } from '../indexing/query.js';
import type { IndexState } from '../indexing/state.js';
import { ifPresent, nameOf } from './names.js';

const MAX_BYTES = 64 * 1024;

/** The file of an owner's changes, within the index's folder. */
export function changesPath(folder: string, owner: string): string {
  return `${folder}/changes/${digestOf(owner)}`;
}

export function noteChange(folder: string, { id, owner }: IndexState): void {
  if (owner === undefined || isRecordId(id) || !fs.existsSync(`${folder}/changes`)) return;
  const path = changesPath(folder, owner);
  const size = fs.statSync(path, { throwIfNoEntry: false })?.size;
  if (size === undefined) return;
  const flag = fs.constants.O_WRONLY | fs.constants.O_APPEND;
  if (size > MAX_BYTES) fs.rmSync(path, { force: true });
  else ifPresent(() => fs.writeFileSync(path, `\n${nameOf(id)}\n`, { flag: flag as never }));
}

/** Also takes the deleted session's name out of the index. */
export function noteDeletion(folder: string, { id, owner }: IndexState): void {
  if (owner !== undefined && !isRecordId(id)) fs.rmSync(changesPath(folder, owner), { force: true });
}
