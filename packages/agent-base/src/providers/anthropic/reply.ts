import type * as Messages from '@anthropic-ai/sdk/resources/messages';
import type { Json } from '../../json.js';
import type { ReplyPart } from '../../model/message.js';
import type { Finish } from '../../model/provider.js';
import { Fault, faultOf } from '../fault.js';
import { metaOf, type RawCitation } from '../meta.js';
import { usageOf } from '../usage.js';
import type { Emit, ReplyReader } from '../wire.js';

type Failure = { type: 'error' };

/** A content block, and what its deltas have added. */
interface Block {
  readonly start: Messages.ContentBlock;
  added: string;
  signature: string;
  readonly citations: Messages.TextCitation[];
}

const FINISHES: Partial<Record<Messages.StopReason, Finish>> = {
  end_turn: 'stop',
  stop_sequence: 'stop',
  tool_use: 'tool_calls',
  max_tokens: 'length',
  model_context_window_exceeded: 'length',
  refusal: 'refusal',
  pause_turn: 'pause',
};

/** Reads a Messages reply. */
export function anthropicReader(
  emit: Emit,
): ReplyReader<Messages.RawMessageStreamEvent | Failure, Messages.Message | Failure> {
  const blocks: Block[] = [];
  // Gateways reuse an index, so this holds the newest block at each.
  const byIndex = new Map<number, Block>();
  let reason: Messages.StopReason | null | undefined;
  let fresh = 0;
  let read = 0;
  let written = 0;
  let writtenForHour = 0;
  let output = 0;
  let reasoning = 0;
  let opened: Messages.Message | undefined;

  function count(
    usage: Partial<Messages.MessageDeltaUsage & Pick<Messages.Usage, 'cache_creation'>> | undefined,
  ): void {
    fresh = usage?.input_tokens ?? fresh;
    read = usage?.cache_read_input_tokens ?? read;
    written = usage?.cache_creation_input_tokens ?? written;
    writtenForHour = usage?.cache_creation?.ephemeral_1h_input_tokens ?? writtenForHour;
    output = usage?.output_tokens ?? output;
    reasoning = usage?.output_tokens_details?.thinking_tokens ?? reasoning;
  }

  function open(start: Messages.ContentBlock, index: number): void {
    const block = {
      start,
      added: '',
      signature: '',
      citations: [...((start.type === 'text' && start.citations) || [])],
    };
    blocks.push(block);
    byIndex.set(index, block);
    if (start.type === 'text') emit('text-delta', start.text);
    else if (start.type === 'thinking') emit('reasoning-delta', start.thinking);
  }

  function extend({ index, delta }: Messages.RawContentBlockDeltaEvent): void {
    const block = byIndex.get(index);
    if (!block) throw new Fault('stream', `a delta for block ${index}, which never started`);
    if (delta.type === 'text_delta') {
      block.added += delta.text;
      emit('text-delta', delta.text);
    } else if (delta.type === 'thinking_delta') {
      block.added += delta.thinking;
      emit('reasoning-delta', delta.thinking);
    } else if (delta.type === 'input_json_delta') block.added += delta.partial_json;
    else if (delta.type === 'signature_delta') block.signature += delta.signature;
    else if (delta.type === 'citations_delta') block.citations.push(delta.citation);
  }

  function whole(message: Messages.Message | Failure): void {
    if (message.type === 'error' || 'error' in message) throw faultOf(message);
    message.content?.forEach(open);
    opened = message;
    reason = message.stop_reason;
    count(message.usage);
  }

  return {
    whole,
    event(event) {
      if (event.type === 'content_block_delta') extend(event);
      else if (event.type === 'content_block_start') open(event.content_block, event.index);
      else if (event.type === 'message_start') {
        // A gateway that retries upstream starts over in the same stream.
        if (blocks.length > 0) throw new Fault('stream', 'a second message began inside the first');
        whole(event.message);
      } else if (event.type === 'message_delta') {
        reason = event.delta.stop_reason ?? reason;
        count(event.usage);
      } else if (event.type === 'error' || 'error' in event) throw faultOf(event);
      return event.type === 'message_stop';
    },
    end() {
      if (!reason) return undefined;
      const finish = FINISHES[reason];
      if (!finish) throw new Fault('server', `the reply ended with "${reason}"`);
      const content = blocks.flatMap(partsOf);
      return {
        content,
        finish,
        usage: usageOf({
          input: fresh + read + written,
          output,
          cachedInput: read,
          cacheWrite: written,
          cacheWrite1h: writtenForHour,
          reasoning,
        }),
        meta: metaOf(opened?.model, opened?.id, citationsOf(blocks)),
      };
    },
  };
}

/** A block's citations support all of its text. */
function citationsOf(blocks: readonly Block[]): RawCitation[] {
  const cited: RawCitation[] = [];
  let end = 0;
  for (const { start: block, added, citations } of blocks) {
    if (block.type !== 'text') continue;
    const start = end;
    end += (block.text ?? '').length + added.length;
    for (const one of citations) {
      const url = 'url' in one ? one.url : 'source' in one && one.source;
      cited.push({ url, title: 'title' in one ? one.title : one.document_title, quote: one.cited_text, start, end });
    }
  }
  return cited;
}

function partsOf({ start, added, signature: late }: Block): ReplyPart[] {
  switch (start.type) {
    case 'text':
      return [{ type: 'text', text: (start.text ?? '') + added }];
    case 'tool_use': {
      // A streamed call opens with `{}`, which must not pass for the arguments of one that was cut.
      const given = Object.keys(start.input ?? {}).length > 0 ? JSON.stringify(start.input) : '';
      return [{ type: 'tool-call', id: start.id ?? '', name: start.name, arguments: added || given }];
    }
    case 'thinking': {
      const part = { type: 'reasoning', text: (start.thinking ?? '') + added } as const;
      const signature = late || start.signature;
      return [signature ? { ...part, replay: { type: 'thinking', signature } } : part];
    }
    default:
      try {
        const block = added ? { ...start, input: JSON.parse(added) } : start;
        return [{ type: 'reasoning', text: '', replay: block as unknown as Json }];
      } catch {
        // A hosted call that the token limit cut never ran, so there is nothing to send back.
        return [];
      }
  }
}
