import type { ChatCompletionChunk } from 'openai/resources/chat/completions';
import type { CompletionUsage } from 'openai/resources/completions';
import type { Json } from '../../json.js';
import { tryParseJson } from '../../json.js';
import type { ReplyPart } from '../../model/message.js';
import type { Finish, Usage } from '../../model/provider.js';
import { faultOf } from '../fault.js';
import { metaOf, type RawCitation } from '../meta.js';
import { usageOf } from '../usage.js';
import type { Emit, ReplyReader } from '../wire.js';

/** How to send reasoning back: in the field that it came in, or as OpenRouter's signed details. */
export type ReasoningReplay = {
  readonly field: 'reasoning_content' | 'reasoning' | 'content';
  readonly details?: readonly Detail[];
};

type Detail = { type?: string; index?: number; text?: string; summary?: string; signature?: string };

// OpenAI's shapes, widened by what compatible servers add and leave out.
type CallDelta = Partial<ChatCompletionChunk.Choice.Delta.ToolCall> & { extra_content?: Json };
type MistralPart = { type: string; text?: string; thinking?: { text?: string }[] };
type UrlCitation = { url?: string; title?: string; content?: string; start_index?: number; end_index?: number };
interface ChoiceDelta extends Pick<ChatCompletionChunk.Choice.Delta, 'refusal'> {
  content?: string | MistralPart[] | null;
  tool_calls?: CallDelta[] | null;
  reasoning?: string | null;
  reasoning_content?: string | null;
  reasoning_details?: Detail[] | null;
  images?: unknown[] | null;
  audio?: unknown;
  annotations?: { url_citation?: UrlCitation }[] | null;
}
type ChatUsage = CompletionUsage & { prompt_cache_hit_tokens?: number; cost?: unknown };
interface Chunk {
  id?: string;
  model?: string;
  /** Perplexity's and xAI's list of addresses. */
  citations?: unknown;
  choices?: { index?: number; delta?: ChoiceDelta; message?: ChoiceDelta; finish_reason?: string; error?: unknown }[];
  usage?: ChatUsage | null;
  error?: unknown;
  object?: string;
}

interface Call {
  index: number | undefined;
  id: string;
  name: string;
  arguments: string;
  extra?: Json;
}

const FINISHES = new Map<string, Finish>([
  ['tool_calls', 'tool_calls'],
  ['length', 'length'],
  ['model_length', 'length'],
  ['max_tokens', 'length'],
  ['content_filter', 'refusal'],
]);
// How compatible servers say that a reply is whole. Any other reason may mean that it is not.
const WHOLE = /^(stop|end|eos|complete|finish|function_call|tool_)/;

/** Reads a Chat Completions reply. */
export function chatReader(emit: Emit): ReplyReader<Chunk, Chunk> {
  const calls: Call[] = [];
  const details: Detail[] = [];
  const cited: RawCitation[] = [];
  let urls: unknown;
  let id: string | undefined;
  let model: string | undefined;
  let text = '';
  let reasoning = '';
  let field: ReasoningReplay['field'] = 'reasoning_content';
  let refused = false;
  let hasFile = false;
  let finish: Finish | undefined;
  let usage: ChatUsage | undefined;

  function say(piece: string): void {
    text += piece;
    emit('text-delta', piece);
  }

  function think(piece: string, from: ReasoningReplay['field']): void {
    reasoning += piece;
    field = from;
    emit('reasoning-delta', piece);
  }

  function read(delta: ChoiceDelta): void {
    const { content } = delta;
    if (delta.reasoning_content) think(delta.reasoning_content, 'reasoning_content');
    else if (delta.reasoning) think(delta.reasoning, 'reasoning');
    if (typeof content === 'string') say(content);
    else if (content) {
      for (const part of content) {
        for (const thought of part.thinking ?? []) think(thought.text ?? '', 'content');
        if (part.type === 'text') say(part.text ?? '');
      }
    }
    if (delta.refusal) {
      refused = true;
      say(delta.refusal);
    }
    if (delta.reasoning_details) for (const detail of delta.reasoning_details) addDetail(details, detail);
    if (delta.images?.length || delta.audio) hasFile = true;
    if (delta.annotations) for (const { url_citation } of delta.annotations) cited.push(citationOf(url_citation));
    if (delta.tool_calls) for (const call of delta.tool_calls) addCall(calls, call);
  }

  function event(chunk: Chunk): boolean {
    const choice = chunk.choices?.[0];
    if (chunk.error || chunk.object === 'error') throw faultOf(chunk);
    if (choice?.error) throw faultOf(choice);
    usage = chunk.usage ?? usage;
    id ||= chunk.id;
    model = chunk.model || model;
    urls = chunk.citations ?? urls;
    if (!choice || choice.index) return false;
    const delta = choice.delta ?? choice.message;
    if (delta) read(delta);
    const reason = choice.finish_reason?.toLowerCase();
    if (!reason) return false;
    if (!FINISHES.has(reason) && !WHOLE.test(reason)) throw faultOf(`the reply ended with "${reason}"`);
    // OpenRouter repeats the reason, and a later "stop" must not hide a cut.
    finish = FINISHES.get(reason) ?? finish ?? 'stop';
    return false;
  }

  return {
    event,
    hasFile: () => hasFile,
    whole(body) {
      // Each entry of a whole message is a call of its own, whatever its id.
      body.choices?.[0]?.message?.tool_calls?.forEach((call, index) => {
        call.index = index;
      });
      event(body);
    },
    end() {
      if (!finish) return undefined;
      const content: ReplyPart[] = [];
      const replay: ReasoningReplay = details.length > 0 ? { field, details } : { field };
      if (reasoning || replay.details) content.push({ type: 'reasoning', text: reasoning, replay });
      if (text) content.push({ type: 'text', text });
      for (const { id, name, arguments: json, extra } of calls) {
        const call = { type: 'tool-call', id, name, arguments: json } as const;
        // Gemini's compatible endpoint keeps its signature there.
        content.push(extra ? { ...call, replay: { extra_content: extra } } : call);
      }
      if (Array.isArray(urls)) for (const url of urls) cited.push({ url });
      const meta = metaOf(model, id, cited, usage?.cost);
      return { content, finish: refused ? 'refusal' : finish, usage: chatUsage(usage), meta };
    },
  };
}

function citationOf(given: UrlCitation | undefined): RawCitation {
  const { url, title, content, start_index, end_index } = given ?? {};
  return { url, title, quote: content, start: start_index, end: end_index };
}

function addCall(calls: Call[], delta: CallDelta): void {
  const index = delta.index ?? undefined;
  const id = delta.id ?? '';
  const name = delta.function?.name ?? '';
  const given: unknown = delta.function?.arguments ?? '';
  const json = typeof given === 'string' ? given : JSON.stringify(given);
  const here = (call: Call): boolean => index === undefined || call.index === index;
  let call = (id && calls.findLast((other) => other.id === id && here(other))) || calls.findLast(here);
  if (!call || startsAnother(call, id, name, json)) {
    call = { index, id, name, arguments: '' };
    calls.push(call);
  }
  call.id ||= id;
  call.name ||= name;
  call.arguments += json;
  call.extra ??= delta.extra_content;
}

/** Servers give several calls one index, one id or neither; others repeat the name or invent an id for each piece. */
function startsAnother(call: Call, id: string, name: string, json: string): boolean {
  if (id && call.id && id !== call.id) return name !== '' || json === '';
  if (!name || !call.name) return false;
  if (name !== call.name) return true;
  return json.startsWith('{') && tryParseJson(call.arguments) !== undefined;
}

/** A signature covers a whole block, so the pieces of one are joined. */
function addDetail(details: Detail[], detail: Detail): void {
  const last = details.at(-1);
  const key = detail.type === 'reasoning.text' ? 'text' : detail.type === 'reasoning.summary' ? 'summary' : undefined;
  if (!key || !last || last.type !== detail.type || last.index !== detail.index) details.push(detail);
  else {
    last[key] = (last[key] ?? '') + (detail[key] ?? '');
    if (detail.signature) last.signature = detail.signature;
  }
}

function chatUsage(usage: ChatUsage | undefined): Usage {
  const input = usage?.prompt_tokens ?? 0;
  // xAI counts reasoning only in the total.
  const output = Math.max(usage?.completion_tokens ?? 0, (usage?.total_tokens ?? 0) - input);
  const cache = usage?.prompt_tokens_details;
  return usageOf({
    input,
    output,
    cachedInput: cache?.cached_tokens ?? usage?.prompt_cache_hit_tokens,
    cacheWrite: cache?.cache_write_tokens,
    reasoning: usage?.completion_tokens_details?.reasoning_tokens,
  });
}
