/** A command's arguments, sorted by what a list of flags says of them. */
export interface Sorted {
  /** Each known flag, with its value if it has one. */
  readonly flags: readonly (readonly [name: string, value?: string])[];
  readonly operands: readonly string[];
  /** Values of flags that could be paths. */
  readonly values: readonly string[];
  /** The positions of flags that the list lacks. */
  readonly unknown: readonly number[];
}

/**
 * Sorts arguments by a list such as `-abc -n: --all --color= --grep::`. One colon marks a flag that takes a value,
 * two a value that is text and never a path, and `=` a value that is optional. `-#` stands for any number, as in `-20`.
 */
export function sortArguments(args: readonly string[], list: string): Sorted {
  const marks = marksOf(list);
  const flags: [string, string?][] = [];
  const [operands, values]: [string[], string[]] = [[], []];
  const unknown: number[] = [];
  for (let at = 0; at < args.length; at++) {
    const word = args[at] as string;
    if (word === '--') {
      operands.push(...args.slice(at + 1));
      break;
    }
    if (word === '-' || !word.startsWith('-')) operands.push(word);
    else if (!(/^-\d+$/.test(word) && marks.has('-#'))) {
      for (const [name, attached] of flagsIn(word, marks)) {
        const mark = marks.get(name);
        const isValued = mark?.startsWith(':') === true;
        if (mark === undefined || (mark === '' && attached !== undefined)) unknown.push(at);
        const value = attached ?? (isValued ? args[++at] : undefined);
        flags.push([name, value]);
        if (value !== undefined && mark !== '::') values.push(value);
      }
    }
  }
  return { flags, operands, values, unknown };
}

export function hasFlag({ flags }: Sorted, ...names: string[]): boolean {
  return flags.some(([name]) => names.includes(name));
}

function marksOf(list: string): Map<string, string> {
  const marks = new Map<string, string>();
  for (const [, name = '', mark = ''] of list.matchAll(/(-[\w#-]+)(::?|=)?/g)) {
    if (name.startsWith('--')) marks.set(name, mark);
    else for (const letter of name.slice(1)) marks.set(`-${letter}`, mark);
  }
  return marks;
}

/** `--name=value`, or letters up to one whose value is the rest of the word. */
function flagsIn(word: string, marks: ReadonlyMap<string, string>): [string, string?][] {
  if (word.startsWith('--')) {
    const cut = word.indexOf('=');
    return [cut < 0 ? [word] : [word.slice(0, cut), word.slice(cut + 1)]];
  }
  const flags: [string, string?][] = [];
  for (let at = 1; at < word.length; at++) {
    const name = `-${word[at]}`;
    if (marks.get(name) === '') flags.push([name]);
    else return [...flags, [name, word.slice(at + 1) || undefined]];
  }
  return flags;
}
