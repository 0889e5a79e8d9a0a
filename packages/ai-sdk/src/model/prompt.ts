import type {
  LanguageModelV4FilePart,
  LanguageModelV4Message,
  LanguageModelV4TextPart,
  LanguageModelV4ToolResultPart,
} from '@ai-sdk/provider';
import type { Message, Part, ReplyPart, ToolMessage } from '@x/agent-base';
import { readableParts } from '@x/agent-base/providers';
import { type AssistantPart, replayOf } from './replay.js';

/** What OpenAI, Anthropic and Bedrock all accept. */
const PORTABLE_ID = /^[\w-]{1,40}$/;

/** A conversation as the AI SDK's prompt. Only the replies of the model `id` keep their reasoning and metadata. */
export function toPrompt(
  messages: readonly Message[],
  id: string | undefined,
  mediaTypes?: RegExp,
): LanguageModelV4Message[] {
  const prompt: LanguageModelV4Message[] = [];
  const renamed = new Map<string, string>();
  let results: LanguageModelV4ToolResultPart[] = [];
  let attachments: Part[] = [];

  for (const [position, message] of messages.entries()) {
    if (message.role === 'user') {
      prompt.push({ role: 'user', content: readableParts(message.content, mediaTypes).map(userPart) });
    } else if (message.role === 'assistant') {
      const isOwn = id !== undefined && message.model === id;
      const content = message.content.flatMap((part, index) => {
        if (part.type === 'tool-call' && !isOwn && !PORTABLE_ID.test(part.id))
          renamed.set(part.id, `renamed_${position}_${index}`);
        return assistantPart(part, isOwn, renamed) ?? [];
      });
      if (content.length > 0) prompt.push({ role: 'assistant', content });
    } else {
      const parts = readableParts(message.content, mediaTypes);
      const callId = renamed.get(message.callId) ?? message.callId;
      results.push(resultPart(message, callId, parts));
      // Several providers would send media inside a result as base64 text. All read it from the user.
      const media = parts.filter((part) => part.type !== 'text');
      if (media.length > 0) attachments.push({ type: 'text', text: `Attached to the result of ${callId}:` }, ...media);
      if (messages[position + 1]?.role === 'tool') continue;
      prompt.push({ role: 'tool', content: results });
      if (attachments.length > 0) prompt.push({ role: 'user', content: attachments.map(userPart) });
      results = [];
      attachments = [];
    }
  }
  return prompt;
}

function userPart(part: Part): LanguageModelV4TextPart | LanguageModelV4FilePart {
  if (part.type === 'text') return { type: 'text', text: part.text };
  const filename = part.type === 'file' ? part.name : undefined;
  return { type: 'file', mediaType: part.mediaType, data: { type: 'data', data: part.data }, filename };
}

function assistantPart(part: ReplyPart, isOwn: boolean, renamed: Map<string, string>): AssistantPart | undefined {
  const { options: providerOptions, part: whole } = isOwn ? replayOf(part) : {};
  if (whole) return whole;
  if (part.type === 'tool-call') {
    const toolCallId = renamed.get(part.id) ?? part.id;
    return { type: 'tool-call', toolCallId, toolName: part.name, input: JSON.parse(part.arguments), providerOptions };
  }
  if (part.type === 'reasoning' ? isOwn : part.text !== '')
    return { type: part.type, text: part.text, providerOptions };
}

function resultPart({ name, isError }: ToolMessage, toolCallId: string, parts: Part[]): LanguageModelV4ToolResultPart {
  const value = parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n') || 'See the attachment.';
  return { type: 'tool-result', toolCallId, toolName: name, output: { type: isError ? 'error-text' : 'text', value } };
}
