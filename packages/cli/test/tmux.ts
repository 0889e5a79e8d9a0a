import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, vi } from 'vitest';
import { BIN, world } from './world.js';

const ENDED = /exit \d+\n-?icanon/;

/** Runs the command in a real pseudo-terminal, on a tmux server of its own. Its exit code is shown at the end. */
export function terminal({ onTestFinished }, { base, folder, env }, args, { columns = 80, name = 'tmux' } = {}) {
  const tmux = (...words) =>
    execFileSync('tmux', ['-u', '-f', '/dev/null', '-S', join(base, name), ...words], {
      encoding: 'utf8',
      env: { ...env, LANG: 'C.UTF-8' },
    });
  const script = `trap : INT; sh -c 'echo $$ > ../${name}.pid; exec "$0" "$@"' "$0" "$@"; echo "exit $?"; stty -a | grep -o -- '-*icanon'; exec sleep 600`;
  tmux(
    'new-session',
    '-d',
    '-x',
    String(columns),
    '-y',
    '24',
    '-c',
    folder,
    'sh',
    '-c',
    script,
    process.execPath,
    BIN,
    ...args,
  );
  const screen = () => tmux('capture-pane', '-p', '-S', '-1000').trimEnd();
  const press = (...keys) => tmux('send-keys', ...keys);
  const shows = (pattern, timeout = 60_000) =>
    vi.waitFor(() => expect(screen()).toMatch(pattern), { timeout, interval: 100 });
  const kill = (signal) => process.kill(Number(readFileSync(join(base, `${name}.pid`), 'utf8')), signal);
  // A command that is hung up still records how its run ended, so its folders must outlast it.
  onTestFinished(async () => {
    try {
      if (!ENDED.test(screen())) kill('SIGHUP');
      await shows(ENDED);
    } catch (error) {
      // It had just ended by itself.
      if (error.code !== 'ESRCH') throw error;
    } finally {
      tmux('kill-server');
    }
  });
  return {
    tmux,
    screen,
    shows,
    kill,
    press,
    type: (text) => press('-l', text),
    enter(text) {
      press('-l', text);
      press('Enter');
    },
  };
}

/** The prompt, below a blank line that ends the last turn. */
export const IDLE = /\n\n>$/;

/** A conversation in a new project, at its first prompt. `prepare` runs before the command starts. */
export async function repl(t, files = {}, { args = [], columns = 80, prepare = undefined } = {}) {
  const place = await world(t, files);
  await prepare?.(place);
  const tty = terminal(t, place, [...place.flags, ...args], { columns });
  const lastSaid = () => place.model.requests.at(-1).messages.at(-1).content;
  await tty.shows(/(\n\n>|\[y\/N\])$/);
  return { ...place, ...tty, place, lastSaid };
}
