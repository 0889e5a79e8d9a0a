import type { Attributes, Histogram, Meter } from '@opentelemetry/api';
import {
  type Finish,
  type Json,
  type Message,
  type ModelRequest,
  type Part,
  type Reply,
  type ReplyPart,
  textOf,
  type Usage,
} from '@x/agent-base';
import type { Redactor } from '../redact.js';

/** Presets that the conventions know by another name. */
const PROVIDERS = new Map([
  ['openai-chat', 'openai'],
  ['gemini', 'gcp.gemini'],
  ['mistral', 'mistral_ai'],
  ['xai', 'x_ai'],
]);
const FINISHES: Partial<Record<Finish, string>> = { tool_calls: 'tool_call', refusal: 'content_filter' };

export type Histograms = Readonly<Record<'tokens' | 'chat' | 'execute_tool' | 'invoke_agent', Histogram>>;

export function histograms(meter: Meter): Histograms {
  const make = (name: string, unit: string, first: number, factor: number): Histogram => {
    const explicitBucketBoundaries = Array.from({ length: 14 }, (_, n) => first * factor ** n);
    return meter.createHistogram(name, { unit, advice: { explicitBucketBoundaries } });
  };
  return {
    tokens: make('gen_ai.client.token.usage', '{token}', 1, 4),
    chat: make('gen_ai.client.operation.duration', 's', 0.01, 2),
    execute_tool: make('gen_ai.execute_tool.duration', 's', 0.01, 2),
    invoke_agent: make('gen_ai.invoke_agent.duration', 's', 0.1, 2),
  };
}

export function modelAttributes(id: string): Attributes {
  const slash = id.indexOf('/');
  const preset = slash < 0 ? id : id.slice(0, slash);
  return { 'gen_ai.provider.name': PROVIDERS.get(preset) ?? preset, 'gen_ai.request.model': id.slice(slash + 1) };
}

export function requestAttributes({ maxOutputTokens, temperature, output }: ModelRequest): Attributes {
  return {
    'gen_ai.request.max_tokens': maxOutputTokens,
    'gen_ai.request.temperature': temperature,
    'gen_ai.output.type': output && 'json',
  };
}

export function usageAttributes({ input, output, cachedInput, cacheWrite, reasoning }: Usage): Attributes {
  return {
    'gen_ai.usage.input_tokens': input,
    'gen_ai.usage.output_tokens': output,
    'gen_ai.usage.cache_read.input_tokens': cachedInput,
    // The conventions have renamed this count, and back ends know one name or the other.
    'gen_ai.usage.cache_creation.input_tokens': cacheWrite,
    'gen_ai.usage.cache_write.input_tokens': cacheWrite,
    'gen_ai.usage.reasoning.output_tokens': reasoning,
  };
}

export function responseAttributes({ meta = {} }: Reply): Attributes {
  const [, address, port] = /^\[?(.+?)\]?(?::(\d+))?$/.exec(meta.host ?? '') ?? [];
  return {
    'gen_ai.response.model': meta.model,
    'gen_ai.response.id': meta.responseId,
    'agent_works.request_id': meta.requestId,
    'server.address': address,
    'server.port': port === undefined ? undefined : Number(port),
  };
}

export function finishReason({ finish }: Reply): string {
  return FINISHES[finish] ?? finish;
}

/** `found` gathers the secrets in calls' arguments, which later messages may repeat. */
export function inputContent(
  { instructions, messages }: ModelRequest,
  redact: Redactor,
  found: Set<string>,
): Attributes {
  return {
    'gen_ai.system_instructions':
      instructions && JSON.stringify([{ type: 'text', content: redact.text(instructions) }]),
    'gen_ai.input.messages': JSON.stringify(messages.map((message) => messageOf(message, redact, found))),
  };
}

export function outputContent(reply: Reply, redact: Redactor, found: Set<string>): Attributes {
  const message = messageOf({ role: 'assistant', content: reply.content }, redact, found);
  return { 'gen_ai.output.messages': JSON.stringify([{ ...message, finish_reason: finishReason(reply) }]) };
}

function messageOf(message: Message, redact: Redactor, found: Set<string>): { role: string; parts: Json[] } {
  if (message.role !== 'tool')
    return { role: message.role, parts: message.content.map((part) => partOf(part, redact, found)) };
  const response = redact.text(textOf(message.content), found);
  return { role: 'tool', parts: [{ type: 'tool_call_response', id: message.callId, response }] };
}

function partOf(part: Part | ReplyPart, redact: Redactor, found: Set<string>): Json {
  if (part.type === 'text' || part.type === 'reasoning')
    return { type: part.type, content: redact.text(part.text, found) };
  // The bytes of an attachment would swamp a trace.
  if (part.type !== 'tool-call') return { type: 'attachment', mime_type: part.mediaType };
  return { type: 'tool_call', id: part.id, name: part.name, arguments: redact.json(JSON.parse(part.arguments), found) };
}
