import type * as Chat from 'openai/resources/chat/completions';
import { type Part, textOf } from '../../model/message.js';
import type { ModelRequest } from '../../model/provider.js';
import { attachmentsOf, dataUrl, nonBlank, split } from '../media.js';
import { openaiFormat } from '../schema/output-schema.js';
import { portableSchema } from '../schema/portable-schema.js';
import { toolSchema } from '../schema/tool-schema.js';
import type { Capabilities } from '../table/model-info.js';
import { AFTER_RESULTS, bearer, cacheMarkerOf, type Exchange, forcesCall, toolChoiceOf, type Wire } from '../wire.js';
import { chatReader, type ReasoningReplay } from './reply.js';

type Item = Chat.ChatCompletionMessageParam;

/** OpenAI's Chat Completions, as OpenAI and compatible servers speak it. */
export function chatWire(model: string, accepts: Capabilities): Wire {
  const { cacheMarkers } = accepts;
  const bridge: Item[] = accepts.roleOrder === 'any' ? [] : [{ role: 'assistant', content: AFTER_RESULTS }];

  function userItem(parts: readonly Part[]): object {
    const { text, media } = split(parts);
    return { role: 'user', content: media.length > 0 ? parts.map((part) => userPart(part, accepts)) : text };
  }

  return {
    path: '/chat/completions',
    historyField: 'messages',
    callId: accepts.callIds ?? /^[!-~]{1,40}$/,
    optionalFields: ['stream_options'],
    placedOptions: cacheMarkers === 'none' ? [] : ['cache_control'],
    headers: bearer,
    reader: chatReader,
    fields: (request) => ({
      ...commonFields(model, accepts, request),
      ...reasoningFields(accepts, request),
      cache_control: cacheMarkers === 'request' ? cacheMarkerOf(request) : undefined,
    }),
    opening(request) {
      const { instructions: text } = request;
      const cache_control = cacheMarkers === 'none' ? undefined : cacheMarkerOf(request);
      if (!text) return undefined;
      return { role: 'system', content: cache_control ? [{ type: 'text', text, cache_control }] : text };
    },
    tools: (tools): Chat.ChatCompletionTool[] =>
      tools.map(({ name, description, parameters }) => ({
        type: 'function',
        function: { name, description, parameters: toolSchema(parameters) },
      })),
    user: (message) => [userItem(nonBlank(message.content))],
    exchange(exchange) {
      const reply = assistantItem(exchange, accepts);
      if (!reply) return [];
      const items: object[] = [reply];
      const attachments: Part[] = [];
      for (const { callId, name, content } of exchange.results) {
        const { text, media } = split(nonBlank(content));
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
  accepts: Capabilities,
  request: ModelRequest,
): Omit<Chat.ChatCompletionCreateParamsStreaming, 'messages'> {
  const choice = toolChoiceOf(request);
  return {
    model,
    stream: true,
    stream_options: { include_usage: true },
    [accepts.outputLimitField]: request.maxOutputTokens,
    temperature: request.temperature,
    tool_choice: typeof choice === 'object' ? { type: 'function', function: { name: choice.name } } : choice,
    response_format: responseFormat(accepts, request),
  };
}

function responseFormat(
  { outputFormat }: Capabilities,
  { output }: ModelRequest,
): Chat.ChatCompletionCreateParams['response_format'] {
  if (!output) return undefined;
  if (outputFormat === 'json') return { type: 'json_object' };
  const json_schema =
    outputFormat === 'schema'
      ? { name: output.name, schema: portableSchema(output.schema), strict: true }
      : openaiFormat(output);
  return { type: 'json_schema', json_schema };
}

function reasoningFields({ thinking }: Capabilities, request: ModelRequest): object {
  const { reasoning } = request;
  if (thinking === 'object') return { reasoning: reasoning && { effort: reasoning } };
  // Such a model thinks by default, and cannot be made to call a tool while it does.
  if (thinking === 'switch' && (reasoning === 'none' || forcesCall(request))) return { thinking: { type: 'disabled' } };
  return { reasoning_effort: reasoning };
}

function userPart(part: Part, { pdfs }: Capabilities): Chat.ChatCompletionContentPart | Record<string, string> {
  if (part.type === 'text') return { type: 'text', text: part.text };
  if (part.type === 'image') return { type: 'image_url', image_url: { url: dataUrl(part) } };
  if (pdfs === 'document_url') return { type: 'document_url', document_url: dataUrl(part) };
  return { type: 'file', file: { filename: part.name ?? 'document.pdf', file_data: dataUrl(part) } };
}

function assistantItem({ content }: Exchange, accepts: Capabilities): object | undefined {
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
  if (accepts.replayReasoning === 'always') return { ...item, reasoning_content: reasoning };
  if (replay?.details) return { ...item, reasoning_details: replay.details };
  if (!reasoning) return item;
  if (replay?.field !== 'content') return { ...item, [replay?.field ?? 'reasoning_content']: reasoning };
  const thinking = { type: 'thinking', thinking: [{ type: 'text', text: reasoning }] };
  return { ...item, content: text ? [thinking, { type: 'text', text }] : [thinking] };
}
