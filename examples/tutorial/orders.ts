// orders.ts
import { defineTool } from '@x/agent-works';
import { z } from 'zod';

export const findOrder = defineTool({
  name: 'find_order',
  description: 'Look up an order by its id, such as A-1.',
  input: z.object({ order: z.string() }),
  annotations: { readOnly: true },
  execute: ({ order }) => `Order ${order} is a kettle for $40, delivered on Monday.`,
});
