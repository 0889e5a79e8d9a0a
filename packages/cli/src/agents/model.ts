import { AgentError, type LlmProvider } from '@x/agent-base';
import { defaultModel, presets, resolveModel } from '@x/agent-base/providers';
import type { AgentDefinition } from '../define-agent.js';

/** A model as the user names it. */
export interface ModelChoice {
  readonly model?: string;
  readonly baseUrl?: string;
  /** Each as `Name: value`. */
  readonly header?: readonly string[];
  /** Set for another server than the one that the command began with. It is sent none of the user's headers. */
  readonly isElsewhere?: boolean;
}

export const HOW_TO_CHOOSE =
  'Set an API key such as ANTHROPIC_API_KEY or OPENAI_API_KEY, or name a model: --model ollama/NAME, or --model compatible/NAME --base-url URL.';

export const presetOf = (model: string): string => model.trim().toLowerCase().split('/')[0] ?? '';

/** The flags come first, then the agent's own model, then the environment. No file of the project has a say. */
export function chooseModel(flags: ModelChoice, definition: AgentDefinition = {}): LlmProvider | undefined {
  const { AGENT_WORKS_MODEL: usual, AGENT_WORKS_BASE_URL: usualUrl } = process.env;
  const own = flags.model ?? definition.model;
  if (typeof own === 'object' && flags.header?.length) {
    throw new AgentError('config', '--header needs --model, because this agent brings a provider of its own.');
  }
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
  return resolveModel(name, { baseURL, headers: headersFor(name, flags) });
}

/** Headers may hold credentials, so a later model gets them only if it has the first one's preset and address. */
export function inheritHeaders(
  first: ModelChoice,
  definition: AgentDefinition,
  { model, baseUrl }: { readonly model?: AgentDefinition['model']; readonly baseUrl?: string },
): ModelChoice {
  const began = first.model ?? definition.model ?? (process.env.AGENT_WORKS_MODEL || defaultModel());
  const isSame = typeof began === 'string' && typeof model === 'string' && presetOf(began) === presetOf(model);
  return isSame && baseUrl === first.baseUrl
    ? { header: first.header, isElsewhere: first.isElsewhere }
    : { isElsewhere: true };
}

/** Another model than `--model` gets the address and headers only if it has the same preset. */
export function choiceOf(model: string | undefined, flags: ModelChoice, definition: AgentDefinition = {}): ModelChoice {
  if (model === undefined) return flags;
  const baseUrl = flags.model && presetOf(flags.model) === presetOf(model) ? flags.baseUrl : undefined;
  return { ...inheritHeaders(flags, definition, { model, baseUrl }), model, baseUrl };
}

function headersFor(name: string, { header = [], isElsewhere }: ModelChoice): Record<string, string> | undefined {
  if (isElsewhere) return undefined;
  const { AGENT_WORKS_MODEL: usual, AGENT_WORKS_HEADERS: usualHeaders = '' } = process.env;
  const lines = !usual || presetOf(usual) === presetOf(name) ? usualHeaders.split('\n') : [];
  const entries = [...lines.filter((line) => line.trim()), ...header].map((line) => {
    const [, key, value] = /^\s*([^\s:]+)\s*:(.*)$/s.exec(line) ?? [];
    // The line is not quoted, since it may be a bare key.
    if (!key) throw new AgentError('config', 'Write each of --header and AGENT_WORKS_HEADERS as "Name: value".');
    return [key.toLowerCase(), value];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function requireModel(model: LlmProvider | undefined): LlmProvider {
  if (model) return model;
  throw new AgentError('config', `There is no model to use. ${HOW_TO_CHOOSE}`);
}
