// What a budget adds to a step of one request and one call, and whether an owner's history makes a request dearer.
// Postgres is measured when DATABASE_URL is set. It should name a scratch database.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createAgent, defineTool, memoryStore } from '../../packages/agent-base/dist/index.js';
import { budget } from '../../packages/guard/dist/index.js';
import { deleteOwner, fileStore, postgresStore } from '../../packages/sessions/dist/index.js';
import { median } from '../lib/report.mjs';

const STEPS = 20;
const HISTORY = 2000;
const usage = { input: 10, output: 10, cachedInput: 0 };
const look = defineTool({
  name: 'look',
  description: 'Look.',
  input: { type: 'object' },
  annotations: { readOnly: true },
  execute: ({ n }) => n,
});

/** An instant model that calls a tool until the run has had `steps` steps. */
const modelOf = (steps) => ({
  id: 'bench',
  maxOutputTokens: 100,
  async generate({ messages }) {
    const n = (messages.length + 1) / 2;
    if (n === steps) return { content: [{ type: 'text', text: 'Done.' }], finish: 'stop', usage };
    const call = { type: 'tool-call', id: `c${n}`, name: 'look', arguments: `{"n":${n}}` };
    return { content: [call], finish: 'tool_calls', usage };
  },
});

async function msPerStep(store, per, steps, runs) {
  const use = per ? [budget({ tokens: 1e12, per })] : [];
  const agent = createAgent({ model: modelOf(steps), store, tools: [look], use });
  const times = [];
  for (let run = 0; run < runs; run++) {
    const began = process.cpuUsage();
    await agent.run('Go.', { owner: 'bench' });
    const { user, system } = process.cpuUsage(began);
    times.push((user + system) / 1000 / steps);
  }
  return median(times).toFixed(2);
}

const directory = mkdtempSync(join(tmpdir(), 'budget-bench-'));
const { DATABASE_URL } = process.env;
const stores = { memory: memoryStore(), files: fileStore(directory) };
if (DATABASE_URL) stores.postgres = postgresStore(DATABASE_URL);
const rows = {};
for (const [name, store] of Object.entries(stores)) {
  const row = {};
  for (const per of [undefined, 'run', 'owner']) row[per ?? 'no budget'] = await msPerStep(store, per, STEPS, 15);
  await deleteOwner(store, 'bench');
  row['1 request, new owner'] = await msPerStep(store, 'owner', 1, 64);
  await msPerStep(store, 'owner', 1, HISTORY);
  row[`after ${HISTORY}`] = await msPerStep(store, 'owner', 1, 64);
  rows[name] = row;
  await deleteOwner(store, 'bench');
  await store.close?.();
}
rmSync(directory, { recursive: true });
console.log('CPU ms a step, in runs with no session:');
console.table(rows);
