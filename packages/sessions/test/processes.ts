import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { fileStore, type PostgresStoreOptions } from '../src/index.js';
import { freshPostgres } from './stores.js';

/** Where a store is, in a form that another process can take. */
export type Place = { directory: string } | ({ url: string } & PostgresStoreOptions);

export interface Job {
  place: Place;
  session: string;
  /** The calls of each step. */
  script: { name: string; size?: number }[][];
  answer?: { id: string; decision: string };
  approve?: boolean;
  /** Which version of the agent's code runs. */
  deploy?: number;
  /** Whether the model asks again for a call whose outcome is unknown. */
  retries?: boolean;
  gated?: boolean;
  trouble?: `${'die' | 'block'} in ${string}`;
}

export interface Said {
  ready?: true;
  blocked?: string;
  acknowledged?: { at: number; count: number; hash: string };
  ran?: { name: string; job: string; usd: number; idempotencyKey: string };
  ended?: string;
  message?: string;
}

export function storeAt(place: Place) {
  if ('directory' in place) return fileStore(place.directory, { onDamage() {} });
  const { url, ...options } = place;
  return freshPostgres(options, url);
}

/** Starts worker.mjs. `fileBlocks` limits the size of its files, in blocks of 512 bytes. */
export function start(job: Job, fileBlocks?: number) {
  const command = [process.execPath, `${import.meta.dirname}/worker.mjs`, JSON.stringify(job)];
  if (fileBlocks) command.unshift('sh', '-c', `ulimit -f ${fileBlocks} && exec "$@"`, 'sh');
  const child = spawn(command[0], command.slice(1), { stdio: ['pipe', 'pipe', 'inherit'] });
  onTestFinished(() => void child.kill('SIGKILL'));
  const said: Said[] = [];
  const lines = createInterface(child.stdout).on('line', (line) => said.push(JSON.parse(line)));
  const done = once(child, 'close').then(([code, signal]) => ({
    said,
    ran: said.flatMap(({ ran }) => ran ?? []),
    ended: (signal ?? (code === 0 ? said.at(-1)?.ended : `exit ${code}`)) as string,
    message: said.at(-1)?.message,
  }));
  return {
    done,
    kill: () => child.kill('SIGKILL'),
    unblock: () => child.stdin.write('.'),
    /** Resolves when the condition holds, or the process has ended. */
    until: (holds: (said: Said[]) => boolean) =>
      new Promise<unknown>((resolve) => {
        const check = () => holds(said) && resolve(undefined);
        lines.on('line', check);
        check();
        done.then(resolve);
      }),
  };
}

export const isBlocked = (said: Said[]) => said.some(({ blocked }) => blocked);
