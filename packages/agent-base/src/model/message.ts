import type { Json } from '../json.js';

/** Plain text. */
export interface TextPart {
  readonly type: 'text';
  readonly text: string;
}

/** An image, with its bytes in base64. */
export interface ImagePart {
  readonly type: 'image';
  readonly mediaType: string;
  readonly data: string;
}

/** A document such as a PDF, with its bytes in base64. */
export interface FilePart {
  readonly type: 'file';
  readonly mediaType: string;
  readonly data: string;
  readonly name?: string;
}

/** What users and tools can say. */
export type Part = TextPart | ImagePart | FilePart;

/** The model's thinking, or with empty `text`, any block that only its provider understands. */
export interface ReasoningPart {
  readonly type: 'reasoning';
  readonly text: string;
}

/** A call that the client must run. */
export interface ToolCallPart {
  readonly type: 'tool-call';
  readonly id: string;
  readonly name: string;
  /** JSON text. A provider reports it as received; in a request it always holds a valid object. */
  readonly arguments: string;
  /** Set by the kernel on a call that must not run, such as one that was cut. The model is told this instead. */
  readonly problem?: string;
}

/** What a model can say. `replay` is the provider's own data, such as a signature, to be sent back in place. */
export type ReplyPart = (TextPart | ReasoningPart | ToolCallPart) & { readonly replay?: Json };

/** What the user said, or middleware in that role. */
export interface UserMessage {
  readonly role: 'user';
  readonly content: readonly Part[];
}

/** A reply of the model. */
export interface AssistantMessage {
  readonly role: 'assistant';
  readonly content: readonly ReplyPart[];
  /** The `id` of the provider that wrote it. No other may be sent its reasoning or `replay` data. */
  readonly model?: string;
}

/** The result of one call. */
export interface ToolMessage {
  readonly role: 'tool';
  readonly callId: string;
  readonly name: string;
  readonly content: readonly Part[];
  readonly isError?: boolean;
}

/** One turn of a conversation, in no provider's format. Messages never change, so their encoding can be kept. */
export type Message = UserMessage | AssistantMessage | ToolMessage;

/** The visible text of some parts, or with `'reasoning'`, the readable reasoning. */
export function textOf(content: readonly (Part | ReplyPart)[], type: 'text' | 'reasoning' = 'text'): string {
  let text = '';
  for (const part of content) if (part.type === type) text += part.text;
  return text;
}

/** The tool calls among a reply's parts. */
export function callsOf(content: readonly ReplyPart[]): ToolCallPart[] {
  return content.filter((part) => part.type === 'tool-call');
}
