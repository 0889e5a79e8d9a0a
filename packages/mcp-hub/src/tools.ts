import {
  AgentError,
  fromMcpTool,
  type JsonObject,
  legalToolName,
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
import type { Secrets } from './secrets.js';

/** Progress and a user's answers extend a request's own limit, so the limit on the whole call is at least this. */
const MIN_CALL_MS = 10 * 60_000;

/** Legal, stable, and distinct from the name of any other pair. */
export function hubToolName(server: string, tool: string): string {
  // Otherwise server a__b with tool c would clash with server a with tool b__c. The dot forces a fingerprint.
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

  function call(args: JsonObject, context: ToolContext): Promise<McpCallResult | undefined> {
    const onProgress: Call['onProgress'] = ({ progress, total, message }) =>
      context.progress({ progress, total, message: message && connection.clean(message) });
    const request = { tool: listed, args, signal: context.signal, onProgress };
    if (settings.onElicit) return callWithAnswers(connection, request, settings.onElicit);
    return callWithQuestions(server, context, (continuation) =>
      sendRound(connection, { ...request, pauses: true, continuation }),
    );
  }

  const info = { ...listed, outputSchema: listed._meta?.outputSchema };
  const tool = fromMcpTool(info, {
    name: hubToolName(server, listed.name),
    trusted: settings.trusted?.includes(server),
    allow: settings.allow?.[server],
    call,
    hadNoEffect: (thrown) => thrown instanceof AgentError && thrown.code !== 'mcp_unknown_outcome',
  });
  return {
    ...tool,
    timeoutMs: Math.max(MIN_CALL_MS, 2 * connection.timeoutMs),
    async execute(args, context) {
      const result = (await tool.execute(args, context)) as ToolResult | undefined;
      return result && withoutSecrets(result, connection.secrets);
    },
  };
}

/** The text is searched after conversion, so that a secret in a decoded resource is found too. */
function withoutSecrets(result: ToolResult, secrets: Secrets): ToolResult {
  const { status, value } = result;
  const hide = status === 'ok' ? secrets.data.text : secrets.hide;
  let hasHidden = false;
  const content = result.content.map((part) => {
    if (part.type !== 'text') return part;
    const text = hide(part.text);
    hasHidden ||= text !== part.text;
    return { ...part, text };
  });
  if (!hasHidden) return result;
  return toolResult(content, { status, value: status === 'ok' && value ? secrets.data.json(value) : undefined });
}
