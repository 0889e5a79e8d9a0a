import { createHash } from 'node:crypto';
import { realpathSync, type Stats, statSync } from 'node:fs';
import { basename, isAbsolute, join, relative, sep } from 'node:path';
import { AgentError, type SessionStore } from '@x/agent-base';
import { fileStore } from '@x/sessions';
import { HOME_NAME, stateHome } from '../state/home.js';

/** The folder that the command works in, and what is kept about it elsewhere. */
export interface Project {
  readonly root: string;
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
  const { ino, birthtimeNs } = statSync(root, { bigint: true });
  const name = `${basename(root)
    .replace(/[^\w-]/g, '_')
    .slice(0, 40)}-${digest(root).slice(0, 16)}`;
  const state = join(home, 'folders', name);
  return { root, identity: `${ino}:${birthtimeNs}`, home, state, store: fileStore(join(state, 'sessions')) };
}

export function digest(text: string | Buffer): string {
  return createHash('sha256').update(text).digest('hex');
}

export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return !isAbsolute(route) && route.split(sep)[0] !== '..';
}

/** The names by which the file tools could reach the command's own state. */
export function stateNames({ root, home }: Project): string[] {
  return isInside(root, home) ? [HOME_NAME, basename(home)] : [HOME_NAME];
}

/** A folder can hold anything, such as a link to itself. What cannot be looked at counts as absent. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function has({ root }: Project, path: string): boolean {
  return statOf(join(root, path)) !== undefined;
}
