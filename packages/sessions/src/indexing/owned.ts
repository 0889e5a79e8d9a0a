// An owner's records have ids of the form `~record/of/OWNER/KIND/SESSION-NAME`, with digests for all but the kind.
// A record whose `start` names a session as its parent is deleted with that session.
import { RECORDS } from '@x/agent-base/kit';
import { digestOf } from './query.js';

export const OWNED_RECORDS = `${RECORDS}/of/`;

/** The start of the ids of an owner's records of one kind. */
export function recordFolder(owner: string, kind: string): string {
  return `${OWNED_RECORDS}${digestOf(owner)}/${kind}/`;
}

/** The id of a record that was made from `session`, if from any. */
export function recordId(folder: string, session: string | undefined, name: string): string {
  return `${folder}${sourceTag(session)}-${digestOf(name)}`;
}

/** What stands for a session in the ids of the records that were made from it. */
export function sourceTag(session: string | undefined): string {
  return digestOf(session ?? null).slice(0, 16);
}

/** The `sourceTag` in a record's id. */
export function recordSource(id: string): string {
  return id.slice(id.lastIndexOf('/') + 1, id.lastIndexOf('-'));
}

/** The folder of an owner's record, or nothing for another id. */
export function folderOf(id: string): string | undefined {
  return id.startsWith(OWNED_RECORDS) ? id.slice(0, id.lastIndexOf('/') + 1) : undefined;
}
