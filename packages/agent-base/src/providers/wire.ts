import type { Message, ReplyPart, ToolMessage, UserMessage } from '../model/message.js';
import type { Delta, ModelReply, ModelRequest, ToolSpec } from '../model/provider.js';

/** A reply and the results of its calls, with ids and names that the wire accepts and nothing private to another model. */
export interface Exchange {
  readonly content: readonly ReplyPart[];
  /** In the order of the calls. */
  readonly results: readonly ToolMessage[];
}

/** Passes on a piece of a reply. */
export type Emit = (type: Delta['type'], text: string) => void;

/** Builds one reply. Every method may throw a `Fault`. */
export interface ReplyReader<Event = unknown, Body = unknown> {
  /** Takes one parsed server-sent event, and says whether it was the last that matters. */
  event(event: Event): boolean;
  /** Takes the JSON body of a server that did not stream. */
  whole(body: Body): void;
  /** The reply, if it reached a finish reason. */
  end(): ModelReply | undefined;
  /** Whether the model generated a file, such as an image, which a reply cannot hold. */
  hasFile?(): boolean;
}

/** One API's format, for one model. A message's encoding may depend only on itself and the role before it. */
export interface Wire {
  /** What follows the base URL. */
  readonly path: string;
  /** The body's field for the conversation. */
  readonly historyField: string;
  /** The call ids that the API accepts. */
  readonly callId: RegExp;
  /** The paths of the fields that we add for the better, and that a server may refuse. */
  readonly optionalFields: readonly string[];
  /** Raw options that `fields` places itself, so that they are not merged in. */
  readonly placedOptions?: readonly string[];
  headers(apiKey: string | undefined): Record<string, string>;
  /** Everything in the body but the conversation and the request's tools. */
  fields(request: ModelRequest): object;
  /** The item that opens the conversation, where instructions are a message. */
  opening?(request: ModelRequest): object | undefined;
  /** Fields for the last block of the last message, on a wire whose every message ends with a list of blocks. */
  lastBlock?(request: ModelRequest): object | undefined;
  tools(tools: readonly ToolSpec[]): object[];
  user(message: UserMessage, previous: Message['role'] | undefined): object[];
  exchange(exchange: Exchange, previous: Message['role'] | undefined): object[];
  reader(emit: Emit, request: ModelRequest): ReplyReader;
}

/** Said for the model, and for the user, where a server needs a turn of that role. */
export const AFTER_RESULTS = 'I have the tool results.';
export const GO_ON = 'Go on.';

/** The cache marker that a request asks for: ours, unless a raw option changes or removes it. */
export function cacheMarkerOf({ providerOptions }: ModelRequest): { type: 'ephemeral' } | undefined {
  return { cache_control: { type: 'ephemeral' as const }, ...(providerOptions as object) }.cache_control;
}

/** The headers of an API that takes its key as a bearer token. */
export function bearer(apiKey: string | undefined): Record<string, string> {
  return apiKey ? { authorization: `Bearer ${apiKey}` } : {};
}

/** The tool choice, which every API refuses in a request without tools. */
export function toolChoiceOf(request: ModelRequest): ModelRequest['toolChoice'] {
  return request.tools?.length || request.providerOptions?.tools ? request.toolChoice : undefined;
}

/** Whether the request leaves the model no choice but to call a tool. */
export function forcesCall(request: ModelRequest): boolean {
  const choice = toolChoiceOf(request);
  return choice === 'required' || typeof choice === 'object';
}
