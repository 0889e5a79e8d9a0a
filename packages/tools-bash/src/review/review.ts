import { accessSync, constants, realpathSync, statSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { messageOf } from '@x/agent-base';
import type { Environment } from '../run.js';
import { expand, type Link, linksOf } from './chain.js';
import { gitReadsOnly } from './git.js';
import { checkPath, type Place, Undecided } from './place.js';
import { prefixOf } from './prefix.js';
import { readsOnly } from './readers.js';

/** Options of a shell's `review`. */
export interface ReviewOptions {
  /** The directory that paths must stay in. Default: the shell's `cwd`. */
  readonly root?: string;
  /** Names of files and directories that count as secret, beside the usual ones and `.git`. */
  readonly hidden?: readonly string[];
}

/** What a command does, as far as can be told before it runs. */
export type CommandReview =
  | {
      /**
       * A pattern for each part that does more than read inside the root, such as `git commit …` or `make test`.
       * The dots stand for harmless flags and names, but no URL or path outside the root. With none, the command only reads.
       */
      readonly patterns: readonly string[];
      /** Whether it has a part that only reads. */
      readonly reads: boolean;
      readonly undecided?: undefined;
    }
  | {
      readonly patterns?: undefined;
      /** Why there is no telling, as in "it has a redirection". */
      readonly undecided: string;
    };

/** Variables that change how bash, or a program that reads, takes its arguments. */
const UNSETTLING = ['BASHOPTS', 'SHELLOPTS', 'CDPATH', 'POSIXLY_CORRECT', 'GREP_OPTIONS', 'BASH_ENV'];

export async function reviewCommand(
  command: string,
  { cwd, env, root = cwd, hidden = [] }: ReviewOptions & { readonly cwd: string; readonly env: Environment },
): Promise<CommandReview> {
  try {
    const variable = UNSETTLING.find((name) => env[name] !== undefined);
    if (variable) throw new Undecided(`${variable} is set`);
    const start: Place = { root: realpathSync.native(root), cwd: realpathSync.native(cwd), env, hidden };
    checkPath('.', start);
    let place = start;
    let reads = false;
    const patterns = new Set<string>();
    for (const [at, link] of linksOf(command).entries()) {
      const words = await expand(link.words, place);
      // Later in a chain, it might not run, and the paths after it would mean something else.
      if (words[0] === 'cd' && at === 0 && !link.isInPipe) place = enter(words, place);
      else {
        const pattern = await patternOf(words, link, place);
        const where = place.cwd === start.cwd ? '' : `cd ${quoted(relative(start.cwd, place.cwd))} && `;
        if (pattern) patterns.add(where + pattern);
        else reads = true;
      }
    }
    return { patterns: [...patterns], reads };
  } catch (error) {
    // A failure of the file system leaves it just as unknown.
    return { undecided: error instanceof Undecided ? error.message : `it could not be checked: ${messageOf(error)}` };
  }
}

async function patternOf(words: readonly string[], link: Link, place: Place): Promise<string | undefined> {
  const [name = '', ...args] = words;
  const isGit = name === 'git';
  const own = isGit && args[0] === '--no-pager' ? args.slice(1) : args;
  if (isGit ? await gitReadsOnly(own, place) : readsOnly(name, own, place)) return undefined;
  if (link.hasInput) throw new Undecided(`${name} takes its input from a pipe`);
  const prefix = prefixOf([name, ...own], place);
  return prefix.words.map(quoted).join(' ') + (prefix.isWhole ? '' : ' …');
}

function enter([, directory = '', ...more]: readonly string[], place: Place): Place {
  const cwd = checkPath(directory, place);
  const isPlain = /^[^-]/.test(directory) && more.length === 0 && cwd === resolve(place.cwd, directory);
  if (!isPlain || !statSync(directory.startsWith('/') ? directory : `${place.cwd}/${directory}`).isDirectory()) {
    throw new Undecided('where cd leads is unclear');
  }
  accessSync(cwd, constants.X_OK);
  return { ...place, cwd };
}

/** So that two lists of words never give the same text. */
function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
