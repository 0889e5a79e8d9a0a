import { join } from 'node:path';
import type { Project } from '../project/project.js';
import { readRecord, writeRecord } from './records.js';

const MAX_LINES = 500;
const MAX_CHARS = 10_000;

/** What was typed in this folder before, oldest first. */
export function inputHistory({ state }: Project): { lines: string[]; add(line: string): void } {
  const file = join(state, 'history.json');
  const read = (): string[] => [readRecord(file).lines].flat().filter((line) => typeof line === 'string');
  return {
    lines: read(),
    add(line) {
      // As in a shell, a leading space keeps a line out.
      if (line.startsWith(' ') || line.length > MAX_CHARS) return;
      writeRecord(file, { lines: [...read().filter((old) => old !== line), line].slice(-MAX_LINES) });
    },
  };
}
