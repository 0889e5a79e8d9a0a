import type { Prompt, PromptMessage } from '@modelcontextprotocol/server';
import { type Infer, isRecord, type Part, type Schema, toJsonSchema } from '@x/agent-base';
import type { McpCaller, McpRequestContext } from './caller.js';
import { toBlock } from './content.js';
import type { Redactor } from './redact.js';

/** One message of a prompt. */
export interface McpPromptMessage {
  readonly role: 'user' | 'assistant';
  readonly content: string | readonly Part[];
}

/** Suggests values for each argument, from what has been typed and the other arguments. */
export type Completers = Readonly<
  Record<string, (typed: string, others: Record<string, string>) => readonly string[] | Promise<readonly string[]>>
>;

/** The text of one user message, several messages, or what `ask` returned. */
type PromptBody = string | readonly McpPromptMessage[] | undefined;

/** A message template that a client's user can pick. */
export interface McpPrompt<Args = never, Context = McpCaller> {
  readonly name: string;
  readonly title?: string;
  readonly description: string;
  /** An object schema. Clients send every argument as a string. */
  readonly input?: Schema;
  readonly complete?: Completers;
  readonly get: (args: Args, request: McpRequestContext<Context>) => PromptBody | Promise<PromptBody>;
}

/** Defines a prompt whose arguments are typed by its `input`. */
export function definePrompt<const S extends Schema, Context = McpCaller>(
  prompt: McpPrompt<Infer<S>, Context> & { readonly input?: S },
): McpPrompt<Infer<S>, Context> {
  return prompt;
}

/** A prompt as `prompts/list` shows it. */
export function describePrompt({ name, title, description, input }: McpPrompt<never, never>): Prompt {
  const { properties, required } = input ? toJsonSchema(input) : ({} as Record<string, unknown>);
  const args = Object.entries(isRecord(properties) ? properties : {}).map(([key, schema]) => ({
    name: key,
    description: isRecord(schema) && typeof schema.description === 'string' ? schema.description : undefined,
    required: Array.isArray(required) && required.includes(key),
  }));
  return { name, title, description, arguments: args };
}

/** An MCP message holds one block, so each part becomes a message. */
export function toMessages(body: PromptBody, redact: Redactor): PromptMessage[] {
  const messages: readonly McpPromptMessage[] =
    typeof body === 'string' ? [{ role: 'user', content: body }] : (body ?? []);
  return messages.flatMap(({ role, content }) => {
    const parts: readonly Part[] = typeof content === 'string' ? [{ type: 'text', text: content }] : content;
    return parts.map((part) => ({ role, content: toBlock(part, redact.text) }));
  });
}
