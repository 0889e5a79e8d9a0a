import { isRecordId } from '@x/agent-base/kit';
import { folderOf } from './owned.js';
import type { LogMark } from './query.js';
import type { IndexState } from './state.js';

/** For an index in memory, each owner's sessions and each folder's records, so that finding them reads no others. */
export class Groups {
  readonly #members = new Map<string, Map<string, LogMark>>();
  readonly #groupOf = new Map<string, string>();
  #lives = 0;

  ofOwner(owner: string): ReadonlyMap<string, LogMark> {
    return this.#members.get(`owner ${owner}`) ?? new Map();
  }

  inFolder(folder: string): ReadonlyMap<string, LogMark> {
    return this.#members.get(folder) ?? new Map();
  }

  update({ id, owner, length }: IndexState, wasDeleted: boolean): void {
    if (wasDeleted || length === 0) this.#remove(id);
    const group = isRecordId(id) ? folderOf(id) : owner && `owner ${owner}`;
    if (!group || length === 0) return;
    const members = this.#members.get(group) ?? new Map<string, LogMark>();
    this.#members.set(group, members.set(id, { life: members.get(id)?.life ?? ++this.#lives, size: length }));
    this.#groupOf.set(id, group);
  }

  #remove(id: string): void {
    const group = this.#groupOf.get(id) ?? '';
    const members = this.#members.get(group);
    if (members?.delete(id) && members.size === 0) this.#members.delete(group);
    this.#groupOf.delete(id);
  }
}
