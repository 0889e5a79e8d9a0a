import { AgentError, messageOf } from '../error.js';
import { isRecord, type JsonObject, type JsonSchema } from '../json.js';
import type { Part } from '../model/message.js';
import { TOOL_NAME } from '../model/reply.js';
import { serialize } from '../serialize.js';
import { digest } from '../text.js';
import { type ToolResult, toolResult } from './result.js';
import { type Schema, validate } from './schema.js';
import type { Tool } from './tool.js';

/** A tool as an MCP server lists it. */
export interface McpToolInfo {
  readonly name: string;
  readonly description?: string;
  readonly inputSchema: JsonSchema;
  readonly annotations?: {
    readonly readOnlyHint?: boolean;
    readonly destructiveHint?: boolean;
    readonly idempotentHint?: boolean;
    readonly openWorldHint?: boolean;
  };
}

/** An MCP server's answer to a call. */
export interface McpCallResult {
  readonly content?: readonly unknown[];
  readonly structuredContent?: unknown;
  readonly isError?: boolean;
}

/** The two things that an agent needs of an MCP server, with no MCP library. */
export interface McpService {
  listTools(): Promise<readonly McpToolInfo[]>;
  callTool(name: string, args: JsonObject, options?: { readonly signal?: AbortSignal }): Promise<McpCallResult>;
}

/** A service's tools. Its hints let a call run again after a crash only if it is `trusted`. */
export async function mcpTools(
  service: McpService,
  { prefix = '', trusted = false } = {},
): Promise<Tool<JsonObject>[]> {
  const toTool = ({ name, description = '', inputSchema, annotations: hints = {} }: McpToolInfo): Tool<JsonObject> => ({
    name: legalToolName(prefix + name),
    description,
    input: lenientSchema(inputSchema),
    jsonSchema: inputSchema,
    annotations: {
      readOnly: trusted && hints.readOnlyHint,
      idempotent: trusted && hints.idempotentHint,
      destructive: !hints.readOnlyHint && hints.destructiveHint,
      openWorld: hints.openWorldHint,
    },
    async execute(args, { signal }) {
      try {
        return fromMcpResult(await service.callTool(name, args, { signal }));
      } catch (cause) {
        const message = `The call to "${name}" failed, and may or may not have had its effect: ${messageOf(cause)}`;
        return toolResult(message, { status: 'unknown', value: new AgentError('tool_call', message, { cause }) });
      }
    },
  });
  try {
    return (await service.listTools()).map(toTool);
  } catch (cause) {
    throw new AgentError('tool_listing', `Could not list the tools of an MCP service: ${messageOf(cause)}`, { cause });
  }
}

/** A server's schema as a tool's `input`. One that cannot be checked here, such as a remote `$ref`, is left to the server. */
export function lenientSchema(schema: JsonSchema): Schema {
  const check = async (value: unknown): Promise<{ value: unknown } | { issues: { message: string }[] }> => {
    const { issues } = await validate(schema, value).catch(() => ({ issues: undefined }));
    return issues ? { issues: issues.map((message) => ({ message })) } : { value };
  };
  return { '~standard': { version: 1, vendor: 'mcp', validate: check } };
}

/** A name that every provider accepts. One that had to change ends in a fingerprint, so it stays distinct and stable. */
export function legalToolName(name: string): string {
  if (TOOL_NAME.test(name)) return name;
  const mark = digest(name).slice(-6).replace('-', '_');
  const cleaned = name.replace(/[^\w-]/g, '_').replace(/^(?![a-zA-Z_])/, '_');
  return `${cleaned.slice(0, 57)}_${mark}`;
}

/** An MCP result as a tool's result. `isError` makes it a failed call. */
export function fromMcpResult({ content = [], structuredContent, isError }: McpCallResult): ToolResult {
  const parts = content.map(partOf);
  if (structuredContent !== undefined && !parts.some((part) => part.type === 'text')) {
    parts.push({ type: 'text', text: serialize(structuredContent) });
  }
  return toolResult(parts, { status: isError ? 'error' : 'ok', value: structuredContent });
}

function partOf(block: unknown): Part {
  if (isRecord(block) && block.type === 'text') return { type: 'text', text: String(block.text) };
  if (isRecord(block) && block.type === 'image') {
    return { type: 'image', mediaType: String(block.mimeType), data: String(block.data) };
  }
  // Links, resources and audio are shown as they came, without their bytes.
  const withoutBytes = (key: string, value: unknown) => (key === 'blob' || key === 'data' ? '[left out]' : value);
  return { type: 'text', text: JSON.stringify(block, withoutBytes) };
}
