import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';

export function scratch(parent = tmpdir()): string {
  const directory = mkdtempSync(join(parent, 'tools-bash-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return directory;
}

export const eventually = <T>(read: () => T) => expect.poll(read, { timeout: 30_000 });

/** A long sleep that no other test starts, and the number of them that are running. */
export function sleeper(): { sleep: string; running: () => number } {
  const seconds = `600.${Math.random().toString().slice(2, 12)}`;
  return {
    sleep: `sleep ${seconds}`,
    running: () => commandLines().filter((line) => line.trim() === `sleep ${seconds}`).length,
  };
}

/** A slim Linux has no `ps`, and the systems without `/proc` all come with one. */
function commandLines(): string[] {
  if (process.platform !== 'linux') return execFileSync('ps', ['-A', '-o', 'args='], { encoding: 'utf8' }).split('\n');
  return readdirSync('/proc').flatMap((entry) => {
    try {
      return /^\d+$/.test(entry) ? readFileSync(`/proc/${entry}/cmdline`, 'utf8').replaceAll('\0', ' ') : [];
    } catch {
      // It ended meanwhile.
      return [];
    }
  });
}
