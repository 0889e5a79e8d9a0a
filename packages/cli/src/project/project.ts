import { realpathSync, type Stats, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { AgentError, type SessionStore } from '@x/agent-base';
import { isInside, sha256 } from '@x/node-kit';
import { fileStore } from '@x/sessions';
import { HOME_NAME, stateHome } from '../state/home.js';

/** The folder that the command works in, and what is kept about it elsewhere. */
export interface Project {
  readonly root: string;
  /** From the root of its git repository down to `root`, or only `root`. Each can hold notes, skills, agents and servers. */
  readonly folders: readonly [string, ...string[]];
  /** Differs for a new folder at the same path, such as a fresh clone. */
  readonly identity: string;
  readonly home: string;
  /** This folder's part of `home`. */
  readonly state: string;
  readonly store: SessionStore;
}

export function openProject(folder = process.cwd(), home = stateHome()): Project {
  // A relative one would let a folder bring its own trust.
  if (!isAbsolute(home)) throw new AgentError('config', `AGENT_WORKS_HOME must be an absolute path, and is "${home}".`);
  const root = realpathSync.native(folder);
  const state = stateOf(home, root);
  return {
    root,
    folders: foldersDownTo(root),
    identity: identityOf(root),
    home,
    state,
    store: fileStore(join(state, 'sessions')),
  };
}

export function identityOf(folder: string): string {
  const { ino, birthtimeNs } = statSync(folder, { bigint: true });
  return `${ino}:${birthtimeNs}`;
}

/** A folder's part of the command's home. */
export function stateOf(home: string, folder: string): string {
  const name = basename(folder).replace(/[^\w-]/g, '_');
  return join(home, 'folders', `${name.slice(0, 40)}-${sha256(folder).slice(0, 16)}`);
}

/** As in git, another user's repository does not count, or anyone could put rules in /tmp for all below it. */
function foldersDownTo(root: string): Project['folders'] {
  const below: string[] = [];
  for (let folder = root; folder !== dirname(folder); folder = dirname(folder)) {
    const git = statOf(join(folder, '.git'));
    if (git) return git.uid === statOf(root)?.uid ? [folder, ...below] : [root];
    below.unshift(folder);
  }
  return [root];
}

/** How far up the file tools go: to the repository's root, unless that is a home directory with its settings in git. */
export function reachOf({ root, folders: [top] }: Project): string {
  return statOf(homedir()) && isInside(top, realpathSync.native(homedir())) ? root : top;
}

/** The names by which the file tools could reach the command's own state. */
export function stateNames({ folders: [top], home }: Project): string[] {
  return isInside(top, home) ? [HOME_NAME, basename(home)] : [HOME_NAME];
}

/** A folder can hold anything, such as a link to itself. What cannot be looked at counts as absent. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** The paths that exist under this name in the project's folders, the nearest last. */
export function findUp({ folders }: Project, name: string): string[] {
  return folders.map((folder) => join(folder, name)).filter((path) => statOf(path));
}

/** Where images from the clipboard are saved. */
export function pastedOf({ state }: Project): string {
  return join(state, 'pasted');
}
