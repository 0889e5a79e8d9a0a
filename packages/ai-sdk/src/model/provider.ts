import type {
  JSONSchema7,
  LanguageModelV2,
  LanguageModelV3,
  LanguageModelV4,
  LanguageModelV4CallOptions,
  LanguageModelV4ProviderTool,
  SharedV4ProviderOptions,
  SharedV4Warning,
} from '@ai-sdk/provider';
import {
  AgentError,
  abortable,
  abortError,
  checkRange,
  type GenerateOptions,
  type LlmProvider,
  MAX_TIMER_MS,
  type ModelReply,
  type ModelRequest,
  onAbort,
} from '@x/agent-base';
import { adaptive, type Capabilities, contextWindowOf, modelInfo } from '@x/agent-base/providers';
import type { ToolSet } from 'ai';
import { brokenReply, failureOf } from './failure.js';
import { toPrompt } from './prompt.js';
import { replyReader } from './reply.js';

type CallSettings = Omit<
  LanguageModelV4CallOptions,
  'prompt' | 'tools' | 'toolChoice' | 'responseFormat' | 'abortSignal' | 'includeRawChunks'
>;

/** The AI SDK's call settings, such as `providerOptions` and `topP`, as defaults for each request, and these. */
export interface AiSdkModelOptions extends CallSettings {
  /** In tokens. Default: known for common vendor models. */
  readonly contextWindow?: number;
  /** Overrides what the table of models says that this one accepts. */
  readonly capabilities?: Partial<Capabilities>;
  /** Tools that the vendor runs, such as `openai.tools.webSearch()`. */
  readonly hostedTools?: ToolSet;
  /** The attachments that the model reads. Default: PNG, JPEG, GIF, WebP and PDF. Text files are sent as text. */
  readonly mediaTypes?: RegExp;
  /** How long the model may be silent. Default 300,000. */
  readonly stallMs?: number;
  /** Called once with each of the provider's warnings, such as a setting that it ignores. Default: `console.warn`. */
  readonly onWarning?: (warning: SharedV4Warning) => void;
}

/** How long to wait, after the finish reason, for the end that lets the connection be used again. */
const LINGER_MS = 1000;

/** An AI SDK language model as a provider. It makes one attempt, and leaves retries to the agent. */
export function fromAiSdkModel(
  model: LanguageModelV2 | LanguageModelV3 | LanguageModelV4,
  options: AiSdkModelOptions = {},
): LlmProvider {
  if (typeof model?.doStream !== 'function') {
    const examples = "openai('gpt-6-luna') or gateway('openai/gpt-6-luna')";
    throw new AgentError('config', `fromAiSdkModel needs a language model object, such as ${examples}.`);
  }
  // The prefix keeps this bridge's `replay` data from a built-in provider of the same name.
  const id = `ai-sdk.${model.provider}/${model.modelId}`;
  const {
    contextWindow,
    capabilities,
    hostedTools = {},
    mediaTypes,
    stallMs = 300_000,
    onWarning,
    ...defaults
  } = options;
  checkRange({ stallMs, contextWindow }, 1);
  const hosted = Object.entries(hostedTools).map(hostedTool);
  const info = modelInfo(id, { ...capabilities, mediaTypes: mediaTypes ?? capabilities?.mediaTypes });
  const warned = new Set<string>();

  function warn(warning: SharedV4Warning): void {
    const text = JSON.stringify(warning);
    if (warned.has(text)) return;
    warned.add(text);
    if (onWarning) onWarning(warning);
    else console.warn(`${id} warns: ${text}`);
  }

  async function send(request: ModelRequest, generateOptions: GenerateOptions): Promise<ModelReply> {
    const { signal } = generateOptions;
    const current = await upgraded(model);
    const prompt = toPrompt(request.messages, id, info.mediaTypes);
    if (request.instructions) prompt.unshift({ role: 'system', content: request.instructions });

    const controller = new AbortController();
    const abortSignal = controller.signal;
    const unsubscribe = onAbort(signal, () => controller.abort(signal && abortError(signal)));
    const stall = (): void => controller.abort(brokenReply(id, `nothing was received for ${stallMs} ms`));
    const patienceMs = Math.min(stallMs, MAX_TIMER_MS);
    let timer = setTimeout(stall, patienceMs);
    let reply: ModelReply | undefined;
    let isStreaming = false;

    async function read(): Promise<ModelReply> {
      abortSignal.throwIfAborted();
      const { stream, response } = await current.doStream({
        ...callOptions(request, defaults, hosted),
        prompt,
        abortSignal,
      });
      isStreaming = true;
      const add = replyReader(id, generateOptions, response?.headers);
      for await (const part of stream) {
        abortSignal.throwIfAborted();
        if (reply) continue;
        if (part.type === 'stream-start') part.warnings.forEach(warn);
        reply = add(part);
        clearTimeout(timer);
        timer = setTimeout(stall, reply ? LINGER_MS : patienceMs);
      }
      if (!reply) throw brokenReply(id);
      return reply;
    }

    try {
      return await abortable(read(), abortSignal);
    } catch (thrown) {
      const failure = failureOf(id, abortSignal.aborted ? abortSignal.reason : thrown, isStreaming);
      controller.abort(failure);
      if (reply && !signal?.aborted) return reply;
      throw failure;
    } finally {
      clearTimeout(timer);
      unsubscribe();
    }
  }

  const generate = adaptive(id, info, { send });
  const { maxOutputTokens, temperature } = defaults;
  return {
    id,
    contextWindow: contextWindow ?? info.contextWindow ?? contextWindowOf(model.modelId),
    maxOutputTokens,
    generate: (request, generateOptions) =>
      generate(
        {
          ...request,
          maxOutputTokens: request.maxOutputTokens ?? maxOutputTokens,
          temperature: request.temperature ?? temperature,
        },
        generateOptions,
      ),
  };
}

async function upgraded(model: LanguageModelV2 | LanguageModelV3 | LanguageModelV4): Promise<LanguageModelV4> {
  if (model.specificationVersion === 'v4') return model;
  const { wrapLanguageModel } = await import('ai');
  return wrapLanguageModel({ model, middleware: [] });
}

function hostedTool([name, tool]: [string, ToolSet[string]]): LanguageModelV4ProviderTool {
  if (tool.type === 'provider' && tool.isProviderExecuted)
    return { type: 'provider', name, id: tool.id, args: tool.args };
  throw new AgentError('config', `The vendor does not run the tool "${name}", so it cannot be among \`hostedTools\`.`);
}

function callOptions(
  request: ModelRequest,
  defaults: CallSettings,
  hosted: LanguageModelV4ProviderTool[],
): Omit<LanguageModelV4CallOptions, 'prompt'> {
  const { toolChoice = 'auto', output } = request;
  const own = (request.tools ?? []).map(
    ({ name, description, parameters }) =>
      ({ type: 'function', name, description, inputSchema: parameters as JSONSchema7 }) as const,
  );
  const tools = [...own, ...hosted];
  const providerOptions = { ...defaults.providerOptions };
  for (const [vendor, fields] of Object.entries((request.providerOptions ?? {}) as SharedV4ProviderOptions))
    providerOptions[vendor] = { ...providerOptions[vendor], ...fields };
  return {
    ...defaults,
    maxOutputTokens: request.maxOutputTokens,
    temperature: request.temperature,
    reasoning: request.reasoning ?? defaults.reasoning,
    responseFormat: output && { type: 'json', name: output.name, schema: output.schema as JSONSchema7 },
    providerOptions,
    ...(tools.length > 0 && {
      tools,
      toolChoice: typeof toolChoice === 'string' ? { type: toolChoice } : { type: 'tool', toolName: toolChoice.name },
    }),
  };
}
