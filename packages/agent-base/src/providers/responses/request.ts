import type * as Responses from 'openai/resources/responses/responses';
import type { Part, ReplyPart } from '../../model/message.js';
import type { ModelRequest } from '../../model/provider.js';
import { dataUrl, nonBlank, split } from '../media.js';
import { openaiFormat } from '../schema/output-schema.js';
import { toolSchema } from '../schema/tool-schema.js';
import type { Capabilities } from '../table/model-info.js';
import { bearer, toolChoiceOf, type Wire } from '../wire.js';
import { type ItemReplay, responsesReader } from './reply.js';

type Item = Responses.ResponseInputItem;

const MIN_OUTPUT_TOKENS = 16;

/** OpenAI's Responses API, with nothing stored on the server. */
export function responsesWire(model: string, accepts: Capabilities): Wire {
  // Other models refuse every field about reasoning.
  const reasons = accepts.efforts.length > 0;
  return {
    path: '/responses',
    historyField: 'input',
    callId: accepts.callIds ?? /^[\w-]{1,64}$/,
    optionalFields: ['reasoning.summary', 'include', 'store'],
    headers: bearer,
    reader: (emit, request) => responsesReader(emit, limitOf(request)),
    fields(request): Responses.ResponseCreateParamsStreaming {
      const { output, reasoning: effort } = request;
      const choice = toolChoiceOf(request);
      return {
        model,
        stream: true,
        store: false,
        instructions: request.instructions || undefined,
        max_output_tokens: limitOf(request),
        temperature: request.temperature,
        reasoning: effort && { effort, summary: effort === 'none' ? undefined : 'auto' },
        include: reasons ? ['reasoning.encrypted_content'] : undefined,
        tool_choice: typeof choice === 'object' ? { type: 'function', name: choice.name } : choice,
        text: output && { format: { type: 'json_schema', ...openaiFormat(output) } },
      };
    },
    // Left out, `strict` becomes true, and the model must then fill in every optional argument.
    tools: (tools): Responses.FunctionTool[] =>
      tools.map(({ name, description, parameters }) => ({
        type: 'function',
        name,
        description,
        parameters: toolSchema(parameters),
        strict: false,
      })),
    user: (message): Item[] => [{ role: 'user', content: inputOf(message.content) }],
    exchange: ({ content, results }): Item[] => [
      ...outputItems(content),
      ...results.map(
        (result): Item => ({ type: 'function_call_output', call_id: result.callId, output: inputOf(result.content) }),
      ),
    ],
  };
}

function limitOf({ maxOutputTokens }: ModelRequest): number | undefined {
  return maxOutputTokens === undefined ? undefined : Math.max(maxOutputTokens, MIN_OUTPUT_TOKENS);
}

function inputOf(content: readonly Part[]): string | Responses.ResponseInputContent[] {
  const parts = nonBlank(content);
  const { text, media } = split(parts);
  if (media.length === 0) return text;
  return parts.map((part) => {
    if (part.type === 'text') return { type: 'input_text', text: part.text };
    if (part.type === 'image') return { type: 'input_image', image_url: dataUrl(part), detail: 'auto' };
    return { type: 'input_file', filename: part.name ?? 'document.pdf', file_data: dataUrl(part) };
  });
}

/** The API refuses a reasoning item without the item after it, and an item's id without the reasoning before it. */
function outputItems(content: readonly ReplyPart[]): Item[] {
  const parts = content.filter((part) => part.type !== 'text' || part.text);
  const last = parts.findLastIndex((part) => part.type !== 'reasoning');
  const items: Item[] = [];
  let linked = false;
  for (const part of parts.slice(0, last + 1)) {
    if (part.type === 'reasoning') {
      linked = part.replay !== undefined;
      if (linked) items.push(part.replay as unknown as Item);
      continue;
    }
    const { id: itemId, phase } = (part.replay ?? {}) as ItemReplay;
    const id = linked ? itemId : undefined;
    if (part.type === 'tool-call') {
      const status = part.replay ? 'completed' : undefined;
      items.push({ type: 'function_call', id, call_id: part.id, name: part.name, arguments: part.arguments, status });
    } else if (id) {
      const text: Responses.ResponseOutputText = { type: 'output_text', text: part.text, annotations: [] };
      items.push({ type: 'message', role: 'assistant', id, phase, status: 'completed', content: [text] });
    } else items.push({ type: 'message', role: 'assistant', phase, content: part.text });
  }
  return items;
}
