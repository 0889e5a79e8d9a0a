import type {
  LanguageModelV4FinishReason,
  LanguageModelV4StreamPart,
  LanguageModelV4Usage,
  SharedV4ProviderMetadata,
} from '@ai-sdk/provider';
import type { Finish, GenerateOptions, ModelReply, ReplyPart, Usage } from '@x/agent-base';
import { brokenReply } from './failure.js';
import { type AssistantPart, toReplay } from './replay.js';

/** A part of the reply as it grows. The `text` of a call is its arguments. */
interface Block {
  readonly type: ReplyPart['type'];
  text: string;
  call?: { readonly id: string; readonly name: string; isWhole: boolean };
  options?: SharedV4ProviderMetadata;
  part?: AssistantPart;
}

/** Natural ends that self-hosted servers have their own word for. */
const NATURAL_END = /^(eos|eos_token|end|end_turn|stop_sequence)$/i;

/** Builds a reply from the parts of a model's stream, and gives it with the `finish` part. */
export function replyReader(
  id: string,
  onDelta: GenerateOptions['onDelta'],
): (part: LanguageModelV4StreamPart) => ModelReply | undefined {
  const blocks: Block[] = [];
  const open = new Map<string, Block>();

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
      case 'finish':
        return replyOf(id, blocks, part.finishReason, part.usage);
    }
  };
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

function usageOf({ inputTokens, outputTokens }: LanguageModelV4Usage): Usage {
  const { total: input = 0, cacheRead: cachedInput = 0, cacheWrite } = inputTokens;
  return { input, output: outputTokens.total ?? 0, cachedInput, ...(cacheWrite ? { cacheWrite } : {}) };
}
