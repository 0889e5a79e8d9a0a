import type { CallToolResult } from '@modelcontextprotocol/server';
import { AgentError, callTool, isRecord, type Json, type Middleware, type Tool, type ToolResult } from '@x/agent-base';
import { serial, tryParseJson } from '@x/agent-base/kit';
import type { McpCaller } from '../caller.js';
import { toBlock } from '../content.js';
import type { ToolOptions } from '../definition.js';
import type { Answers, RoundOutcome } from '../questions.js';
import type { Redactor } from '../redact.js';
import { fileVersions } from './file-versions.js';

export interface Call {
  readonly tool: Tool;
  readonly args: unknown;
  readonly caller: McpCaller;
  readonly signal: AbortSignal;
  readonly onProgress?: (report: Json) => void;
}

/** Takes a call as far as these answers allow. It never rejects: an error becomes a failed result. */
export type ToolRunner = (call: Call, answers: Answers) => Promise<RoundOutcome<CallToolResult>>;

/** Innermost, so that a middleware that insists on asking is still obeyed. */
const CLIENT_DECIDES: Middleware = { wrapTool: (call, next) => next({ approval: call.approval ?? 'skip' }) };

/** The one path by which tools run, whichever SDK or route the call came through. */
export function toolRunner(
  options: ToolOptions<unknown> & { readonly use?: readonly Middleware[] },
  redact: Redactor,
): ToolRunner {
  const { approval = 'elicit', model } = options;
  if (approval !== 'elicit' && approval !== 'client') {
    throw new AgentError('config', `\`approval\` must be 'elicit' or 'client', and is ${JSON.stringify(approval)}.`);
  }
  const use = [...(options.use ?? []), ...(approval === 'client' ? [CLIENT_DECIDES] : [])];
  const inOrder = serial();
  const versionsOf = fileVersions();

  const attempt: ToolRunner = async ({ tool, args, caller, signal, onProgress }, answers) => {
    const result = await callTool(tool, args ?? {}, {
      use: [versionsOf(caller.user), ...use],
      model,
      signal,
      answers,
      context: await contextFor(options, caller),
      onEvent: onProgress && ((event) => event.type === 'tool-progress' && onProgress(event.progress)),
    });
    if (result.status !== 'waiting') {
      if (result.value instanceof Error) reportError(options, result.value);
      return { result: toCallResult(result, redact) };
    }
    if (result.approvals.length === 0 || caller.capabilities.elicitation) {
      return { questions: result.pending };
    }
    const fix = "Use a client that supports elicitation, or have the server's author set approval: 'client'.";
    return { result: failed(`The call stopped: it needs approval, and this client cannot be asked. ${fix}`) };
  };

  const safely: ToolRunner = (call, answers) =>
    attempt(call, answers).catch((thrown) => {
      if (!call.signal.aborted) reportError(options, thrown);
      return { result: failed(`Error: ${redact.thrown(thrown)}`) };
    });

  return (call, answers) => (call.tool.serial ? inOrder(() => safely(call, answers)) : safely(call, answers));
}

/** The `context` that tools, prompts, resources and middleware get. */
export function contextFor({ context }: ToolOptions<unknown>, caller: McpCaller): unknown {
  return context ? context(caller) : caller;
}

/** Calls `onError`. A listener that fails must neither end the process nor change what the client gets. */
export function reportError({ onError }: ToolOptions<unknown>, error: unknown): void {
  (async () => onError?.(error))().catch(() => {});
}

export function failed(text: string): CallToolResult {
  return { content: [{ type: 'text', text }], isError: true };
}

function toCallResult({ status, content: parts, value }: ToolResult, redact: Redactor): CallToolResult {
  if (status !== 'ok') {
    // A report that a tool composed, such as a failed script's output, keeps the frames that it quotes.
    const isReport = isRecord(value) && value.success === false;
    return { content: parts.map((part) => toBlock(part, isReport ? redact.report : redact.failure)), isError: true };
  }
  const content = parts.map((part) => toBlock(part, redact.text));
  const [first] = content;
  if (!isRecord(value) || content.length !== 1 || first?.type !== 'text') return { content };
  // From the text and not from `value`, which still holds whatever middleware or redaction took out.
  const structuredContent = tryParseJson(first.text);
  return isRecord(structuredContent) ? { content, structuredContent } : { content };
}
