import { defineTool } from 'eve/tools';
import { z } from 'zod';

export default defineTool({
  description: 'Adds one.',
  inputSchema: z.object({ n: z.number() }),
  execute: ({ n }) => String(n + 1),
});
