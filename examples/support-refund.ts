// A support agent whose refund waits in a file until a second process approves it and finishes the run.
// Offline, it prints: Agent: Refunded $40 for order A-1042.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createAgent, defineTool, textOf } from '@x/agent-base';
import { fileStore, pendingApprovals } from '@x/sessions';
import { z } from 'zod';
import { exampleModel } from './model.js';

const refund = defineTool({
  name: 'refund',
  description: 'Refund an order.',
  input: z.object({ order: z.string(), dollars: z.number().positive() }),
  needsApproval: true,
  execute({ order, dollars }, { idempotencyKey }) {
    console.log(`[${process.pid}] Paying $${dollars}, with the key ${idempotencyKey}`);
    return `Refunded $${dollars} for order ${order}.`;
  },
});

// The script goes by the conversation, since each process sees only part of the run.
const model = exampleModel(({ messages }) => {
  const last = messages.at(-1);
  if (last?.role === 'tool') return textOf(last.content);
  return { calls: [{ name: 'refund', args: { order: 'A-1042', dollars: 40 } }] };
});

const [, script = '', given] = process.argv;
const directory = given ?? mkdtempSync(join(tmpdir(), 'support-'));
const store = fileStore(directory);
const agent = createAgent({ model, instructions: 'You help customers of a kitchen shop.', tools: [refund], store });

if (given) {
  // The back office, which could start hours later.
  for (const { session, id, tool, args } of await pendingApprovals(store)) {
    console.log(`[${process.pid}] Approving ${tool} in ${session}`, args);
    // The button is clicked twice, and the customer is paid once.
    const click = () => agent.answer(session, id, 'allow-once').then(() => agent.run(undefined, { session }));
    const [result] = await Promise.all([click(), click()]);
    if (result.status === 'completed') console.log(`[${process.pid}] Agent: ${result.text}`);
  }
} else {
  const result = await agent.run('My $40 kettle, order A-1042, leaks. Please refund it.', { session: 'ticket-7' });
  console.log(`[${process.pid}] The run is ${result.status}.`);
  process.exitCode =
    spawnSync(process.execPath, [...process.execArgv, script, directory], { stdio: 'inherit' }).status ?? 1;
  rmSync(directory, { recursive: true });
}
