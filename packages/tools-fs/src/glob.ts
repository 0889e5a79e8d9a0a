import { homedir } from 'node:os';
import { AgentError } from '@x/agent-base';
import { asTyped, fromRoot, outside, type Place, type Root } from './locate.js';

/** A name is matched by backtracking, which each further wildcard in it makes many times slower. */
const MAX_WILDCARDS = 5;

/**
 * Tests paths from the root against a glob, read as models write it: from the searched directory or from the root,
 * absolute, as a list with commas, naming a directory, or with the brackets and parentheses of route folders.
 */
export async function globFilter(
  root: Root,
  place: Place,
  glob: string | undefined,
): Promise<(path: string) => boolean> {
  if (!glob) return () => true;
  const { default: picomatch } = await import('picomatch');
  const compile = (globs: string[]): RegExp[] =>
    globs
      .flatMap((one) => readings(root, place, one))
      .map((one) =>
        picomatch.makeRe(one, { dot: true, noextglob: true, nonegate: true, posix: true, windows: false, flags: 's' }),
      );
  const parts = splitList(asTyped(glob));
  const wanted = compile(parts.filter((part) => !part.startsWith('!')));
  const unwanted = compile(parts.filter((part) => part.startsWith('!')).map((part) => part.slice(1)));
  return (path) => {
    const typed = asTyped(path);
    const matches = (pattern: RegExp): boolean => pattern.test(typed);
    return (wanted.length === 0 || wanted.some(matches)) && !unwanted.some(matches);
  };
}

/** Splits at commas outside braces and brackets. A comma may also be part of a name, so the whole is kept too. */
function splitList(glob: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const character of glob) {
    if ('{['.includes(character)) depth++;
    if ('}]'.includes(character)) depth--;
    if (character === ',' && depth === 0) parts.push('');
    else parts[parts.length - 1] += character;
  }
  const trimmed = parts.map((part) => part.trim()).filter((part) => part !== '' && part !== '!');
  return trimmed.length > 1 && wildcardsIn(glob) <= 2 && !glob.startsWith('!') ? [...trimmed, glob] : trimmed;
}

/** Each thing that one glob may mean, as a glob from the root. */
function readings(root: Root, place: Place, glob: string): string[] {
  const names = glob.replace(/\/$/, '').split('/');
  if (names.includes('..')) throw new AgentError('invalid_input', 'A glob cannot hold "..". Set the path instead.');
  if (names.some((name) => wildcardsIn(name) > MAX_WILDCARDS)) {
    throw new AgentError('invalid_input', `A name in a glob can hold at most ${MAX_WILDCARDS} wildcards.`);
  }
  const absolute = /^(?:\/|~\/|[A-Za-z]:)/.test(glob) ? fromRoot(root, glob) : undefined;
  if (absolute === undefined && (glob.startsWith('~/') || glob.startsWith(`${homedir()}/`))) throw outside(glob);

  const rest = absolute ?? (names.length === 1 ? `**/${names[0]}` : names.join('/').replace(/^\.?\//, ''));
  const directory = place.stats?.isDirectory() ? place.path : place.path.replace(/\/?[^/]*$/, '') || '.';
  const prefix = directory === '.' || absolute ? '' : `${asTyped(directory).replace(/[\\*?[\]{}()|!+@]/g, '\\$&')}/`;
  const body = rest.replace(/^(?:\*\*\/)?\.$/, '**').replace(/(?<!\\)[()|]/g, '\\$&');
  const spellings = new Set([body, body.replace(/(?<!\\)[[\]]/g, '\\$&')]);
  const starts = new Set(names.length === 1 || names[0] === '.' ? [prefix] : [prefix, '']);
  const mayBeDirectory = glob.endsWith('/') || !/[*?]/.test(names.at(-1) ?? '');
  const ends = mayBeDirectory ? ['', '/**'] : [''];
  return [...starts].flatMap((start) => [...spellings].flatMap((one) => ends.map((end) => start + one + end)));
}

/** Of the choices in braces, only the one with the most counts. */
function wildcardsIn(name: string): number {
  const count = (text: string): number => text.split(/\*+/).length - 1;
  const inBraces = [...name.matchAll(/\{[^{}]*\}/g)].map(([choices]) => Math.max(...choices.split(',').map(count)));
  return inBraces.reduce((sum, most) => sum + most, count(name.replace(/\{[^{}]*\}/g, '.')));
}
