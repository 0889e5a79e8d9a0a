import type * as Responses from 'openai/resources/responses/responses';
import type { Json } from '../../json.js';
import type { ReplyPart } from '../../model/message.js';
import type { Finish } from '../../model/provider.js';
import { Fault, faultOf } from '../fault.js';
import { metaOf, type RawCitation } from '../meta.js';
import { usageOf } from '../usage.js';
import type { Emit, ReplyReader } from '../wire.js';

/** What a message or call keeps of its output item. */
export type ItemReplay = { readonly id?: string; readonly phase?: 'commentary' | 'final_answer' };

type Item = Responses.ResponseOutputItem;

/** Reads a Responses reply. Deltas are only shown; the reply is built from the finished items. */
export function responsesReader(
  emit: Emit,
  limit: number | undefined,
): ReplyReader<Responses.ResponseStreamEvent, Responses.Response> {
  const finished: { index: number; item: Item }[] = [];
  let started = 0;
  let response: Responses.Response | undefined;

  function whole(body: Responses.Response): void {
    if (body.error) throw faultOf(body);
    if (body.status === 'failed' || body.status === 'cancelled') throw new Fault('server', `the reply ${body.status}`);
    if (body.status === 'completed' || body.status === 'incomplete') response = body;
  }

  return {
    whole,
    hasFile: () => response?.output?.some(({ type }) => type === 'image_generation_call') ?? false,
    event(event) {
      switch (event.type) {
        case 'response.output_text.delta':
        case 'response.refusal.delta':
          emit('text-delta', event.delta);
          return false;
        case 'response.reasoning_summary_text.delta':
        case 'response.reasoning_text.delta':
          emit('reasoning-delta', event.delta);
          return false;
        case 'response.output_item.added':
          started++;
          return false;
        case 'response.output_item.done':
          finished.push({ index: event.output_index ?? finished.length, item: event.item });
          return false;
        case 'response.completed':
        case 'response.incomplete':
        case 'response.failed':
          whole({ status: event.type.slice('response.'.length) as Responses.ResponseStatus, ...event.response });
          return true;
        default:
          if (event.type === 'error' || ('error' in event && event.error)) throw faultOf(event);
          return false;
      }
    },
    end() {
      if (!response) return undefined;
      const { output, usage } = response;
      const items =
        output?.length > finished.length ? output : finished.sort((a, b) => a.index - b.index).map(({ item }) => item);
      const finish = finishOf(response, items, limit);
      if (items.length < started && response.status === 'completed') throw new Fault('stream', 'an item never ended');
      const cache = usage?.input_tokens_details;
      return {
        content: items.map(partOf),
        finish,
        usage: usageOf({
          input: usage?.input_tokens,
          output: usage?.output_tokens,
          cachedInput: cache?.cached_tokens,
          cacheWrite: cache?.cache_write_tokens,
          reasoning: usage?.output_tokens_details?.reasoning_tokens,
        }),
        meta: metaOf(response.model, response.id, citationsOf(items)),
      };
    },
  };
}

function citationsOf(items: readonly Item[]): RawCitation[] {
  const cited: RawCitation[] = [];
  let offset = 0;
  for (const item of items) {
    if (item.type !== 'message') continue;
    for (const part of item.content) {
      for (const note of (part.type === 'output_text' && part.annotations) || []) {
        const source =
          note.type === 'url_citation' ? note : { url: undefined, title: 'filename' in note && note.filename };
        const range = 'start_index' in note && { start: offset + note.start_index, end: offset + note.end_index };
        cited.push({ url: source.url, title: source.title, ...range });
      }
      offset += (part.type === 'refusal' ? part.refusal : part.text)?.length ?? 0;
    }
  }
  return cited;
}

function isCut(item: Item): boolean {
  return item.type === 'function_call' && (item.status === 'incomplete' || item.status === 'in_progress');
}

function finishOf(response: Responses.Response, items: readonly Item[], limit: number | undefined): Finish {
  const refused = items.some((item) => item.type === 'message' && item.content.some(({ type }) => type === 'refusal'));
  if (refused || response.incomplete_details?.reason === 'content_filter') return 'refusal';
  // llama.cpp calls a reply completed even when it ran into the limit.
  const spent = limit !== undefined && response.usage?.output_tokens === limit;
  if (spent || response.status === 'incomplete' || items.some(isCut)) return 'length';
  return items.some((item) => item.type === 'function_call') ? 'tool_calls' : 'stop';
}

function partOf(item: Item): ReplyPart {
  switch (item.type) {
    case 'message': {
      const text = item.content.map((part) => (part.type === 'refusal' ? part.refusal : part.text)).join('');
      return { type: 'text', text, replay: item.phase ? { id: item.id, phase: item.phase } : { id: item.id } };
    }
    case 'function_call': {
      const json = isCut(item) ? '' : item.arguments || (item.status === 'completed' ? '{}' : '');
      return { type: 'tool-call', id: item.call_id ?? '', name: item.name, arguments: json, replay: { id: item.id } };
    }
    case 'reasoning': {
      const text = [...(item.summary ?? []), ...(item.content ?? [])].map((part) => part.text).join('');
      // With nothing stored, the server cannot look up an item that is only an id and a summary.
      if (!item.encrypted_content && !item.content?.length) return { type: 'reasoning', text };
      return { type: 'reasoning', text, replay: item as unknown as Json };
    }
    default:
      return { type: 'reasoning', text: '', replay: item as unknown as Json };
  }
}
