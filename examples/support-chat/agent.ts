import { createAgent, defineTool, type ToolContext } from '@x/agent-base';
import { resolveModel } from '@x/agent-base/providers';
import { z } from 'zod';
import { offlineModel } from './offline-model.js';
import { ordersOf, refund, store } from './shop.js';

type Call = ToolContext<{ customer: string }>;

const listOrders = defineTool({
  name: 'list_orders',
  description: "List the customer's orders.",
  input: z.object({}),
  annotations: { readOnly: true },
  execute: (_, { context }: Call) => ordersOf(context.customer),
});

const refundOrder = defineTool({
  name: 'refund_order',
  description: 'Refund an order in full. The customer is asked to confirm.',
  input: z.object({ order: z.string() }),
  needsApproval: true,
  async execute({ order }, { context }: Call) {
    // Whose order it is comes from the signed-in customer, never from the model.
    const found = (await ordersOf(context.customer)).find(({ id }) => id === order);
    if (!found) throw new Error(`This customer has no order ${order}.`);
    // The agent never runs one call twice, but a customer can ask twice.
    return (await refund(found)) ? { order, refunded: found.total } : { order, alreadyRefunded: true };
  },
});

const { MODEL, BASE_URL } = process.env;

export const agent = createAgent({
  model: MODEL ? resolveModel(MODEL, { baseURL: BASE_URL }) : offlineModel,
  instructions: 'You are the support desk of a small shop. Look orders up before you speak of them. Be brief.',
  tools: [listOrders, refundOrder],
  store,
});
