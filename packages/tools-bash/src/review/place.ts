import { execFile } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { isSecretFile } from '@x/agent-base/kit';
import { isInside } from '@x/node-kit';
import type { Environment } from '../run.js';

/** Thrown where a command's effect cannot be told. The message completes "it asks because …". */
export class Undecided extends Error {}

/** Where a command runs, and what it may look at. Both directories have their links resolved. */
export interface Place {
  readonly root: string;
  readonly cwd: string;
  readonly env: Environment;
  /** Names that count as secret, beside the usual ones. */
  readonly hidden: readonly string[];
}

const PROBE_TIMEOUT_MS = 3000;
const MAX_WALKED = 50_000;
/** Git keeps a token in a remote's URL, or in a header. */
const GIT_CREDENTIAL = /https?:\/\/[^/\s]+@|extraheader|password/i;

/** Refuses a word that, taken as a path, leads out of the root or to a secret. Gives the real path. */
export function checkPath(word: string, place: Place, shownAs = word): string {
  if (word === '/dev/null') return word;
  // Not `resolve`, which would drop `link/..` before the link is followed.
  const real = realPathOf(isAbsolute(word) ? word : place.cwd + sep + word);
  if (!isInside(place.root, real) || real.includes('\ufffd')) throw new Undecided(`${shownAs} is outside the project`);
  if ([real, resolve(place.cwd, word)].some((path) => isSecret(relative(place.root, path), place))) {
    throw new Undecided(`${shownAs} may hold secrets`);
  }
  return real;
}

export function isSecret(path: string, { hidden }: Place): boolean {
  return isSecretFile(path) || path.split(sep).some((name) => name.toLowerCase() === '.git' || hidden.includes(name));
}

function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    if (isLink(path)) throw new Undecided(`${basename(path)} is a broken link`);
    return join(realPathOf(dirname(path)), basename(path));
  }
}

function isLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink();
  } catch {
    return false;
  }
}

/** Refuses a directory that a recursive search would find a secret file in. Such a search follows no link. */
export function checkTree(top: string, place: Place, skips: (name: string, isDirectory: boolean) => boolean): void {
  const directories = statSync(top, { throwIfNoEntry: false })?.isDirectory() ? [top] : [];
  let walked = 0;
  for (const directory of directories) {
    for (const entry of readdirSync(directory, { withFileTypes: true })) {
      const { name } = entry;
      const path = join(directory, name);
      if (++walked > MAX_WALKED) throw new Undecided('it searches too many files to check');
      // The keys among installed packages are test data.
      if (name === 'node_modules' || entry.isSymbolicLink() || skips(name, entry.isDirectory())) continue;
      const holdsSecret = name === '.git' ? hasCredential(path) : isSecret(join(basename(directory), name), place);
      if (holdsSecret) throw new Undecided(`it searches ${relative(place.cwd, path)}, which may hold secrets`);
      if (entry.isDirectory() && name !== '.git') directories.push(path);
    }
  }
}

function hasCredential(git: string): boolean {
  const config = join(git, 'config');
  return existsSync(config) && GIT_CREDENTIAL.test(readFileSync(config, 'utf8'));
}

/** Refuses a name under which the `PATH` finds one of the project's own programs, and not the system's. */
export function checkProgram(name: string, { root, cwd, env }: Place): void {
  const found = (env.PATH ?? '')
    .split(delimiter)
    .map((directory) => resolve(cwd, directory, name))
    .filter(existsSync);
  if (found.some((path) => isInside(root, path) || isInside(root, realpathSync.native(path)))) {
    throw new Undecided(`the project has a program of its own called ${name}`);
  }
}

/** What a program prints. Only programs that read are run, to find out what a command would touch. */
export async function outputOf(program: string, args: readonly string[], place: Place): Promise<string> {
  checkProgram(program, place);
  const env = { ...place.env, GIT_OPTIONAL_LOCKS: '0' };
  return new Promise((done, fail) => {
    const options = { cwd: place.cwd, env, timeout: PROBE_TIMEOUT_MS, maxBuffer: 50_000_000 };
    execFile(program, args, options, (error, stdout) =>
      error ? fail(new Undecided(`${program} could not say what it would touch`)) : done(stdout),
    ).stdin?.end();
  });
}
