import { AgentError, type LlmProvider } from '@x/agent-base';
import { defaultModel, presets, resolveModel } from '@x/agent-base/providers';
import type { AgentDefinition } from '../define-agent.js';

/** A model as the user names it. */
export interface ModelChoice {
  readonly model?: string;
  readonly baseUrl?: string;
}

export const HOW_TO_CHOOSE =
  'Set an API key such as ANTHROPIC_API_KEY or OPENAI_API_KEY, or name a model: --model ollama/NAME, or --model compatible/NAME --base-url URL.';

export const presetOf = (model: string): string => model.trim().toLowerCase().split('/')[0] ?? '';

/** The flags come first, then the agent's own model, then the environment. No file of the project has a say. */
export function chooseModel(flags: ModelChoice, definition: AgentDefinition = {}): LlmProvider | undefined {
  const { AGENT_WORKS_MODEL: usual, AGENT_WORKS_BASE_URL: usualUrl } = process.env;
  const own = flags.model ?? definition.model;
  if (typeof own === 'object' && !flags.baseUrl) return own;
  const named = typeof own === 'object' ? undefined : (own ?? (usual || undefined));
  if (flags.baseUrl && named === undefined) {
    throw new AgentError('config', '--base-url needs --model, such as --model compatible/NAME.');
  }
  const name = named ?? defaultModel();
  if (name === undefined) return undefined;
  // An address belongs to its preset: another vendor's key must not be sent there.
  const baseURL = flags.baseUrl ?? (usual && usualUrl && presetOf(usual) === presetOf(name) ? usualUrl : undefined);
  const preset = presets().find((one) => one.name === presetOf(name));
  if (preset && !preset.baseURL && !baseURL) {
    throw new AgentError('config', `${name} needs its server's address, such as --base-url http://localhost:8080/v1.`);
  }
  return resolveModel(name, { baseURL });
}

export function requireModel(model: LlmProvider | undefined): LlmProvider {
  if (model) return model;
  throw new AgentError('config', `There is no model to use. ${HOW_TO_CHOOSE}`);
}
