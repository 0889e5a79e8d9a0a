import { statSync } from 'node:fs';
import { hasFlag, type Sorted, sortArguments } from './flags.js';
import { checkPath, checkProgram, checkTree, type Place, Undecided } from './place.js';

const SEARCH = `-FHPchilnoqsvwx -ABCm: -e:: --color= --count --files-with-matches --files-without-match --fixed-strings
  --ignore-case --invert-match --line-number --only-matching --word-regexp --context: --max-count: --regexp::`;

/**
 * The programs that only read, with the flags under which that holds. A flag that writes, runs a program, follows
 * links or reads names from a file is left out, as is any that nobody has looked up.
 */
const READERS = new Map(
  Object.entries({
    basename: '',
    cat: '-AETbensv',
    cut: '-s -bcf: -d::',
    diff: '-BNabiqsuwy -U: --brief --unified= --color=',
    dirname: '',
    du: '-achkms -d: --max-depth:',
    false: '',
    grep: `${SEARCH} -EGILar --extended-regexp --recursive --include:: --exclude:: --exclude-dir::`,
    head: '-#qv -cn: --lines: --bytes:',
    ls: '-1AFRSadhilnprst --all --color= --group-directories-first',
    nl: '-bw:',
    pwd: '-LP',
    realpath: '',
    rg: `${SEARCH} -NSU -Tt: -g:: --files --glob:: --hidden --no-heading --smart-case --type:`,
    sort: '-Vbfhnrsu -k: -t::',
    stat: '-c::',
    tail: '-#qv -cn: --lines: --bytes:',
    tr: '-cds',
    true: '',
    uniq: '-cdiu',
    wc: '-Lclmw',
    which: '-a',
  }),
);
const FIND_TESTS = /^-(?:i?name|i?path|i?regex|type|m(?:ax|in)depth|mtime|mmin|size)$/;
const FIND_WORDS = /^(?:[!()]|-(?:a|and|o|or|not|empty|print0?|prune))$/;

/** Whether a program only reads. It throws for one that usually does, but may do more with these arguments. */
export function readsOnly(name: string, args: readonly string[], place: Place): boolean {
  if (name === 'echo') return true;
  const list = READERS.get(name);
  if (list === undefined && name !== 'find' && name !== 'sed') return false;
  checkProgram(name, place);
  const paths =
    name === 'find' ? findPaths(args) : name === 'sed' ? sedPaths(args) : pathsOf(name, args, list ?? '', place);
  for (const path of paths) checkPath(path, place);
  return true;
}

export function refuseFlag(name: string, flag: string | undefined): never {
  throw new Undecided(`${name} ${flag} may write or run a program`);
}

function pathsOf(name: string, args: readonly string[], list: string, place: Place): readonly string[] {
  const sorted = sortArguments(args, list);
  const { operands, values, unknown } = sorted;
  if (unknown[0] !== undefined) refuseFlag(name, args[unknown[0]]);
  if (name === 'uniq' && operands.length > 1) throw new Undecided('uniq writes to its second file');
  if (name === 'tr') return [];
  // Given a directory, diff prints the files in it, also through links.
  if (name === 'diff' && operands.some((path) => isDirectory(checkPath(path, place)))) {
    throw new Undecided('it compares whole directories');
  }
  if (name !== 'grep' && name !== 'rg') return [...operands, ...values];

  if (name === 'rg' && place.env.RIPGREP_CONFIG_PATH) throw new Undecided('RIPGREP_CONFIG_PATH may add flags');
  const paths = operands.slice(hasFlag(sorted, '-e', '--regexp', '--files') ? 0 : 1);
  if (name === 'rg' ? !hasFlag(sorted, '--files') : hasFlag(sorted, '-r', '--recursive')) {
    const skips = skipper(name, sorted);
    for (const path of paths.length > 0 ? paths : ['.']) checkTree(checkPath(path, place), place, skips);
  }
  return [...paths, ...values];
}

/** Names that a search is sure to leave out. Where that is unclear, the name counts as searched. */
function skipper(program: string, sorted: Sorted): (name: string, isDirectory: boolean) => boolean {
  const valuesOf = (flag: string): string[] =>
    sorted.flags.flatMap(([name, value = '']) => (name === flag ? value : []));
  if (program === 'rg') {
    // A glob or a type brings back hidden files that match it.
    const showsHidden = hasFlag(sorted, '--hidden', '-g', '--glob', '-t', '--type');
    return (name) => !showsHidden && name.startsWith('.');
  }
  const [included, excluded] = [valuesOf('--include'), valuesOf('--exclude-dir')];
  const isByEnding = included.length > 0 && included.every((glob) => /^\*\.\w+$/.test(glob));
  return (name, isDirectory) =>
    isDirectory
      ? excluded.includes(name)
      : isByEnding && !hasFlag(sorted, '--exclude') && !included.some((glob) => name.endsWith(glob.slice(1)));
}

function findPaths(args: readonly string[]): readonly string[] {
  const first = args.findIndex((word) => /^[-!(]/.test(word));
  if (first < 0) return args;
  for (let at = first; at < args.length; at++) {
    const word = args[at] as string;
    if (FIND_TESTS.test(word)) at++;
    else if (!FIND_WORDS.test(word)) refuseFlag('find', word);
  }
  return args.slice(0, first);
}

/** Only `sed -n 10,20p`, since a script of sed can write files and run commands. */
function sedPaths([flag, script = '', ...paths]: readonly string[]): readonly string[] {
  if (flag === '-n' && /^\d+(?:,(?:\d+|\$))?p$/.test(script) && !paths.some((path) => path.startsWith('-')))
    return paths;
  throw new Undecided('a script of sed may write or run a program');
}

function isDirectory(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
}
