import type * as Messages from '@anthropic-ai/sdk/resources/messages';
import type { Part, ReplyPart, ToolMessage } from '../../model/message.js';
import type { ModelRequest } from '../../model/provider.js';
import { attachmentsOf, nonBlank, split } from '../media.js';
import { anthropicSchema, askForJson } from '../schema/output-schema.js';
import { toolSchema } from '../schema/tool-schema.js';
import type { Capabilities } from '../table/model-info.js';
import { cacheMarkerOf, toolChoiceOf, type Wire } from '../wire.js';
import { anthropicReader } from './reply.js';

type Fields = Omit<Messages.MessageCreateParamsStreaming, 'messages'> & { temperature?: number };
type InputBlock = Messages.TextBlockParam | Messages.ImageBlockParam | Messages.DocumentBlockParam;

const BUDGETS = { low: 2048, medium: 8192, high: 16_384 };
const DEFAULT_OUTPUT_TOKENS = 8192;

/** For a server that refuses a history of calls in a request that defines no tool. */
const NO_TOOLS: Pick<Fields, 'tools' | 'tool_choice'> = {
  tools: [{ name: 'unavailable', description: 'No tool can be called now.', input_schema: { type: 'object' } }],
  tool_choice: { type: 'none' },
};

/** Anthropic's Messages API. */
export function anthropicWire(model: string, accepts: Capabilities): Wire {
  const { cacheMarkers, minThinkingBudget: least, defaultOutputTokens = DEFAULT_OUTPUT_TOKENS } = accepts;
  const takesEffort = accepts.thinking !== 'budget';

  function thinkingOf(request: ModelRequest, maxTokens: number): Fields['thinking'] {
    const { reasoning } = request;
    if (!reasoning) return undefined;
    if (reasoning === 'none') return { type: 'disabled' };
    if (takesEffort) return { type: 'adaptive', display: 'summarized' };
    return { type: 'enabled', budget_tokens: Math.max(least, Math.min(BUDGETS[reasoning], maxTokens >> 1)) };
  }

  function choiceOf(request: ModelRequest): Fields['tool_choice'] {
    const choice = toolChoiceOf(request);
    if (typeof choice === 'object') return { type: 'tool', name: choice.name };
    return choice && { type: choice === 'required' ? 'any' : choice };
  }

  return {
    path: '/messages',
    historyField: 'messages',
    callId: accepts.callIds ?? /^[\w-]{1,64}$/,
    optionalFields: ['thinking.display'],
    placedOptions: cacheMarkers === 'none' ? [] : ['cache_control'],
    headers: (apiKey) => ({ 'anthropic-version': '2023-06-01', ...(apiKey && { 'x-api-key': apiKey }) }),
    reader: anthropicReader,
    fields(request): Fields {
      const { instructions, output, reasoning, maxOutputTokens = defaultOutputTokens } = request;
      const schema = output && anthropicSchema(output.schema, accepts.schemaLimits);
      const system = output && !schema ? askForJson(instructions, output.schema) : instructions;
      const effort = takesEffort && reasoning !== 'none' ? reasoning : undefined;
      // One marker ends what conversations share. The top-level one follows the last block, so no message changes.
      const cache_control = cacheMarkers === 'none' ? undefined : cacheMarkerOf(request);
      const lacksTools = accepts.callsNeedTools && !request.tools?.length && !request.providerOptions?.tools;
      return {
        model,
        stream: true,
        max_tokens: maxOutputTokens,
        system: system?.trim() ? [{ type: 'text', text: system, cache_control }] : undefined,
        cache_control: cacheMarkers === 'request' ? cache_control : undefined,
        temperature: request.temperature,
        thinking: thinkingOf(request, maxOutputTokens),
        output_config: schema || effort ? { effort, format: schema && { type: 'json_schema', schema } } : undefined,
        tool_choice: choiceOf(request),
        ...(lacksTools && request.messages.some((message) => message.role === 'tool') && NO_TOOLS),
      };
    },
    lastBlock(request) {
      const cache_control = cacheMarkers === 'block' ? cacheMarkerOf(request) : undefined;
      return cache_control && { cache_control };
    },
    tools: (tools): Messages.Tool[] =>
      tools.map(({ name, description, parameters }) => ({
        name,
        description,
        input_schema: { ...toolSchema(parameters), type: 'object' },
      })),
    // The API joins consecutive messages of one role itself.
    user: (message): Messages.MessageParam[] => [{ role: 'user', content: nonBlank(message.content).map(inputBlock) }],
    exchange({ content, results }): Messages.MessageParam[] {
      const blocks = content.flatMap(replyBlocks);
      // A message may not end in thinking.
      while (blocks.at(-1)?.type.endsWith('thinking')) blocks.pop();
      if (blocks.length === 0) return [];
      const reply: Messages.MessageParam = { role: 'assistant', content: blocks };
      return results.length > 0 ? [reply, { role: 'user', content: resultBlocks(results) }] : [reply];
    },
  };
}

function inputBlock(part: Part): InputBlock {
  if (part.type === 'text') return { type: 'text', text: part.text };
  const { data } = part;
  if (part.type === 'file') {
    return { type: 'document', source: { type: 'base64', media_type: 'application/pdf', data }, title: part.name };
  }
  const media_type = part.mediaType as Messages.Base64ImageSource['media_type'];
  return { type: 'image', source: { type: 'base64', media_type, data } };
}

function replyBlocks(part: ReplyPart): Messages.ContentBlockParam[] {
  if (part.type === 'text') return part.text.trim() ? [{ type: 'text', text: part.text }] : [];
  if (part.type === 'tool-call') {
    return [{ type: 'tool_use', id: part.id, name: part.name, input: JSON.parse(part.arguments) }];
  }
  // Thinking without a signature has no `replay`, and would be refused.
  const block = part.replay as Messages.ContentBlockParam | undefined;
  if (!block) return [];
  return [block.type === 'thinking' ? { ...block, thinking: part.text } : block];
}

function resultBlocks(results: readonly ToolMessage[]): Messages.ContentBlockParam[] {
  const attachments: Part[] = [];
  const blocks = results.map(({ callId, name, content, isError }): Messages.ToolResultBlockParam => {
    const parts = nonBlank(content);
    const { text, media } = split(parts);
    const result = { type: 'tool_result', tool_use_id: callId, is_error: isError || undefined } as const;
    if (media.length === 0) return { ...result, content: text };
    if (!isError) return { ...result, content: parts.map(inputBlock) };
    // An error result may hold only text.
    attachments.push(attachmentsOf(name, callId), ...media);
    return { ...result, content: text || 'See the attachments below.' };
  });
  return [...blocks, ...attachments.map(inputBlock)];
}
