// A front desk hands over to a billing agent, which sees a short context and none of the conversation.
// Offline, it prints: Refunded order 1042
import { createAgent, defineTool, textOf } from '@x/agent-base';
import { activeAgent, handoff } from '@x/multi-agent';
import { z } from 'zod';
import { exampleModel } from './model.js';

const refund = defineTool({
  name: 'refund',
  description: 'Refund an order.',
  input: z.object({ order: z.number() }),
  execute: ({ order }) => `Refunded order ${order}`,
});

const model = exampleModel([
  { calls: [{ name: 'hand_over', args: { agent: 'billing', context: 'Order 1042 was charged twice. Refund it.' } }] },
  { calls: [{ name: 'refund', args: { order: 1042 } }] },
  ({ messages }) => textOf(messages.at(-1)?.content ?? []),
]);

const billing = { description: 'charges and refunds', instructions: 'You settle billing problems.', tools: [refund] };
const agent = createAgent({
  model,
  instructions: 'You are the front desk. Hand each request to the agent that can settle it.',
  use: [handoff({ name: 'desk', agents: { billing } })],
});

const { text } = await agent.run('What a week! And now you have charged me twice for order 1042.', { session: 'ada' });
const session = await agent.session('ada');
console.log(`${activeAgent(session)} began with:`, textOf(session.messages[0]?.content ?? []));
console.log(text);
