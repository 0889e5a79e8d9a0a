// One server process of two-processes.integration.test.ts.
import { appendFileSync } from 'node:fs';
import { serve } from '@hono/node-server';
import { createAgent, defineTool } from '@x/agent-base';
import { resolveModel } from '@x/agent-base/providers';
import { createRunner } from '@x/runner';
import { fileStore, postgresStore } from '@x/sessions';
import { agentHandler } from '../dist/index.js';

const { MODEL, BASE_URL, DATABASE_URL, DIRECTORY, NAME } = process.env;
const refund = defineTool({
  name: 'refund',
  description: '',
  input: { type: 'object' },
  needsApproval: true,
  execute: () => appendFileSync(`${DIRECTORY}/refunds`, 'refund\n') ?? 'Paid',
});
const store = DATABASE_URL ? postgresStore(DATABASE_URL) : fileStore(`${DIRECTORY}/sessions`);
const runner = createRunner(
  createAgent({ name: NAME, model: resolveModel(MODEL, { baseURL: BASE_URL }), tools: [refund], store }),
);
const fetch = agentHandler(runner, { authorize: (_, session) => ({ session, owner: 'ada' }) });
// The test decides when it begins to work, and so which process drives a run.
process.on('message', () => runner.work());
serve({ fetch, hostname: '127.0.0.1', port: 0 }, ({ port }) => process.send(`http://127.0.0.1:${port}/`));
