import type * as Gemini from '@google/genai';
import type { Part, ReplyPart, ToolMessage } from '../../model/message.js';
import type { ModelRequest } from '../../model/provider.js';
import { attachmentsOf, readableParts, split } from '../media.js';
import { geminiSchema } from '../schema/output-schema.js';
import { toolSchema } from '../schema/tool-schema.js';
import { toolChoiceOf, type Wire } from '../wire.js';
import { geminiReader } from './reply.js';

interface Fields {
  systemInstruction?: Gemini.Content;
  toolConfig?: Gemini.ToolConfig;
  generationConfig: Gemini.GenerateContentConfig;
}

const INPUT_MEDIA = /^(image\/(png|jpeg|webp|heic|heif)|(audio|video)\/.+|application\/pdf)$/;
const RESULT_MEDIA = /^(image\/(png|jpeg|webp)|application\/pdf)$/;
const BUDGETS = { none: 0, low: 2048, medium: 8192, high: 24_576 };
const MIN_PRO_BUDGET = 128;
const MODES = { auto: 'AUTO', none: 'NONE', required: 'ANY' } as const;
// What Google documents for a call that Gemini did not sign.
const UNSIGNED = 'skip_thought_signature_validator';

/** Google's Gemini API. */
export function geminiWire(model: string): Wire {
  const name = model.replace(/^models\//, '');
  // An alias such as `gemini-flash-latest` has no number, and is recent.
  const early = /^gemini-[12]\b/.test(name);

  function thinkingOf({ reasoning }: ModelRequest): Gemini.ThinkingConfig | undefined {
    if (!reasoning) return undefined;
    const includeThoughts = reasoning !== 'none';
    // Pro models, and all from version 3 on, cannot stop thinking.
    const least = name.includes('-pro') ? MIN_PRO_BUDGET : 0;
    if (early) return { includeThoughts, thinkingBudget: Math.max(least, BUDGETS[reasoning]) };
    return {
      includeThoughts,
      thinkingLevel: (includeThoughts ? reasoning : 'low').toUpperCase() as Gemini.ThinkingLevel,
    };
  }

  function resultTurns(results: readonly ToolMessage[]): Gemini.Content[] {
    const attachments: Part[] = [];
    const parts = results.map(({ callId, name, content, isError }): Gemini.Part => {
      const { text, media } = split(readableParts(content, INPUT_MEDIA));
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
    callId: /^[\w-]{1,64}$/,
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
    user: (message): Gemini.Content[] => [
      { role: 'user', parts: readableParts(message.content, INPUT_MEDIA).map(inputPart) },
    ],
    turn({ content, results }, previous): Gemini.Content[] {
      const parts = content.flatMap(replyParts);
      if (parts.length === 0) return [];
      const firstCall = parts.find((part) => part.functionCall);
      if (firstCall && !early) firstCall.thoughtSignature ??= UNSIGNED;
      // Calls must follow a user turn.
      const prompt =
        firstCall && (previous === 'assistant' || !previous) ? [{ role: 'user', parts: [{ text: 'Go on.' }] }] : [];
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
