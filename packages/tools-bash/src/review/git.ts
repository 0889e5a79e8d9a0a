import { existsSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isInside } from '@x/node-kit';
import { hasFlag, type Sorted, sortArguments } from './flags.js';
import { checkPath, isSecret, outputOf, type Place, Undecided } from './place.js';
import { refuseFlag } from './readers.js';

const DIFF = `-bpsuw -U= --cached --check --color= --diff-filter: --exit-code --name-only --name-status --no-color
  --no-ext-diff --no-patch --numstat --patch --quiet --shortstat --staged --stat= --summary --unified= --word-diff=`;
const LOG = `${DIFF} -# -n: -GS:: --abbrev-commit --all --author:: --date:: --decorate= --first-parent --follow
  --format= --graph --grep:: --max-count: --merges --no-merges --oneline --pretty= --reverse --since:: --until::`;

/** The subcommands that only read, with the flags under which that holds. */
const READERS = new Map(
  Object.entries({
    blame: '-sw -L:',
    branch: '-arv --all --list --remotes --show-current',
    diff: DIFF,
    grep: '-EFPchilnvw -ABC: -e:: --count --ignore-case --line-number',
    log: LOG,
    'ls-files': '-cdmo --cached --deleted --exclude-standard --modified --others',
    'rev-parse': '--abbrev-ref --is-inside-work-tree --short= --show-toplevel --verify',
    show: LOG,
    status: '-bs -u= --branch --ignored= --porcelain= --short --untracked-files=',
    tag: '-l --list',
  }),
);

/** Settings under which a git command starts a program, fetches, or works on another directory. */
const RUNS_PROGRAM =
  /^(?:core\.fsmonitor|diff\.external|diff\..+\.(?:command|textconv)|filter\..+|hook\..+|log\.showsignature|extensions\.partialclone|remote\..+\.promisor)$/;
/** What `git lfs install` writes, and git's own file monitor. */
const STOCK =
  /^(?:filter\.lfs\.\w+\n(?:git-lfs (?:(?:clean|smudge) -- %f|filter-process)|true)|core\.fsmonitor\n(?:true|false))$/;
/** These are about the network, editors, authors or the user's prompt. What `GIT_CONFIG_*` sets is checked with the other settings. */
const HARMLESS_VARIABLE =
  /^GIT_(?:TERMINAL_PROMPT|(?:SEQUENCE_)?EDITOR|PAGER|ASKPASS|MERGE_AUTOEDIT|OPTIONAL_LOCKS|SSH.*|(?:SSL|PROXY_SSL|HTTP|LFS|PS1|PROMPT|COMPLETION|AUTHOR|COMMITTER|CONFIG)_.+)$/;
const MAX_SUBMODULE_DEPTH = 3;

/** Whether a git command only reads. It throws where the repository's setup makes any git command unpredictable. */
export async function gitReadsOnly([subcommand = '', ...args]: readonly string[], place: Place): Promise<boolean> {
  const variable = Object.keys(place.env).find((name) => name.startsWith('GIT_') && !HARMLESS_VARIABLE.test(name));
  if (variable) throw new Undecided(`${variable} changes what git does`);
  await checkRepository(place);
  const list = READERS.get(subcommand);
  if (list === undefined) return false;
  const sorted = sortArguments(args, list);
  if (subcommand === 'branch' || subcommand === 'tag') {
    return sorted.unknown.length === 0 && (sorted.operands.length === 0 || hasFlag(sorted, '-l', '--list'));
  }
  if (sorted.unknown[0] !== undefined) refuseFlag(`git ${subcommand}`, args[sorted.unknown[0]]);
  if (args.some((word) => word.includes('%G'))) throw new Undecided('git runs a program to check signatures');
  const paths = sorted.operands.slice(subcommand === 'grep' && !hasFlag(sorted, '-e') ? 1 : 0);
  // `HEAD:path` names a file too.
  for (const word of paths) for (const path of [word, word.slice(word.lastIndexOf(':') + 1)]) checkPath(path, place);
  const secret = (await filesShown(subcommand, args, sorted, place)).find((path) => isSecret(path, place));
  if (secret) throw new Undecided(`it shows ${secret}, which may hold secrets`);
  return true;
}

/** Git itself says which files a command would print from. */
async function filesShown(
  subcommand: string,
  args: readonly string[],
  sorted: Sorted,
  place: Place,
): Promise<string[]> {
  const names = async (...probe: string[]): Promise<string[]> => (await outputOf('git', probe, place)).split(/[\0\n]/);
  if (subcommand === 'grep') return (await names('ls-files', '-z')).filter(Boolean);
  if (!['diff', 'log', 'show'].includes(subcommand) || hasFlag(sorted, '--name-only', '--name-status')) return [];
  const hasPatch = hasFlag(sorted, '-p', '-u', '-U', '--patch', '--unified', '--word-diff', '--check');
  if (!hasPatch && (subcommand === 'log' || hasFlag(sorted, '--stat', '--numstat', '--shortstat'))) return [];
  // A file that is named in full has been checked, and git would print its text in place of its name.
  if (subcommand === 'show' && sorted.operands.length > 0 && sorted.operands.every((word) => /.:./.test(word)))
    return [];
  return names(subcommand, '--name-only', '--no-renames', '-z', ...args.filter((word) => word !== '--exit-code'));
}

async function checkRepository(place: Place, depth = 0): Promise<void> {
  const [config, paths] = await Promise.all([
    outputOf('git', ['config', '--list', '-z'], place),
    outputOf('git', ['rev-parse', '--show-toplevel', '--git-path', 'hooks/post-index-change'], place),
  ]);
  for (const setting of config.split('\0')) {
    const [key = ''] = setting.split('\n');
    const checksSignatures = /^(?:format\.pretty|pretty\..+)\n.*%G/s.test(setting);
    if (checksSignatures || (RUNS_PROGRAM.test(key) && !STOCK.test(setting))) {
      throw new Undecided(`git's setting ${key} may run a program`);
    }
  }
  const [top = '', hook = ''] = paths.split('\n');
  if (!isInside(place.root, realpathSync.native(top))) throw new Undecided('the repository reaches beyond the project');
  // Even `git status` writes the index.
  if (existsSync(resolve(place.cwd, hook))) throw new Undecided("git's hook post-index-change would run");

  // Git goes into each submodule, which has settings of its own.
  const index = await outputOf('git', ['ls-files', '--stage', '-z'], { ...place, cwd: top });
  for (const [, path = ''] of index.matchAll(/(?:^|\0)160000 [^\t]+\t([^\0]+)/g)) {
    if (!existsSync(join(top, path, '.git'))) continue;
    if (depth >= MAX_SUBMODULE_DEPTH) throw new Undecided('its submodules are nested too deeply to check');
    await checkRepository({ ...place, cwd: join(top, path) }, depth + 1);
  }
}
