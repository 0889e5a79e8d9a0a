import { AgentError } from '@x/agent-base';
import { explain } from '../explain.js';
import { neutralise } from '../terminal/text.js';
import { EXIT } from './flags.js';

const USAGE = ['config', 'invalid_input', 'untrusted', 'unknown_session', 'unknown_question', 'already_answered'];
const LIMITS = ['max_steps', 'budget', 'repeating'];

/** Lists are cut to a terminal's width, and never for a pipe. */
export const listWidth = (): number => (process.stdout.isTTY ? process.stdout.columns || 80 : 1000);

export function print(text: string): void {
  process.stdout.write(`${neutralise(text)}\n`);
}

export function warn(text: string): void {
  process.stderr.write(`${neutralise(text)}\n`);
}

/** One line of JSON, with the control characters that JSON leaves raw escaped too. */
export function printJson(value: unknown): void {
  const json = JSON.stringify(value, (_, part) =>
    part instanceof AgentError ? { code: part.code, message: part.message } : part,
  );
  const escaped = json.replace(/[\u007f-\u009f]/g, (character) => `\\u00${character.charCodeAt(0).toString(16)}`);
  process.stdout.write(`${escaped}\n`);
}

/** Says what went wrong, and gives the exit code for it. */
export function reportError(error: unknown): number {
  const code = error instanceof AgentError ? error.code : 'unexpected';
  warn(code === 'cancelled' ? 'Cancelled.' : explain(error));
  if (code === 'cancelled') return EXIT.cancelled;
  return USAGE.includes(code) ? EXIT.usage : LIMITS.includes(code) ? EXIT.limit : EXIT.failed;
}
