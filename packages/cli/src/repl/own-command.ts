import type { Shell } from '@x/tools-bash';
import type { Terminal } from '../terminal/terminal.js';
import { plainLines } from '../terminal/text.js';

/** Runs what the user typed after `!`, and gives an account of it for the model. */
export async function runOwnCommand(
  shell: Shell,
  command: string,
  terminal: Terminal,
  signal: AbortSignal,
): Promise<string> {
  terminal.screen.status('Running');
  const { stdout, stderr, exitCode, cancelled } = await shell.run(command, {
    signal,
    keepOutput: true,
    timeoutMs: Infinity,
    onOutput: (text) => terminal.screen.above(`${plainLines(text).join('\n')}\n`),
  });
  const ending = cancelled ? 'Cancelled' : exitCode === null ? 'Killed' : `Exit code ${exitCode}`;
  terminal.say(`${ending}. The agent sees this with your next message.`, exitCode === 0 ? 'dim' : 'yellow');
  return `\n\nBefore this message I ran a command myself.\n$ ${command}\n${stdout}${stderr}[${ending}]`;
}
