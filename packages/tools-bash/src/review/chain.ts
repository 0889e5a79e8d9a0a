import { dirname } from 'node:path';
import { type Command, parse, type Redirection, type SyntaxNode, type Word, type WordPart } from 'unbash';
import { argumentOf } from '../policy/argument.js';
import { checkPath, outputOf, type Place, Undecided } from './place.js';

/** One simple command of a chain or pipe. */
export interface Link {
  readonly words: readonly Word[];
  /** Whether it is one of several in a pipe, and whether it then reads what another wrote. */
  readonly isInPipe: boolean;
  readonly hasInput: boolean;
}

const MAX_CHARACTERS = 10_000;
const MAX_WORDS = 2000;

/** The simple commands of a script that only joins them with `&&`, `||`, `;`, `|` and line ends. */
export function linksOf(source: string): Link[] {
  if (source.length > MAX_CHARACTERS) throw new Undecided('it is too long to check');
  // The parser is slow on deep nesting, and a script with this many substitutions is undecided anyway.
  if (source.split(/[$<>]\(/).length > 12) throw new Undecided('it has a substitution');
  const script = parse(source);
  if (script.errors?.length) throw new Undecided('it is not valid bash');
  return script.commands.flatMap((statement) => linksIn(statement));
}

function linksIn(node: SyntaxNode, pipe = { isInPipe: false, hasInput: false }): Link[] {
  if (node.type === 'Statement' && !node.background) return linksIn(node.command);
  if (node.type === 'AndOr') return node.commands.flatMap((one) => linksIn(one));
  if (node.type === 'Pipeline' && node.prefixes.length === 0) {
    return node.commands.flatMap((one, at) => linksIn(one, { isInPipe: true, hasInput: at > 0 }));
  }
  if (node.type === 'Command') return [{ words: wordsOf(node), ...pipe }];
  throw new Undecided('it is more than a chain of commands');
}

function wordsOf({ name, prefix, args, redirects }: Command): Word[] {
  if (prefix.some(({ type }) => type === 'Assignment')) throw new Undecided('it sets a variable');
  if (!name || !redirects.every(isHarmless)) throw new Undecided('it has a redirection');
  return [name, ...args].map((word) => {
    if (word.type !== 'Word') throw new Undecided('it sets a variable');
    return word;
  });
}

/** `2>&1` and `>/dev/null`. */
function isHarmless(redirect: Redirection): boolean {
  if (redirect.type !== 'Redirect' || (redirect.descriptor && redirect.descriptor.type !== 'FileDescriptor')) {
    return false;
  }
  const target = redirect.target?.text ?? '';
  return redirect.operator.endsWith('&') ? /^[12]$/.test(target) : target === '/dev/null';
}

/** The arguments that the program will get. Bash itself expands wildcards, so that no match is missed. */
export async function expand(words: readonly Word[], place: Place): Promise<string[]> {
  const expanded: string[] = [];
  for (const word of words) {
    // Bash also expands the tilde of `name=~/path`.
    if (/(?:^|[=:])~/.test(word.text)) throw new Undecided('it names a home directory');
    const { value } = argumentOf(word);
    if (value !== undefined) expanded.push(value);
    else if (expanded.length > 0 && word.parts?.every(isPattern)) {
      expanded.push(...(await matchesOf(word, place)));
    } else throw new Undecided('it has a variable or a substitution');
    if (expanded.length > MAX_WORDS) throw new Undecided('it names too many files to check');
  }
  return expanded;
}

/** A wildcard lists a directory, whichever program gets the names: `echo ../*` is `ls ..`. */
async function matchesOf({ text }: Word, place: Place): Promise<string[]> {
  if (/[*?[].*\.['"\\]*\./s.test(text)) throw new Undecided(`${text} may lead outside the project`);
  const output = await outputOf('bash', ['--norc', '-c', `printf '%s\\0' ${text}`], place);
  const matches = output.split('\0', MAX_WORDS + 2).slice(0, -1);
  for (const directory of new Set(matches.map((match) => dirname(match)))) checkPath(directory, place, text);
  return matches;
}

function isPattern(part: WordPart): boolean {
  if (part.type === 'DoubleQuoted') return part.parts.every(({ type }) => type === 'Literal');
  return part.type === 'SingleQuoted' || (['Literal', 'Glob'].includes(part.type) && !/[$`(){}]/.test(part.text));
}
