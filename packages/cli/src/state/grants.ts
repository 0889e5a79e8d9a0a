import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { GivenGrant, GrantStore } from '@x/guard';
import { sha256 } from '@x/node-kit';
import type { Project } from '../project/project.js';
import { readRecord, writeRecord } from './records.js';

const folderOf = ({ state }: Project, session: string | undefined): string =>
  join(state, 'grants', session === undefined ? 'kept' : sha256(session).slice(0, 32));

/**
 * A folder's grants, in the user's own state and never in the folder. Each is a file, so that two processes cannot
 * undo each other's changes. A new folder at an old path has none.
 */
export function grantStore(project: Project): GrantStore {
  const fileOf = ({ id, session }: GivenGrant): string => join(folderOf(project, session), `${sha256(id)}.json`);

  function read(session: string | undefined): GivenGrant[] {
    const folder = folderOf(project, session);
    const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.json')) : [];
    return names
      .map((name) => readRecord(join(folder, name)))
      .filter((record) => record.folder === project.identity)
      .map(({ id, label }) => ({ id: String(id), label: String(label), session }))
      .sort((a, b) => (a.id < b.id ? -1 : 1));
  }

  return {
    list: (session) => [...read(undefined), ...(session === undefined ? [] : read(session))],
    add: (grant) => writeRecord(fileOf(grant), { id: grant.id, label: grant.label, folder: project.identity }),
    remove: (grant) => rmSync(fileOf(grant), { force: true }),
  };
}

export function forgetGrants(project: Project, session: string): void {
  rmSync(folderOf(project, session), { recursive: true, force: true });
}
