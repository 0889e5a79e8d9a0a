import { createAgent, defineTool, type ToolContext } from '@x/agent-base';
import { resolveModel } from '@x/agent-base/providers';
import { fileStore, postgresStore } from '@x/sessions';
import { z } from 'zod';
import { offlineModel } from './offline-model.js';

type Call = ToolContext<{ customer: string }>;

const ORDERS = [
  { id: 'A-1042', customer: 'ada', item: 'Desk lamp', total: '$49.00', status: 'delivered' },
  { id: 'A-1057', customer: 'ada', item: 'Notebook', total: '$12.50', status: 'on its way' },
  { id: 'B-2210', customer: 'ben', item: 'Kettle', total: '$35.00', status: 'delivered' },
];

const listOrders = defineTool({
  name: 'list_orders',
  description: "List the customer's orders.",
  input: z.object({}),
  annotations: { readOnly: true },
  execute: (_, { context }: Call) => ORDERS.filter(({ customer }) => customer === context.customer),
});

const refundOrder = defineTool({
  name: 'refund_order',
  description: 'Refund an order in full. The customer is asked to confirm.',
  input: z.object({ order: z.string() }),
  needsApproval: true,
  execute({ order }, { context }: Call) {
    // Whose order it is comes from the signed-in customer, never from the model.
    const found = ORDERS.find(({ id, customer }) => id === order && customer === context.customer);
    if (!found) throw new Error(`This customer has no order ${order}.`);
    console.log(`Refunded ${order}`);
    return { order, refunded: found.total };
  },
});

const { MODEL, BASE_URL, DATABASE_URL, SESSIONS_DIR } = process.env;

export const agent = createAgent({
  model: MODEL ? resolveModel(MODEL, { baseURL: BASE_URL }) : offlineModel,
  instructions: 'You are the support desk of a small shop. Look orders up before you speak of them. Be brief.',
  tools: [listOrders, refundOrder],
  store: DATABASE_URL ? postgresStore(DATABASE_URL) : fileStore(SESSIONS_DIR || '.sessions'),
});
