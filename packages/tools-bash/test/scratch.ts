import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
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
  const all = () => execFileSync('ps', ['-A', '-o', 'args='], { encoding: 'utf8' }).split('\n');
  return {
    sleep: `sleep ${seconds}`,
    running: () => all().filter((line) => line.trim() === `sleep ${seconds}`).length,
  };
}
