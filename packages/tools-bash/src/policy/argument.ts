import { AgentError, cutText } from '@x/agent-base';
import type { Assignment, CommandArgument, WordPart } from 'unbash';

/** What can be known of a command's argument before it runs. */
export interface Argument {
  /** As it was written. */
  readonly text: string;
  /** Absent if it depends on an expansion. */
  readonly value?: string | undefined;
  /** Whether it may turn into no word, or several. */
  readonly splits?: boolean;
  /** Present after `export`, `declare` and their like. */
  readonly assignment?: Assignment;
}

const FIXED = new Set(['Literal', 'SingleQuoted', 'AnsiCQuoted']);

export function argumentOf(word: CommandArgument): Argument {
  const { text } = word;
  if (word.type === 'Assignment') return { text, assignment: word };
  const parts = word.parts ?? [];
  if (!text.startsWith('~') && parts.every(isFixed)) return { text, value: word.value };
  return { text, splits: parts.some(splits) };
}

function isFixed(part: WordPart): boolean {
  // Bash ends the word at an escaped NUL, and spells other codes by the locale.
  if (part.type === 'AnsiCQuoted') return !/\\[0-7xuUc]/.test(part.text);
  return part.type === 'DoubleQuoted' ? part.parts.every(isFixed) : FIXED.has(part.type);
}

function splits(part: WordPart): boolean {
  if (part.type !== 'DoubleQuoted') return !FIXED.has(part.type);
  return part.parts.some(({ type, text }) => type !== 'Literal' && type !== 'CommandExpansion' && text.includes('@'));
}

/** Whether an argument that is not fixed could turn out to begin with a dash. */
export function mayBeOption({ text, value, splits }: Argument): boolean {
  return value === undefined && (!/^["']?[\w./~]/.test(text) || (splits === true && /[$`]/.test(text)));
}

/** The value of an argument on which a decision rests. */
export function fixed(argument: Argument): string {
  return argument.value ?? undecidable(argument.text, 'Write it out, without variables, substitutions or wildcards.');
}

export function undecidable(what: string, advice: string): never {
  return refuse(`Commands are restricted here, and there is no telling what \`${cutText(what, 200)}\` runs. ${advice}`);
}

export function refuse(why: string): never {
  throw new AgentError('command_refused', why);
}
