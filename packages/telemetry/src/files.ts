import { type FileHandle, mkdir, open } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { AgentError } from '@x/agent-base';

const MAX_WAIT_MS = 30_000;
export const NEWLINE = 0x0a;

/** Resolved at once, so that a later change of directory does not move the file. */
export function checkPath(file: unknown): string {
  if (typeof file === 'string' && file !== '') return resolve(file);
  throw new AgentError('config', '`file` must be the path of a file, such as "logs/calls.jsonl".');
}

export function isMissing(thrown: unknown): boolean {
  return (thrown as NodeJS.ErrnoException).code === 'ENOENT';
}

/** Opens a file that only its owner can read, and makes it and its directory if need be. */
export function openToAppend(path: string): Promise<FileHandle> {
  const attempt = (): Promise<FileHandle> => open(path, 'a+', 0o600);
  return attempt().catch(async (thrown) => {
    if (!isMissing(thrown)) throw thrown;
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    return attempt();
  });
}

/** Does `work` under the operating system's lock, which a killed process cannot leave behind. Closes the file. */
export async function locked<T>(file: FileHandle, mode: 'read' | 'write', work: () => Promise<T>): Promise<T> {
  try {
    const { tryLock } = await import('fs-native-extensions');
    const deadline = Date.now() + MAX_WAIT_MS;
    while (!tryLock(file.fd, { shared: mode === 'read' })) {
      if (Date.now() > deadline) throw new Error(`another process has kept it locked for ${MAX_WAIT_MS / 1000} s`);
      await sleep(1 + Math.random() * 9);
    }
    return await work();
  } finally {
    await file.close();
  }
}

/** Appends all of `text` or, as when the disk fills up, none, so that a second try repeats nothing. */
export async function appendWhole(file: FileHandle, size: number, text: string, durable = false): Promise<void> {
  try {
    await file.appendFile(text);
    if (durable) await file.datasync();
  } catch (thrown) {
    await file.truncate(size).catch(() => {});
    throw thrown;
  }
}

/** A function that runs each piece of work after the last has settled. */
export function inOrder(): <T>(work: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = last.then(work);
    last = result.catch(() => {});
    return result;
  };
}

/** The record on a line, if it holds one of this format's version. */
export function parseLine<T>(line: string, path: string): T | undefined {
  let record: { v?: unknown } | null;
  try {
    record = JSON.parse(line.trim());
  } catch {
    return undefined;
  }
  if (typeof record?.v === 'number' && record.v > 1) {
    throw new AgentError('newer_format', `${path} has format ${record.v}, and this reads 1. Upgrade @x/telemetry.`);
  }
  return record?.v === 1 ? (record as T) : undefined;
}
