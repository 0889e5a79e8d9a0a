// refund.ts
import { defineTool } from '@x/agent-works';
import { z } from 'zod';

export const refund = defineTool({
  name: 'refund',
  description: 'Refund an order in full.',
  input: z.object({ order: z.string() }),
  needsApproval: true,
  execute: ({ order }) => `Order ${order} is refunded.`,
});
