import type { LlmProvider } from '@x/agent-base';
import { resolveModel } from '@x/agent-base/providers';
import { scriptedModel } from '@x/agent-base/testing';

/** The model named by `MODEL`, such as `anthropic/claude-sonnet-5-5`. Without one, a script stands in, offline. */
export function exampleModel(script: Parameters<typeof scriptedModel>[0]): LlmProvider {
  const { MODEL, BASE_URL } = process.env;
  return MODEL ? resolveModel(MODEL, { baseURL: BASE_URL }) : scriptedModel(script);
}
