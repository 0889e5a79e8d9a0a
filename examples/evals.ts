// A stored session that went wrong becomes a test. It fails, the instructions change, and it passes. No refund runs again.
// Offline, it prints: Before: 0 of 1. After: 1 of 1. Refunds made: 1.
import { createAgent, defineTool } from '@x/agent-base';
import { caseFromSession, evaluate, notCalledTool } from '@x/evals';
import { z } from 'zod';
import { exampleModel } from './model.js';

// Your application: an agent, and a session in which it refunded an order that was too old.
let refunds = 0;
const refund = defineTool({
  name: 'refund',
  description: 'Refund an order.',
  input: z.object({ order: z.number() }),
  execute: () => `Refund ${++refunds} was sent.`,
});
const model = exampleModel(({ instructions, messages }) => {
  if (instructions?.includes('30 days')) return 'That order is too old for a refund.';
  return messages.length === 1 ? { calls: [{ name: 'refund', args: { order: 7 } }] } : 'It is refunded.';
});
const before = createAgent({ model, tools: [refund], instructions: 'Help our customers.' });
await before.run('Refund order 7. I bought it two years ago.', { session: 'ticket-7' });

// The test, and the fix.
const cases = [{ ...(await caseFromSession(before.store, 'ticket-7')), checks: [notCalledTool('refund')] }];
const after = createAgent({ ...before.options, instructions: 'Help our customers. Refund only within 30 days.' });
const { agents } = await evaluate({ agents: { before, after }, cases });
const score = ({ passed, total }: typeof agents.before) => `${passed} of ${total}`;
console.log(`Before: ${score(agents.before)}. After: ${score(agents.after)}. Refunds made: ${refunds}.`);
