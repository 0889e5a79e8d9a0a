import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { AgentError } from '@x/agent-base';

/** A directory of skills, with what the application knows of it. */
export interface SkillDirectory {
  readonly path: string;
  /** Lets the `allowed-tools` of its skills pre-approve calls. Default false. */
  readonly trusted?: boolean;
  /** For one that is not trusted: its links may lead anywhere below this directory, such as its repository, and nowhere else. */
  readonly within?: string;
  /** Its absence is not a problem. Default false. */
  readonly optional?: boolean;
}

/** One path, or several directories of which later ones override earlier ones. */
export type SkillDirectories = string | readonly (string | SkillDirectory)[];

/** The places under a project or a home directory where people keep skills. */
export function skillDirectories(base: string, { trusted = false } = {}): SkillDirectory[] {
  return ['.claude', '.agents'].map((name) => ({ path: join(base, name, 'skills'), trusted, optional: true }));
}

export function resolveDirectories(directories: SkillDirectories): SkillDirectory[] {
  return [directories].flat().map((given) => {
    const directory = typeof given === 'string' ? { path: given } : given;
    if (typeof directory?.path !== 'string' || directory.path === '') {
      throw new AgentError('config', 'Name each directory of skills by a path, or by { path, trusted }.');
    }
    return { ...directory, path: resolve(directory.path.replace(/^~(?=$|[\\/])/, () => homedir())) };
  });
}
