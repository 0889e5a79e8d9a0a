import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAI } from '@ai-sdk/openai';
import type { Message } from '@x/agent-base';

export const KEY = 'sk-test-0123456789abcdefghij';

/** The SDK's real models, by the wire that they speak. */
export const MODELS = {
  'openai-chat': (id, settings) => createOpenAI({ apiKey: KEY, ...settings }).chat(id),
  'openai-responses': (id, settings) => createOpenAI({ apiKey: KEY, ...settings }).responses(id),
  anthropic: (id, settings) => createAnthropic({ apiKey: KEY, ...settings })(id),
};

export const user = (text: string): Message => ({ role: 'user', content: [{ type: 'text', text }] });
export const quiet = { onWarning() {} };
