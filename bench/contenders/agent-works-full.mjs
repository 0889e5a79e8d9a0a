// The kernel with the default guard, a budget, compaction and pruning.
import { compaction, pruning } from '../../packages/context/dist/index.js';
import { budget, defaultGuard } from '../../packages/guard/dist/index.js';
import { agentWorks } from '../lib/agent-works.mjs';
import { zodSchema } from '../lib/zod-schema.mjs';

const prices = { 'openai-chat/bench-model': { input: 1, output: 5 } };

// The mock refuses a shortened history, so compaction and pruning check every step but have limits that no workload
// reaches. features/context.mjs times them at work.
export const create = agentWorks({
  schema: zodSchema,
  use: [
    defaultGuard(),
    budget({ tokens: 1e9, usd: 1000, toolCalls: 10_000, timeMs: 3_600_000, prices }),
    compaction({ contextWindow: 1_000_000 }),
    pruning({ keep: 1000 }),
  ],
});
