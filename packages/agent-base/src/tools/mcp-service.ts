import { AgentError, messageOf } from '../error.js';
import { isRecord, type JsonObject, type JsonSchema } from '../json.js';
import { interrupted } from '../kit/interrupted.js';
import type { Tool, ToolContext } from '../middleware/contract.js';
import { flawsOf } from '../model/json-text.js';
import { textOf } from '../model/message.js';
import { TOOL_NAME } from '../model/reply.js';
import { digest } from '../text.js';
import { fromMcpResult, type McpCallResult } from './mcp-result.js';
import { toolResult } from './result.js';
import { type Schema, validate } from './schema.js';
import { isRepeatable } from './tool.js';

/** Converting a much deeper schema would overflow the stack, and so fail the request for every tool. */
const MAX_SCHEMA_NESTING = 200;

/** A tool as an MCP server lists it. */
export interface McpToolInfo {
  readonly name: string;
  readonly description?: string;
  readonly inputSchema: JsonSchema;
  readonly outputSchema?: JsonSchema;
  readonly annotations?: {
    readonly readOnlyHint?: boolean;
    readonly destructiveHint?: boolean;
    readonly idempotentHint?: boolean;
    readonly openWorldHint?: boolean;
  };
}

/** The two things that an agent needs of an MCP server, with no MCP library. */
export interface McpService {
  listTools(): Promise<readonly McpToolInfo[]>;
  callTool(name: string, args: JsonObject, options?: { readonly signal?: AbortSignal }): Promise<McpCallResult>;
}

/** What the application decides about a server's tools. */
export interface McpPolicy {
  /** Believe the read-only and idempotent hints, which let a call run again after a crash. */
  readonly trusted?: boolean;
  /** The tools that run without approval: `true` for all, or the server's own names for them. */
  readonly allow?: boolean | readonly string[];
}

/** Options of `fromMcpTool`. */
export interface McpToolOptions extends McpPolicy {
  /** What the model calls it, made legal if need be. Default: the server's own name. */
  readonly name?: string;
  /** Sends the call. Gives nothing while the call waits for the answer to a question. */
  call(args: JsonObject, context: ToolContext): Promise<McpCallResult | undefined>;
  /** Whether what `call` threw shows that the call had no effect. After any other failure its outcome is unknown. */
  hadNoEffect?(thrown: unknown): boolean;
}

/**
 * An MCP server's tool as a `Tool`. A missing hint has the protocol's default, so a tool asks for approval unless it is
 * marked read-only or not destructive. One that is not marked read-only runs alone, so no later call overtakes it.
 */
export function fromMcpTool(info: McpToolInfo, options: McpToolOptions): Tool<JsonObject> {
  const { name = info.name, trusted = false, allow, call, hadNoEffect } = options;
  const hints = info.annotations ?? {};
  const readOnly = hints.readOnlyHint === true;
  const destructive = !readOnly && hints.destructiveHint !== false;
  const schema = argumentsSchema(info.inputSchema);
  const tool: Tool<JsonObject> = {
    name: legalToolName(name),
    description: info.description ?? '',
    input: lenientSchema(schema),
    jsonSchema: schema,
    returns:
      isRecord(info.outputSchema) && !flawsOf(info.outputSchema, MAX_SCHEMA_NESTING).isDeep ? info.outputSchema : {},
    annotations: {
      readOnly: trusted && readOnly,
      idempotent: trusted && hints.idempotentHint === true,
      destructive,
      openWorld: hints.openWorldHint !== false,
    },
    needsApproval: destructive && !(Array.isArray(allow) ? allow.includes(info.name) : allow === true),
    serial: !readOnly,
    async execute(args, context) {
      try {
        const result = await call(args, context);
        return result && fromMcpResult(result);
      } catch (cause) {
        if (hadNoEffect?.(cause)) throw cause;
        const { status, content } = interrupted(`The call to "${info.name}" failed`, isRepeatable(tool));
        const message = `${textOf(content)}\n${messageOf(cause)}`;
        return toolResult(message, { status, value: new AgentError('tool_call', message, { cause }) });
      }
    },
  };
  return tool;
}

/** Arguments are always an object. Where a schema is missing, too deep or says otherwise, the server checks them. */
function argumentsSchema(schema: unknown): JsonSchema {
  const fits = isRecord(schema) && [schema.type ?? 'object'].flat().includes('object');
  return { ...(fits && !flawsOf(schema, MAX_SCHEMA_NESTING).isDeep && schema), type: 'object' };
}

/** A service's tools, each with `prefix` before its name. */
export async function mcpTools(
  service: McpService,
  { prefix = '', trusted, allow }: McpPolicy & { readonly prefix?: string } = {},
): Promise<Tool<JsonObject>[]> {
  const toTool = (info: McpToolInfo): Tool<JsonObject> =>
    fromMcpTool(info, {
      name: prefix + info.name,
      trusted,
      allow,
      call: async (args, { signal }) => (await service.callTool(info.name, args, { signal })) ?? {},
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
