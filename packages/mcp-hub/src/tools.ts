import {
  AgentError,
  fromMcpResult,
  type JsonObject,
  legalToolName,
  lenientSchema,
  type McpCallResult,
  type Tool,
  type ToolContext,
  type ToolResult,
  toolResult,
} from '@x/agent-base';
import type { Settings } from './check.js';
import type { Connection } from './connection.js';
import { callWithQuestions } from './elicitation.js';
import type { Call } from './link/call.js';
import type { ListedTool } from './listing.js';
import { callWithAnswers, sendRound } from './rounds.js';

/** The kernel's own limit on a call. */
const TOOL_TIMEOUT_MS = 10 * 60_000;

/** Legal, stable, and distinct from the name of any other pair. */
export function hubToolName(server: string, tool: string): string {
  // Otherwise server a__b with tool c would meet server a with tool b__c. The dot forces a fingerprint.
  const isAmbiguous = /__|_$/.test(server);
  return legalToolName(`mcp__${server}__${tool}${isAmbiguous ? `.${server.length}` : ''}`);
}

/** Whether a tool's name may be one of this server's. */
export function isToolOf(server: string, name: string): boolean {
  return name.startsWith(`mcp__${server}__`.replace(/[^\w-]/g, '_').slice(0, 50));
}

/** A server's tool as a tool of the kernel. */
export function toTool(connection: Connection, listed: ListedTool, settings: Settings): Tool<JsonObject> {
  const { name: server } = connection;
  const hints = listed.annotations ?? {};
  const trusted = settings.trusted?.includes(server) === true;
  const allow = settings.allow?.[server];
  const allowed = Array.isArray(allow) ? allow.includes(listed.name) : allow === true;
  const annotations = {
    readOnly: trusted && hints.readOnlyHint,
    idempotent: trusted && hints.idempotentHint,
    destructive: hints.destructiveHint,
    openWorld: hints.openWorldHint,
  };

  async function execute(args: JsonObject, context: ToolContext): Promise<ToolResult | undefined> {
    const onProgress: Call['onProgress'] = ({ progress, total, message }) =>
      context.progress({ progress, total, message: message && connection.clean(message) });
    const call = { tool: listed, args, signal: context.signal, onProgress };
    try {
      const result = await (settings.onElicit
        ? callWithAnswers(connection, call, settings.onElicit)
        : callWithQuestions(server, context, (continuation) =>
            sendRound(connection, { ...call, pauses: true, continuation }),
          ));
      return result && toResult(result, connection);
    } catch (thrown) {
      if (!(thrown instanceof AgentError) || thrown.code !== 'mcp_unknown_outcome') throw thrown;
      if (annotations.readOnly || annotations.idempotent) return toolResult(thrown.message, { status: 'interrupted' });
      const advice = 'Outcome unknown: the call may or may not have had its effect. Check before you try it again.';
      return toolResult(`${advice}\n${thrown.message}`, { status: 'unknown' });
    }
  }

  return {
    name: hubToolName(server, listed.name),
    description: listed.description ?? '',
    input: lenientSchema(listed.inputSchema),
    jsonSchema: listed.inputSchema,
    annotations,
    needsApproval: hints.destructiveHint && !allowed,
    timeoutMs: Math.max(TOOL_TIMEOUT_MS, 2 * connection.timeoutMs),
    execute,
  };
}

/** A failure may quote a key. A success is data, and must arrive exactly. */
function toResult(result: McpCallResult, { secrets }: Connection): ToolResult {
  const converted = fromMcpResult(result);
  if (!result.isError) return converted;
  const content = converted.content.map((part) =>
    part.type === 'text' ? { ...part, text: secrets.hide(part.text) } : part,
  );
  return toolResult(content, { status: 'error' });
}
