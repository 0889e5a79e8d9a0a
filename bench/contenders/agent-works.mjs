// The kernel through its public API, in default settings, with plain JSON Schema tools.
// The query of this module's URL names a variant, which differs from that in one way.
import { agentWorks } from '../lib/agent-works.mjs';

const pass = (_, next) => next();
const passThrough = () => ({ wrapInput: pass, wrapStep: pass, wrapRequest: pass, wrapTool: pass });

const variants = {
  zod: async () => ({ schema: (await import('../lib/zod-schema.mjs')).zodSchema }),
  stream: () => ({ stream: true }),
  middleware: () => ({ use: Array.from({ length: 5 }, passThrough) }),
  session: () => ({ session: true }),
  responses: () => ({ preset: 'openai' }),
  anthropic: () => ({ preset: 'anthropic' }),
  gemini: () => ({ preset: 'gemini' }),
  fetch: () => ({ fetch }),
};

export const create = agentWorks(await variants[new URL(import.meta.url).search.slice(1)]?.());
