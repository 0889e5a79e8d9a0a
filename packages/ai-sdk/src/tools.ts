import {
  AgentError,
  defineTool,
  type Json,
  type JsonSchema,
  messageOf,
  type Part,
  type Schema,
  type Scope,
  serialize,
  type Tool,
  type ToolContext,
  type ToolResult,
  toolResult,
  validate,
} from '@x/agent-base';
import type { FlexibleSchema, ModelMessage, Tool as SdkTool, ToolExecutionOptions, ToolResultPart, ToolSet } from 'ai';
import { toPrompt } from './model/prompt.js';

type Output = ToolResultPart['output'];

/** AI SDK tools as an agent's tools. Each gets the run's `context`, and its `needsApproval` holds. */
export function fromAiSdkTools(tools: ToolSet): Promise<Tool[]> {
  return Promise.all(Object.entries(tools).map(([name, tool]) => toTool(name, tool as SdkTool)));
}

async function toTool(name: string, tool: SdkTool): Promise<Tool> {
  const { description = '', execute, needsApproval } = tool;
  const refuse = (why: string): AgentError => new AgentError('config', `The tool "${name}" ${why}.`);
  if (tool.type === 'provider') throw refuse("is the vendor's. If the vendor runs it, pass it among `hostedTools`");
  if (!execute) throw refuse('has no `execute`. For an answer from the user, define a tool that returns `ask`');
  if (typeof description !== 'string') throw refuse('needs a fixed text as its `description`');
  const { input, jsonSchema } = await schemaOf(tool.inputSchema);
  const contextSchema = tool.contextSchema && (await schemaOf(tool.contextSchema)).input;

  async function optionsOf({
    session,
    context,
    callId,
  }: Scope & { callId?: string }): Promise<ToolExecutionOptions<unknown>> {
    const checked = contextSchema ? await validate(contextSchema, context) : { value: context };
    if (checked.issues) throw refuse(`cannot use the run's context: ${checked.issues.join('; ')}`);
    return {
      toolCallId: callId ?? '',
      context: checked.value,
      // Few tools read it, and converting it for each call would make a long run quadratic.
      get messages(): ModelMessage[] {
        return toPrompt(session.messages, undefined);
      },
    };
  }

  return defineTool({
    name,
    description,
    input,
    jsonSchema,
    annotations: { idempotent: tool.replay === 'safe' },
    needsApproval:
      typeof needsApproval === 'function'
        ? async (args, scope) => needsApproval(args, await optionsOf(scope))
        : needsApproval,
    async execute(args: unknown, call: ToolContext): Promise<unknown> {
      const options = Object.assign(await optionsOf(call), { abortSignal: call.signal });
      const output = await lastOf(await execute.call(tool, args, options), call);
      if (!tool.toModelOutput) return output;
      return resultOf(await tool.toModelOutput({ toolCallId: call.callId, input: args, output }), output);
    },
  });
}

async function schemaOf(given: FlexibleSchema): Promise<{ input: Schema; jsonSchema: JsonSchema }> {
  const { asSchema } = await import('ai');
  const schema = asSchema(given);
  const jsonSchema = (await schema.jsonSchema) as JsonSchema;
  if (given && '~standard' in given) return { input: given as Schema, jsonSchema };
  if (!schema.validate) return { input: jsonSchema, jsonSchema };
  const check = async (value: unknown): Promise<object | undefined> => {
    const result = await schema.validate?.(value);
    return result?.success ? { value: result.value } : { issues: [{ message: messageOf(result?.error) }] };
  };
  return { input: { '~standard': { version: 1, vendor: 'ai-sdk', validate: check } } as Schema, jsonSchema };
}

/** A tool that yields reports each value as progress, and its last is the result. */
async function lastOf(returned: unknown, { progress, signal }: ToolContext): Promise<unknown> {
  if (!(Symbol.asyncIterator in Object(returned))) return returned;
  let last: unknown;
  for await (last of returned as AsyncIterable<Json>) {
    signal.throwIfAborted();
    progress(last as Json);
  }
  return last;
}

function resultOf(output: Output, value: unknown): ToolResult {
  if (output.type === 'content') return toolResult(output.value.map(partOf), { value });
  if (output.type === 'execution-denied') return toolResult(output.reason ?? 'Denied.', { status: 'denied', value });
  return toolResult(serialize(output.value), { status: output.type.startsWith('error') ? 'error' : 'ok', value });
}

function partOf(part: Extract<Output, { type: 'content' }>['value'][number]): Part {
  if (part.type === 'text') return { type: 'text', text: part.text };
  if (!('data' in part)) return { type: 'text', text: serialize(part) };
  const { mediaType, data: given } = part;
  const source = typeof given === 'string' ? ({ type: 'data', data: given } as const) : given;
  if (source.type !== 'data') return { type: 'text', text: source.type === 'text' ? source.text : serialize(source) };
  const data =
    typeof source.data === 'string' ? source.data : Buffer.from(source.data as Uint8Array).toString('base64');
  if (mediaType.startsWith('image/')) return { type: 'image', mediaType, data };
  return { type: 'file', mediaType, data, name: 'filename' in part ? part.filename : undefined };
}
