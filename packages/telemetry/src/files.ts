import { resolve } from 'node:path';
import { AgentError } from '@x/agent-base';
import { tryParseJson } from '@x/agent-base/kit';

/** Resolved at once, so that a later change of directory does not move the file. */
export function checkPath(file: unknown): string {
  if (typeof file === 'string' && file !== '') return resolve(file);
  throw new AgentError('config', '`file` must be the path of a file, such as "logs/calls.jsonl".');
}

export function isMissing(thrown: unknown): boolean {
  return (thrown as NodeJS.ErrnoException).code === 'ENOENT';
}

/** The record on a line, if it holds one of this format's version. */
export function parseLine<T>(line: string, path: string): T | undefined {
  const record = tryParseJson(line.trim()) as { v?: unknown } | null | undefined;
  if (typeof record?.v === 'number' && record.v > 1) {
    throw new AgentError('newer_format', `${path} has format ${record.v}, and this reads 1. Upgrade @x/telemetry.`);
  }
  return record?.v === 1 ? (record as T) : undefined;
}
