import type * as Chat from 'openai/resources/chat/completions';
import { type Part, textOf } from '../../model/message.js';
import type { ModelRequest } from '../../model/provider.js';
import { attachmentsOf, dataUrl, readableParts, split } from '../media.js';
import { askForJson, openaiFormat } from '../schema/output-schema.js';
import { toolSchema } from '../schema/tool-schema.js';
import { bearer, forcesCall, type Turn, toolChoiceOf, type Wire } from '../wire.js';
import { chatReader, type ReasoningReplay } from './reply.js';

/** Whose departures from the common format to follow. */
export type Dialect = 'openai' | 'deepseek' | 'mistral' | 'openrouter' | 'local' | 'plain';

type Item = Chat.ChatCompletionMessageParam;

const CACHE_MARKER = { type: 'ephemeral' };

/** OpenAI's Chat Completions, as OpenAI and compatible servers speak it. */
export function chatWire(model: string, dialect: Dialect): Wire {
  // Mistral refuses a user message directly after a tool result.
  const bridge: Item[] = dialect === 'mistral' ? [{ role: 'assistant', content: 'I have the tool results.' }] : [];
  const cacheMarker = (request: ModelRequest): unknown =>
    dialect === 'openrouter' && model.includes('anthropic/')
      ? { cache_control: CACHE_MARKER, ...request.providerOptions }.cache_control
      : undefined;

  return {
    path: '/chat/completions',
    historyField: 'messages',
    callId: dialect === 'mistral' ? /^[a-zA-Z0-9]{9}$/ : /^[!-~]{1,40}$/,
    headers: bearer,
    reader: chatReader,
    fields: (request) => ({
      ...commonFields(model, dialect, request),
      ...reasoningFields(model, dialect, request),
      cache_control: cacheMarker(request),
    }),
    opening(request) {
      const { instructions, output } = request;
      const text = output && dialect === 'deepseek' ? askForJson(instructions, output.schema) : instructions;
      const cache_control = cacheMarker(request);
      if (!text) return undefined;
      return { role: 'system', content: cache_control ? [{ type: 'text', text, cache_control }] : text };
    },
    tools: (tools): Chat.ChatCompletionTool[] =>
      tools.map(({ name, description, parameters }) => ({
        type: 'function',
        function: { name, description, parameters: toolSchema(parameters) },
      })),
    user: (message, previous) => [...(previous === 'tool' ? bridge : []), userItem(readableParts(message.content))],
    turn(turn, previous) {
      const reply = assistantItem(turn, dialect);
      if (!reply) return previous === 'tool' ? bridge : [];
      const items: object[] = [reply];
      const attachments: Part[] = [];
      for (const { callId, name, content } of turn.results) {
        const { text, media } = split(readableParts(content));
        items.push({
          role: 'tool',
          tool_call_id: callId,
          content: text || 'See the attachments below.',
        } satisfies Item);
        if (media.length > 0) attachments.push(attachmentsOf(name, callId), ...media);
      }
      return attachments.length > 0 ? [...items, ...bridge, userItem(attachments)] : items;
    },
  };
}

function commonFields(
  model: string,
  dialect: Dialect,
  request: ModelRequest,
): Omit<Chat.ChatCompletionCreateParamsStreaming, 'messages'> {
  const choice = toolChoiceOf(request);
  return {
    model,
    stream: true,
    stream_options: dialect === 'mistral' ? undefined : { include_usage: true },
    max_completion_tokens: dialect === 'openai' ? request.maxOutputTokens : undefined,
    max_tokens: dialect === 'openai' ? undefined : request.maxOutputTokens,
    temperature: request.temperature,
    tool_choice: typeof choice === 'object' ? { type: 'function', function: { name: choice.name } } : choice,
    response_format: responseFormat(dialect, request),
  };
}

function responseFormat(
  dialect: Dialect,
  { output }: ModelRequest,
): Chat.ChatCompletionCreateParams['response_format'] {
  if (!output) return undefined;
  if (dialect === 'deepseek') return { type: 'json_object' };
  // Local servers compile the schema to a grammar, optional properties and lengths included.
  return { type: 'json_schema', json_schema: dialect === 'local' ? { ...output, strict: true } : openaiFormat(output) };
}

function reasoningFields(model: string, dialect: Dialect, request: ModelRequest): object {
  const { reasoning } = request;
  if (dialect === 'openrouter') return { reasoning: reasoning && { effort: reasoning } };
  // DeepSeek thinks by default, and cannot be made to call a tool while it does.
  if (dialect === 'deepseek' && (reasoning === 'none' || forcesCall(request)))
    return { thinking: { type: 'disabled' } };
  // From GPT-5.6 on, this API takes tools only with reasoning off.
  const toolsNeedNone =
    dialect === 'openai' && request.tools?.length && Number(/^gpt-([\d.]+)/.exec(model)?.[1]) >= 5.6;
  return { reasoning_effort: reasoning ?? (toolsNeedNone ? 'none' : undefined) };
}

function userItem(parts: readonly Part[]): Item {
  const { text, media } = split(parts);
  return { role: 'user', content: media.length > 0 ? parts.map(userPart) : text };
}

function userPart(part: Part): Chat.ChatCompletionContentPart {
  if (part.type === 'text') return { type: 'text', text: part.text };
  if (part.type === 'image') return { type: 'image_url', image_url: { url: dataUrl(part) } };
  return { type: 'file', file: { filename: part.name ?? 'document.pdf', file_data: dataUrl(part) } };
}

function assistantItem({ content }: Turn, dialect: Dialect): object | undefined {
  const text = textOf(content);
  const calls = content
    .filter((part) => part.type === 'tool-call')
    .map(
      ({ id, name, arguments: json, replay }): Chat.ChatCompletionMessageToolCall => ({
        id,
        type: 'function',
        function: { name, arguments: json },
        ...(replay as object | undefined),
      }),
    );
  if (!text && calls.length === 0) return undefined;
  const item: Item = { role: 'assistant', content: text || null, tool_calls: calls.length > 0 ? calls : undefined };

  const reasoning = textOf(content, 'reasoning');
  const replay = content.find((part) => part.type === 'reasoning')?.replay as ReasoningReplay | undefined;
  // DeepSeek wants the field on every message, even one that it did not write.
  if (dialect === 'deepseek') return { ...item, reasoning_content: reasoning };
  if (replay?.details) return { ...item, reasoning_details: replay.details };
  if (!reasoning) return item;
  if (replay?.field !== 'content') return { ...item, [replay?.field ?? 'reasoning_content']: reasoning };
  const thinking = { type: 'thinking', thinking: [{ type: 'text', text: reasoning }] };
  return { ...item, content: text ? [thinking, { type: 'text', text }] : [thinking] };
}
