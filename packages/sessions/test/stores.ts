import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Entry } from '@x/agent-base';
import { onTestFinished } from 'vitest';
import { type PostgresStore, type PostgresStoreOptions, postgresStore } from '../src/index.js';

export function scratch(): string {
  const directory = mkdtempSync(join(tmpdir(), 'sessions-'));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

/** The names of the files in a directory and all below it. */
export function filesIn(directory: string): string[] {
  const found = readdirSync(directory, { recursive: true, withFileTypes: true });
  return found.flatMap((one) => (one.isFile() ? one.name : [])).sort();
}

export function required(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. Run .ci/suites/sessions.sh.`);
  return value;
}

export const freshPrefix = () => `t${crypto.randomUUID().replaceAll('-', '')}`;

/** A store with tables of its own, unless a prefix is given. */
export function freshPostgres(options: PostgresStoreOptions = {}, url = required('DATABASE_URL')): PostgresStore {
  const store = postgresStore(url, { tablePrefix: freshPrefix(), ...options });
  onTestFinished(() => store.close());
  return store;
}

export const note = (value: string | number): Entry => ({ v: 1, at: 1, type: 'note', key: 'k', value });
