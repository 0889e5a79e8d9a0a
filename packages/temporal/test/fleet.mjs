// Worker processes and a client, on the servers that servers.sh starts.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client, Connection } from '@temporalio/client';
import { bundleWorkflowCode, DefaultLogger } from '@temporalio/worker';
import { createAgent } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { postgresStore } from '@x/sessions';
import { temporalAgent } from '@x/temporal';
import pg from 'pg';

export const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL });
export const client = new Client({ connection: await Connection.connect({ address: process.env.TEMPORAL_ADDRESS }) });
await pool.query('CREATE TABLE IF NOT EXISTS effects (owner text, key text)');

const folder = mkdtempSync(join(tmpdir(), 'fleet-'));
const codePath = join(folder, 'workflow.js');
const workflowsPath = createRequire(import.meta.url).resolve('@x/temporal/workflow');
writeFileSync(codePath, (await bundleWorkflowCode({ workflowsPath, logger: new DefaultLogger('ERROR') })).code);

const children = new Set();
process.on('exit', () => {
  for (const child of children) child.kill('SIGKILL');
  rmSync(folder, { recursive: true });
});

// Node skips `exit` listeners on a signal, and a frozen worker would never end by itself.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1));

export async function startWorker(settings) {
  const child = fork(new URL('worker.mjs', import.meta.url), [JSON.stringify({ ...settings, codePath })]);
  children.add(child);
  child.on('exit', (code) => {
    children.delete(child);
    if (code) throw new Error(`A worker failed with the exit code ${code}.`);
  });
  await once(child, 'message');
  return child;
}

export function remoteAgent(options) {
  return temporalAgent(createAgent({ model: scriptedModel([]), store: postgresStore(pool) }), { client, ...options });
}

/** A message that makes the workers' model call `look` so many times. */
export function looks(count) {
  return JSON.stringify(Array.from({ length: count }, (_, step) => ['look', { key: `k${step}` }]));
}
