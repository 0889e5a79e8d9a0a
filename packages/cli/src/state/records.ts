import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { AgentError, isRecord, messageOf } from '@x/agent-base';
import { PRIVATE_DIRECTORY, PRIVATE_FILE } from '@x/node-kit';

const VERSION = 1;

/** A small JSON file. One that is missing or damaged counts as never written, which is the safe reading of each. */
export function readRecord(file: string): Record<string, unknown> {
  let record: unknown;
  try {
    record = JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch {
    return {};
  }
  if (!isRecord(record)) return {};
  if (Number(record.v) > VERSION) throw new AgentError('newer_format', `A newer agent-works wrote ${file}. Upgrade.`);
  return record;
}

/** Replaces a file atomically, for its owner's eyes only. */
export function writeRecord(file: string, record: object): void {
  try {
    mkdirSync(dirname(file), { recursive: true, mode: PRIVATE_DIRECTORY });
    writeFileSync(`${file}.${process.pid}`, `${JSON.stringify({ v: VERSION, ...record })}\n`, { mode: PRIVATE_FILE });
    renameSync(`${file}.${process.pid}`, file);
  } catch (cause) {
    const fix = 'Set AGENT_WORKS_HOME to a folder that you can write to.';
    throw new AgentError('store', `Could not write ${file}: ${messageOf(cause)}. ${fix}`);
  }
}
