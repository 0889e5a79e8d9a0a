import type { CallToolResult } from '@modelcontextprotocol/server';
import { AgentError, type Json, type Middleware, type Tool } from '@x/agent-base';
import { checkOptions } from '@x/agent-base/kit';
import { z } from 'zod';
import type { McpCaller } from '../caller.js';
import { TOOL_OPTIONS, type ToolOptions } from '../definition.js';
import { ANSWER_WITHIN_MS, answerFrom, MAX_ROUNDS, requestFor } from '../questions.js';
import { redactor } from '../redact.js';
import { describeTool, helpFor, runsCommands } from './describe.js';
import { progressSender } from './progress.js';
import { failed, toolRunner } from './runner.js';

/** The part of `McpServer` from `@modelcontextprotocol/sdk` 1.x that is used, so that its types are not needed. */
export interface McpSdkServer {
  registerTool(name: string, config: never, callback: never): unknown;
  registerPrompt(name: string, config: never, callback: never): unknown;
  sendLoggingMessage(params: never, sessionId?: string): Promise<void>;
  readonly server: { getClientCapabilities(): McpCaller['capabilities'] | undefined };
}

/** The options of `registerTools`. */
export interface RegisterToolsOptions<Context = McpCaller> extends ToolOptions<Context> {
  /** Kernel middleware around every call. */
  readonly use?: readonly Middleware<Context>[];
}

/** What the SDK gives a tool's callback. */
interface Extra {
  readonly signal: AbortSignal;
  readonly sessionId?: string;
  readonly authInfo?: { readonly clientId: string };
  /** Set on a request that came over HTTP. */
  readonly requestInfo?: unknown;
  readonly _meta?: { readonly progressToken?: string | number };
  sendNotification(notification: unknown): Promise<void>;
  sendRequest(request: unknown, result: z.ZodType, options: object): Promise<unknown>;
}

/** Adds tools and their help prompts to a `@modelcontextprotocol/sdk` 1.x `McpServer`, beside those that it has. */
export function registerTools<Context = McpCaller>(
  server: McpSdkServer,
  tools: readonly Tool<never, NoInfer<Context>>[],
  options: RegisterToolsOptions<Context> = {},
): void {
  if (typeof server?.registerTool !== 'function') {
    throw new AgentError('config', "registerTools needs an McpServer from '@modelcontextprotocol/sdk/server/mcp.js'.");
  }
  checkOptions('registerTools()', options, [...TOOL_OPTIONS, 'use']);
  const redact = redactor(options.secrets);
  const run = toolRunner(options as RegisterToolsOptions<unknown>, redact);

  async function call(tool: Tool, args: unknown, extra: Extra): Promise<CallToolResult> {
    const { signal, authInfo } = extra;
    if (runsCommands(tool) && extra.requestInfo && !authInfo) {
      return failed("This tool runs commands, so it needs authentication. Put the SDK's requireBearerAuth before it.");
    }
    const caller: McpCaller = {
      user: authInfo?.clientId,
      capabilities: server.server.getClientCapabilities() ?? {},
      log: (level, data) =>
        void server.sendLoggingMessage({ level, data: redact.json(data) } as never, extra.sessionId).catch(() => {}),
    };
    const onProgress = progressSender(extra._meta?.progressToken, extra.sendNotification, redact);
    const answers: Record<string, Json> = {};
    for (let round = 0; round <= MAX_ROUNDS; round++) {
      const outcome = await run({ tool, args, caller, signal, onProgress }, answers);
      if ('result' in outcome) return outcome.result;
      for (const question of outcome.questions) {
        const request = redact.json(requestFor(question));
        const response = await extra.sendRequest(request, z.unknown(), { signal, timeout: ANSWER_WITHIN_MS });
        const answer = await answerFrom(question, response);
        if (answer !== undefined) answers[question.key] = answer;
      }
    }
    return failed(`The call still had questions after ${MAX_ROUNDS} rounds.`);
  }

  for (const tool of tools as readonly Tool[]) {
    const { name, inputSchema, ...listed } = describeTool(tool, options.approval);
    // The SDK takes only zod. This lets every object through to the kernel, and lists as the tool's own schema.
    const open = z.looseObject({}).meta({ $schema: 'https://json-schema.org/draft/2020-12/schema', ...inputSchema });
    const callback = (args: unknown, extra: Extra): Promise<CallToolResult> => call(tool, args, extra);
    server.registerTool(name, { ...listed, inputSchema: open } as never, callback as never);

    const help = helpFor(tool);
    const get = (): object => ({ messages: [{ role: 'user', content: { type: 'text', text: help.get() } }] });
    server.registerPrompt(help.name, { description: help.description } as never, get as never);
  }
}
