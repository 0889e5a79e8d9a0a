import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { defineAgent } from 'eve';

const provider = createOpenAICompatible({ name: 'bench', baseURL: String(process.env.MODEL_URL), includeUsage: true });

export default defineAgent({ model: provider('bench'), modelContextWindowTokens: 1_000_000, defaultTools: false });
