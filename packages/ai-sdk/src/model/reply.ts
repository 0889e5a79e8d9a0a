import type {
  LanguageModelV4Citation,
  LanguageModelV4FinishReason,
  LanguageModelV4Source,
  LanguageModelV4StreamPart,
  LanguageModelV4Usage,
  SharedV4ProviderMetadata,
} from '@ai-sdk/provider';
import {
  type Citation,
  type Finish,
  type GenerateOptions,
  isRecord,
  type ModelReply,
  type ReplyMeta,
  type ReplyPart,
  type Usage,
} from '@x/agent-base';
import { brokenReply } from './failure.js';
import { type AssistantPart, toReplay } from './replay.js';

/** A part of the reply as it grows. The `text` of a call is its arguments. */
interface Block {
  readonly type: ReplyPart['type'];
  text: string;
  call?: { readonly id: string; readonly name: string; isWhole: boolean };
  options?: SharedV4ProviderMetadata;
  part?: AssistantPart;
  citations?: readonly LanguageModelV4Citation[];
}

/** Natural ends that self-hosted servers have their own word for. */
const NATURAL_END = /^(eos|eos_token|end|end_turn|stop_sequence)$/i;

/** Builds a reply from the parts of a model's stream, and gives it with the `finish` part. */
export function replyReader(
  id: string,
  { onDelta, onWarning }: GenerateOptions,
  headers: Readonly<Record<string, string>> = {},
): (part: LanguageModelV4StreamPart) => ModelReply | undefined {
  const blocks: Block[] = [];
  const open = new Map<string, Block>();
  const sources: LanguageModelV4Source[] = [];
  const requestId = headers['x-request-id'] ?? headers['request-id'] ?? headers['x-amzn-requestid'];
  let meta: ReplyMeta = requestId ? { requestId } : {};

  function blockOf(type: Block['type'], key: string, options?: SharedV4ProviderMetadata): Block {
    let block = open.get(type + key);
    if (!block) {
      block = { type, text: '' };
      open.set(type + key, block);
      blocks.push(block);
    }
    block.options = options ?? block.options;
    return block;
  }

  function keep(part: AssistantPart): void {
    blocks.push({ type: 'reasoning', text: '', part });
  }

  return (part) => {
    switch (part.type) {
      case 'text-start':
      case 'text-delta':
      case 'text-end':
      case 'reasoning-start':
      case 'reasoning-delta':
      case 'reasoning-end': {
        const type = part.type.startsWith('text') ? 'text' : 'reasoning';
        const block = blockOf(type, part.id, part.providerMetadata);
        if (part.type === 'text-end') block.citations = part.citations;
        // Some providers use one id for every block.
        if (part.type.endsWith('end')) open.delete(type + part.id);
        if (!('delta' in part) || !part.delta) return;
        block.text += part.delta;
        onDelta?.({ type: part.type, text: part.delta });
        return;
      }
      case 'tool-input-start':
        if (!part.providerExecuted)
          blockOf('tool-call', part.id).call = { id: part.id, name: part.toolName, isWhole: false };
        return;
      case 'tool-call': {
        const { type, toolCallId, toolName, input, providerExecuted, providerMetadata: providerOptions } = part;
        if (providerExecuted) {
          keep({ type, toolCallId, toolName, input: JSON.parse(input || '{}'), providerExecuted, providerOptions });
          return;
        }
        const block = blockOf(type, toolCallId, providerOptions);
        block.text = input;
        block.call = { id: toolCallId, name: toolName, isWhole: true };
        open.delete(type + toolCallId);
        return;
      }
      case 'tool-result': {
        const { type, toolCallId, toolName, result: value, providerMetadata: providerOptions } = part;
        const output = { type: part.isError ? 'error-json' : 'json', value } as const;
        if (!part.preliminary) keep({ type, toolCallId, toolName, output, providerOptions });
        return;
      }
      case 'custom':
        keep({ type: part.type, kind: part.kind, providerOptions: part.providerMetadata });
        return;
      case 'error':
        throw part.error;
      case 'file':
        onWarning?.('file_left_out', `${id} generated a file (${part.mediaType}), which a reply cannot hold.`);
        return;
      case 'source':
        sources.push(part);
        return;
      case 'response-metadata':
        meta = { ...meta, ...(part.modelId && { model: part.modelId }), ...(part.id && { responseId: part.id }) };
        return;
      case 'finish': {
        const citations = citationsOf(blocks, sources);
        const reply = replyOf(id, blocks, part.finishReason, part.usage);
        return { ...reply, meta: citations.length > 0 ? { ...meta, citations } : meta };
      }
    }
  };
}

/** What the text cites, and then the other sources that the model was given. */
function citationsOf(blocks: readonly Block[], sources: readonly LanguageModelV4Source[]): Citation[] {
  const sourceOf = (source: LanguageModelV4Source): Citation => ({
    ...(source.sourceType === 'url' && { url: source.url }),
    ...(source.title && { title: source.title }),
  });
  const cited: Citation[] = [];
  let offset = 0;
  for (const { type, text, citations = [] } of blocks) {
    if (type !== 'text') continue;
    for (const { source, citedText: quote, startIndex = 0, endIndex = text.length } of citations)
      cited.push({ ...sourceOf(source), ...(quote && { quote }), start: offset + startIndex, end: offset + endIndex });
    offset += text.length;
  }
  const byName = new Map(sources.map(sourceOf).map((source) => [source.url ?? source.title, source]));
  for (const { url, title } of cited) byName.delete(url ?? title);
  return [...cited, ...byName.values()];
}

function replyOf(
  id: string,
  blocks: Block[],
  reason: LanguageModelV4FinishReason,
  usage: LanguageModelV4Usage,
): ModelReply {
  const finish = finishOf(reason);
  if (!finish) throw brokenReply(id, reason.raw ? `it ended for the reason "${reason.raw}"` : undefined);
  // After the token limit, a call with no arguments tells the kernel that it was cut.
  if (finish !== 'length' && finish !== 'refusal' && blocks.some(({ call }) => call?.isWhole === false))
    throw brokenReply(id, 'a tool call was left unfinished');
  const isHostedOnly = blocks.some(({ part }) => part) && !blocks.some(({ call }) => call);
  return {
    content: blocks.filter(({ text, call, options, part }) => text || call || options || part).map(partOf),
    finish: finish === 'tool_calls' && isHostedOnly ? 'stop' : finish,
    usage: usageOf(usage),
  };
}

function finishOf({ unified, raw = '' }: LanguageModelV4FinishReason): Finish | undefined {
  if (raw === 'pause_turn') return 'pause';
  if (unified === 'stop' || unified === 'length') return unified;
  if (unified === 'tool-calls') return 'tool_calls';
  if (unified === 'content-filter') return 'refusal';
  // Providers also report `other` for a stream that simply broke off.
  if (unified === 'other' && NATURAL_END.test(raw)) return 'stop';
}

function partOf({ type, text, call, options, part }: Block): ReplyPart {
  const replay = options || part ? { replay: toReplay({ options, part }) } : {};
  if (call) return { type: 'tool-call', id: call.id, name: call.name, arguments: text, ...replay };
  return { type: type === 'text' ? 'text' : 'reasoning', text, ...replay };
}

function usageOf({ inputTokens, outputTokens, raw }: LanguageModelV4Usage): Usage {
  const { total: input = 0, cacheRead: cachedInput = 0, cacheWrite } = inputTokens;
  const { total: output = 0, reasoning } = outputTokens;
  // The SDK has no count for Claude's one-hour cache, but passes on the vendor's own.
  const cacheWrite1h = isRecord(raw?.cache_creation) && Number(raw.cache_creation.ephemeral_1h_input_tokens);
  const optional = Object.entries({ cacheWrite, cacheWrite1h, reasoning }).filter(([, count]) => count);
  return { input, output, cachedInput, ...Object.fromEntries(optional) };
}
