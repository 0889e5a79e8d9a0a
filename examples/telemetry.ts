// A tool history and an audit log of one refund, with the API key kept out of both.
// Offline, it prints: The audit log is intact, with 4 records.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createAgent, defineTool } from '@x/agent-base';
import { auditLog, toolHistory } from '@x/telemetry';
import { z } from 'zod';
import { exampleModel } from './model.js';

const refund = defineTool({
  name: 'refund',
  description: 'Refund an order.',
  input: z.object({ order: z.number() }),
  needsApproval: true,
  execute: ({ order }) => `POST /refunds?order=${order}&api_key=not-for-logs gave 200`,
});

const directory = mkdtempSync(join(tmpdir(), 'telemetry-'));
const history = toolHistory({ file: join(directory, 'calls.jsonl') });
const audit = auditLog({ file: join(directory, 'audit.jsonl') });
const model = exampleModel([{ calls: [{ name: 'refund', args: { order: 1042 } }] }, 'Order 1042 is refunded.']);

await createAgent({ model, tools: [refund], use: [history, audit], approve: () => 'allow-once' }).run('Refund 1042.');

for (const { tool, status, output } of await history.recent({ limit: 10 })) console.log(tool, status, output);
const verdict = await audit.verify();
console.log(verdict.ok ? `The audit log is intact, with ${verdict.records} records.` : verdict.message);

await history.close();
rmSync(directory, { recursive: true });
