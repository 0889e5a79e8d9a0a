// A script joins 2,000 records that the model never reads, and pauses in its middle for each refund's approval.
// Offline, it prints: Refunded 3 late orders of gold customers.
import { createAgent, defineTool, textOf } from '@x/agent-base';
import { codeMode } from '@x/code-mode';
import { z } from 'zod';
import { exampleModel } from './model.js';

const listCustomers = defineTool({
  name: 'list_customers',
  description: 'List all customers.',
  input: z.object({}),
  returns: z.array(z.object({ id: z.number(), tier: z.enum(['gold', 'basic']) })),
  annotations: { readOnly: true },
  execute: () => Array.from({ length: 500 }, (_, id) => ({ id, tier: id % 10 === 0 ? 'gold' : 'basic' })),
});

const listOrders = defineTool({
  name: 'list_orders',
  description: 'List all orders.',
  input: z.object({}),
  returns: z.array(z.object({ id: z.number(), customer: z.number(), late: z.boolean() })),
  annotations: { readOnly: true },
  execute: () => Array.from({ length: 1500 }, (_, id) => ({ id, customer: id % 500, late: id % 53 === 0 })),
});

const refund = defineTool({
  name: 'refund',
  description: 'Refund an order.',
  input: z.object({ order: z.number() }),
  needsApproval: true,
  execute: ({ order }) => console.log(`Paying back order ${order}`),
});

const code = `const [customers, orders] = await Promise.all([tools.list_customers({}), tools.list_orders({})]);
const gold = new Set(customers.filter((one) => one.tier === 'gold').map((one) => one.id));
const due = orders.filter((order) => order.late && gold.has(order.customer));
for (const order of due) await tools.refund({ order: order.id });
return due.length;`;

const model = exampleModel([
  { calls: [{ name: 'run_code', args: { code } }] },
  ({ messages }) => `Refunded ${textOf(messages.at(-1)?.content ?? [])} late orders of gold customers.`,
]);
const agent = createAgent({ model, tools: [listCustomers, listOrders, refund], use: [codeMode({ scriptOnly: true })] });

const session = 'refunds';
let result = await agent.run('Refund every late order of a gold customer.', { session });
while (result.status === 'paused') {
  // Nothing runs now. With a lasting store, another process could answer days later.
  for (const { id, tool, args } of result.approvals) {
    console.log('Approving', tool, args);
    await agent.answer(session, id, 'allow-once');
  }
  result = await agent.run(undefined, { session });
}
console.log(result.text);
