import type { Ask, Json } from '@x/agent-base';

/** The severities of MCP log messages. */
export type McpLogLevel = 'debug' | 'info' | 'notice' | 'warning' | 'error' | 'critical' | 'alert' | 'emergency';

/** Who sent a request. Tools, prompts, resources and middleware get it as their `context` by default. */
export interface McpCaller {
  /** The client's IP address, over HTTP. */
  readonly address?: string;
  /** The Basic user name, or the name given with the bearer token. */
  readonly user?: string;
  /** What the client says that it can be asked. */
  readonly capabilities: { readonly elicitation?: object; readonly sampling?: object; readonly roots?: object };
  /** Sends the client a log message, if it wants that level. */
  log(level: McpLogLevel, data: Json): void;
}

/** What a prompt or a resource gets beside its arguments. */
export interface McpRequestContext<Context = McpCaller> {
  readonly context: Context;
  readonly signal: AbortSignal;
  /** The client's answers so far, by key. */
  readonly answers: ReadonlyMap<string, Json>;
  /** Return this to ask the client. The handler is then called again, with the answer. */
  ask(key: string, question?: Ask): undefined;
}
