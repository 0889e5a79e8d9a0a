import type * as Gemini from '@google/genai';
import type { Part, ReplyPart, ToolMessage } from '../../model/message.js';
import type { ModelRequest } from '../../model/provider.js';
import { attachmentsOf, nonBlank, split } from '../media.js';
import { geminiSchema } from '../schema/output-schema.js';
import { toolSchema } from '../schema/tool-schema.js';
import type { Capabilities } from '../table/model-info.js';
import { GO_ON, toolChoiceOf, type Wire } from '../wire.js';
import { geminiReader } from './reply.js';

interface Fields {
  systemInstruction?: Gemini.Content;
  toolConfig?: Gemini.ToolConfig;
  generationConfig: Gemini.GenerateContentConfig;
}

const RESULT_MEDIA = /^(image\/(png|jpeg|webp)|application\/pdf)$/;
const BUDGETS = { none: 0, low: 2048, medium: 8192, high: 24_576 };
const MODES = { auto: 'AUTO', none: 'NONE', required: 'ANY' } as const;
// What Google documents for a call that Gemini did not sign.
const UNSIGNED = 'skip_thought_signature_validator';

/** Google's Gemini API. */
export function geminiWire(model: string, accepts: Capabilities): Wire {
  const name = model.replace(/^models\//, '');
  const early = !accepts.signedCalls;

  function thinkingOf({ reasoning }: ModelRequest): Gemini.ThinkingConfig | undefined {
    if (!reasoning) return undefined;
    const includeThoughts = reasoning !== 'none';
    if (accepts.thinking === 'budget')
      return { includeThoughts, thinkingBudget: Math.max(accepts.minThinkingBudget, BUDGETS[reasoning]) };
    return {
      includeThoughts,
      thinkingLevel: (includeThoughts ? reasoning : 'low').toUpperCase() as Gemini.ThinkingLevel,
    };
  }

  function resultTurns(results: readonly ToolMessage[]): Gemini.Content[] {
    const attachments: Part[] = [];
    const parts = results.map(({ callId, name, content, isError }): Gemini.Part => {
      const { text, media } = split(nonBlank(content));
      const response = { id: early ? undefined : callId, name, response: isError ? { error: text } : { output: text } };
      if (media.length === 0) return { functionResponse: response };
      if (!early && media.every((part) => RESULT_MEDIA.test(part.mediaType))) {
        return { functionResponse: { ...response, parts: media.map(inputPart) } };
      }
      attachments.push(attachmentsOf(name, callId), ...media);
      return { functionResponse: response };
    });
    return [parts, attachments.map(inputPart)]
      .filter(({ length }) => length > 0)
      .map((parts) => ({ role: 'user', parts }));
  }

  function replyParts(part: ReplyPart): Gemini.Part[] {
    const replay = part.replay as Gemini.Part | undefined;
    if (part.type === 'tool-call') {
      const functionCall = { id: early ? undefined : part.id, name: part.name, args: JSON.parse(part.arguments) };
      return [{ functionCall, ...replay }];
    }
    if (part.type === 'text') return part.text || replay ? [{ text: part.text, ...replay }] : [];
    // Unsigned thoughts are summaries for people, and the model has no use for them.
    if (!replay) return [];
    return [replay.thought ? { text: part.text, ...replay } : replay];
  }

  return {
    path: `/${name.includes('/') ? '' : 'models/'}${name.split('/').map(encodeURIComponent).join('/')}:streamGenerateContent?alt=sse`,
    historyField: 'contents',
    callId: accepts.callIds ?? /^[\w-]{1,64}$/,
    optionalFields: ['generationConfig.thinkingConfig.includeThoughts'],
    headers: (apiKey) => ({ ...(apiKey && { 'x-goog-api-key': apiKey }) }),
    reader: geminiReader,
    fields: (request): Fields => ({
      systemInstruction: request.instructions ? { parts: [{ text: request.instructions }] } : undefined,
      toolConfig: toolConfigOf(request),
      generationConfig: {
        maxOutputTokens: request.maxOutputTokens,
        temperature: request.temperature,
        thinkingConfig: thinkingOf(request),
        responseMimeType: request.output && 'application/json',
        responseJsonSchema: request.output && geminiSchema(request.output.schema),
      },
    }),
    tools: (tools): Gemini.Tool[] => [
      {
        functionDeclarations: tools.map(({ name, description, parameters }) => ({
          name,
          description,
          parametersJsonSchema: geminiSchema(toolSchema(parameters)),
        })),
      },
    ],
    user: (message): Gemini.Content[] => [{ role: 'user', parts: nonBlank(message.content).map(inputPart) }],
    exchange({ content, results }, previous): Gemini.Content[] {
      const parts = content.flatMap(replyParts);
      if (parts.length === 0) return [];
      const firstCall = parts.find((part) => part.functionCall);
      if (firstCall && !early) firstCall.thoughtSignature ??= UNSIGNED;
      // Calls must follow a user turn.
      const prompt =
        firstCall && (previous === 'assistant' || !previous) ? [{ role: 'user', parts: [{ text: GO_ON }] }] : [];
      return [...prompt, { role: 'model', parts }, ...resultTurns(results)];
    },
  };
}

function inputPart(part: Part): Gemini.Part {
  return part.type === 'text' ? { text: part.text } : { inlineData: { mimeType: part.mediaType, data: part.data } };
}

function toolConfigOf(request: ModelRequest): Gemini.ToolConfig | undefined {
  const choice = toolChoiceOf(request);
  if (!choice) return undefined;
  const named = typeof choice === 'object';
  const mode = MODES[named ? 'required' : choice] as Gemini.FunctionCallingConfigMode;
  return { functionCallingConfig: { mode, allowedFunctionNames: named ? [choice.name] : undefined } };
}
