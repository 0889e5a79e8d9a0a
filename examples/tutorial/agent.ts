// agent.ts
import { budget, createAgent, createMemory, fileStore } from '@x/agent-works';
import { z } from 'zod';
import { model } from './model.js';
import { findOrder } from './orders.js';
import { refund } from './refund.js';

const store = fileStore('sessions');

export const agent = createAgent({
  name: 'support',
  model,
  instructions: 'You help the customers of a shop. Be brief.',
  tools: [findOrder, refund],
  store,
  output: z.object({ reply: z.string(), needsHuman: z.boolean() }),
  use: [createMemory({ store }), budget({ tokens: 1_000_000, per: 'owner', period: 'month' })],
});
