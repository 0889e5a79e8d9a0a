import { AgentError } from '../error.js';
import type { LlmProvider } from '../model/provider.js';
import { anthropicWire } from './anthropic/request.js';
import { chatWire } from './chat/request.js';
import { type Api, createProvider } from './create-provider.js';
import { geminiWire } from './gemini/request.js';
import { keyIn } from './http/endpoint.js';
import type { ProviderOptions } from './options.js';
import { responsesWire } from './responses/request.js';

interface Preset extends Api {
  /** What `defaultModel` picks when it finds this preset's key. */
  readonly model?: string;
}

const OPENAI = {
  baseURL: 'https://api.openai.com/v1',
  baseURLVariable: { name: 'OPENAI_BASE_URL' },
  keyVariables: ['OPENAI_API_KEY'],
} as const;

const PRESETS: Readonly<Record<string, Preset>> = {
  anthropic: {
    wire: anthropicWire,
    baseURL: 'https://api.anthropic.com/v1',
    baseURLVariable: { name: 'ANTHROPIC_BASE_URL', path: '/v1' },
    keyVariables: ['ANTHROPIC_API_KEY'],
    model: 'claude-sonnet-5-5',
  },
  openai: { ...OPENAI, wire: responsesWire, model: 'gpt-6.2-sol' },
  'openai-chat': { ...OPENAI, wire: chatWire },
  gemini: {
    wire: geminiWire,
    baseURL: 'https://generativelanguage.googleapis.com/v1beta',
    baseURLVariable: { name: 'GOOGLE_GEMINI_BASE_URL', path: '/v1beta' },
    keyVariables: ['GEMINI_API_KEY', 'GOOGLE_API_KEY'],
    model: 'gemini-flash-latest',
  },
  xai: { wire: chatWire, baseURL: 'https://api.x.ai/v1', keyVariables: ['XAI_API_KEY'], model: 'grok-4.7' },
  groq: {
    wire: chatWire,
    baseURL: 'https://api.groq.com/openai/v1',
    baseURLVariable: { name: 'GROQ_BASE_URL', path: '/openai/v1' },
    keyVariables: ['GROQ_API_KEY'],
    model: 'openai/gpt-oss-120b',
  },
  deepseek: {
    wire: chatWire,
    baseURL: 'https://api.deepseek.com',
    keyVariables: ['DEEPSEEK_API_KEY'],
    model: 'deepseek-flash',
  },
  mistral: {
    wire: chatWire,
    baseURL: 'https://api.mistral.ai/v1',
    keyVariables: ['MISTRAL_API_KEY'],
    model: 'mistral-large-latest',
  },
  openrouter: {
    wire: chatWire,
    baseURL: 'https://openrouter.ai/api/v1',
    keyVariables: ['OPENROUTER_API_KEY'],
    model: 'openrouter/auto',
  },
  ollama: local(11434, 'OLLAMA_API_KEY'),
  vllm: local(8000, 'VLLM_API_KEY'),
  llamacpp: local(8080, 'LLAMA_API_KEY'),
  // Anyone may run such a server, so it has a variable of its own and is never sent a vendor's key.
  compatible: { wire: chatWire, keyVariables: ['COMPATIBLE_API_KEY'], keyOptional: true },
};

function local(port: number, keyVariable: string): Preset {
  return {
    wire: chatWire,
    baseURL: `http://localhost:${port}/v1`,
    keyVariables: [keyVariable],
    keyOptional: true,
  };
}

/** The model named `preset/model`, such as `groq/openai/gpt-oss-120b`. The preset `compatible` needs a `baseURL`. */
export function resolveModel(name: string, options: ProviderOptions = {}): LlmProvider {
  const [, given = '', model = ''] = /^([^/]*)\/(.+)$/.exec(name.trim()) ?? [];
  const key = given.toLowerCase();
  const preset = Object.hasOwn(PRESETS, key) ? PRESETS[key] : undefined;
  if (!preset) {
    const known = Object.keys(PRESETS).join(', ');
    throw new AgentError('config', `Name the model ${JSON.stringify(name)} as preset/model. The presets: ${known}.`);
  }
  return createProvider(`${key}/${model}`, model, preset, options);
}

/** A model on OpenAI's Responses API. */
export function openai(model: string, options?: ProviderOptions): LlmProvider {
  return resolveModel(`openai/${model}`, options);
}

/** A model on OpenAI's Chat Completions API. For other vendors' servers, use `resolveModel`. */
export function openaiChat(model: string, options?: ProviderOptions): LlmProvider {
  return resolveModel(`openai-chat/${model}`, options);
}

/** A model on Anthropic's Messages API. */
export function anthropic(model: string, options?: ProviderOptions): LlmProvider {
  return resolveModel(`anthropic/${model}`, options);
}

/** A model on Google's Gemini API. */
export function gemini(model: string, options?: ProviderOptions): LlmProvider {
  return resolveModel(`gemini/${model}`, options);
}

/** A name for `resolveModel`, from the first vendor whose API key is in the environment. It contacts no server. */
export function defaultModel(env?: Readonly<Record<string, string | undefined>>): string | undefined {
  const found = Object.entries(PRESETS).find(([, preset]) => preset.model && keyIn(preset, env));
  return found && `${found[0]}/${found[1].model}`;
}

/** A preset, as a help text would show it. */
export interface PresetInfo {
  readonly name: string;
  readonly baseURL?: string;
  /** The environment variable that replaces `baseURL`. */
  readonly baseURLVariable?: string;
  readonly keyVariables: readonly string[];
  /** What `defaultModel` picks for this preset, if it ever picks it. */
  readonly model?: string;
}

/** Every preset that `resolveModel` knows. */
export function presets(): PresetInfo[] {
  return Object.entries(PRESETS).map(([name, { baseURL, baseURLVariable, keyVariables, model }]) => ({
    name,
    baseURL,
    baseURLVariable: baseURLVariable?.name,
    keyVariables: [...keyVariables],
    model,
  }));
}
