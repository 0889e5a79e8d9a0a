import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { sortArguments } from './flags.js';
import { checkPath, type Place, Undecided } from './place.js';

const setOf = (names: string): ReadonlySet<string> => new Set(names.split(/\s+/));

/** These run what their arguments say, change the shell, reach other machines or destroy. No start vouches for the rest. */
const OPEN_ENDED = setOf(`. source eval exec command builtin trap alias hash enable set shopt export declare typeset
  local readonly unset read mapfile readarray printf let test [ cd pushd popd umask ulimit getopts wait fc jobs
  sh bash dash ash zsh ksh fish csh tcsh pwsh busybox env sudo doas su nice nohup time timeout xargs watch flock setsid
  stdbuf parallel strace chroot unshare awk gawk mawk sed find ssh scp rsync nc curl wget docker podman kubectl
  rm dd shred truncate chmod chown ln cp mv tee tar kill pkill killall psql mysql sqlite3`);
/** These take files, and no subcommand. */
const PLAIN = setOf('black eslint flake8 jest mkdir mocha mypy prettier pytest rspec touch tsc');
/** Every word says what these run. */
const TASK_RUNNERS = setOf('gradle gradlew just make mvn rake task');
/** The words after which another program is named. */
const LAUNCHERS =
  /^(?:npx|bunx|uvx|python[\d.]* -m|(?:npm|pnpm|yarn|bun|bundle) (?:exec|dlx|x)|(?:uv|poetry|pipenv|pipx) run)$/;
/** The words after which one more says what is done. */
const GROUPS =
  /^(?:\S+ (?:run|run-script|config|tool|mod|pip)|(?:gh|aws|az|gcloud) \S+|git (?:stash|remote|worktree|notes|lfs))$/;
/** These fetch code by name, or choose which of the user's edits to drop. One name does not vouch for another. */
const BY_NAME =
  /^(?:(?!git )\S+ (?:(?:pip|tool) )?(?:add|get|i|install|require|remove|uninstall)|git (?:clean|restore|rm|reset))$/;
const GIT_RUNS_COMMANDS = setOf('bisect config difftool filter-branch mergetool submodule');

/** Flags that only choose tests or change what is printed, in the usual build and test tools. */
const COMMON_FLAGS = `-qv -kt: --check --coverage --grep:: --help --no-color --noEmit --quiet --release --run
  --runInBand --silent --verbose --version --watch= --workspace`;
const OWN_FLAGS = new Map(
  Object.entries({
    'git add': '-Auv --all --update',
    'git checkout': '-q -b:',
    'git commit': '-aqsv -m:: --all --message:: --quiet --signoff',
    'git push': '-quv --set-upstream',
    'git switch': '-q -c:',
    mkdir: '-pv',
    pytest: '-qsvx -k:: --lf --tb:',
  }),
);

/**
 * The words that an "always" for this command should cover: its program and subcommand. Whatever follows them is
 * a harmless flag, or a name that is no path outside the project. A command with any other flag or setting is covered only as a whole.
 */
export function prefixOf(words: readonly string[], place: Place): { words: readonly string[]; isWhole: boolean } {
  const [start, end] = headOf(words);
  const head = words.slice(start, end).join(' ');
  // A package manager hands what follows `--` to a script, where flags are flags again.
  const isGit = words[start] === 'git';
  const rest = words.slice(end).map((word) => (word === '--' && !isGit ? '-' : word));
  const sorted = sortArguments(rest, OWN_FLAGS.get(head) ?? (isGit ? '-qv' : COMMON_FLAGS));
  const named = words.slice(0, end).filter((word, at) => at > 0 || word.includes('/'));
  for (const word of [...named, ...sorted.operands, ...sorted.values]) {
    for (const path of new Set([word, ...word.split(/[=:,@]/)])) checkPath(path, place);
  }
  // A setting, a URL, and the refspecs with which git forces or deletes.
  const hasSetting = sorted.operands.some((word) => /[=:]|^\+/.test(word.replaceAll('::', '')));
  // To a program whose flag takes no value, that value would be a flag.
  const hasOtherFlag =
    sorted.unknown.length > 0 || (!isGit && sorted.flags.some(([, value]) => value?.startsWith('-')));
  const isBare = end === start + 1 && !PLAIN.has(head);
  // With a path, `git checkout` drops edits, as `git restore` does.
  const restores =
    head === 'git checkout' &&
    (rest.includes('--') || sorted.operands.some((word) => /[*?[]/.test(word) || existsSync(resolve(place.cwd, word))));
  const isByName = restores || BY_NAME.test(head) || TASK_RUNNERS.has(nameOf(words[start] ?? ''));
  const isWhole = hasSetting || hasOtherFlag || isBare || isByName;
  return { words: isWhole ? words : words.slice(0, end), isWhole };
}

/** Where the program that does the work is named, and where its subcommands end. */
function headOf(words: readonly string[], start = 0): [start: number, end: number] {
  const name = nameOf(words[start] ?? '');
  const [second = '-', third = '-'] = words.slice(start + 1);
  if (OPEN_ENDED.has(name)) throw new Undecided(`what ${name} does depends on all of its arguments`);
  if (name === 'git' && (second.startsWith('-') || GIT_RUNS_COMMANDS.has(second))) {
    throw new Undecided(`git ${second} may run a program`);
  }
  if (LAUNCHERS.test(name) && !second.startsWith('-')) return headOf(words, start + 1);
  if (LAUNCHERS.test(`${name} ${second}`) && !third.startsWith('-')) return headOf(words, start + 2);
  if (PLAIN.has(name) || second.startsWith('-')) return [start, start + 1];
  if (!GROUPS.test(`${name} ${second}`) && !LAUNCHERS.test(`${name} ${second}`)) return [start, start + 2];
  return [start, third.startsWith('-') ? start + 1 : start + 3];
}

/** In lower case, because macOS finds `rm` when asked for `RM`. */
function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1).toLowerCase();
}
