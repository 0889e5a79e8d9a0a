import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Ask, Json, LlmProvider, Middleware, Tool } from '@x/agent-base';
import type { McpPrompt } from './prompts.js';
import type { McpResource } from './resources.js';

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
  /** Return this to ask the client. The request is then entered again from the top. */
  ask(key: string, question?: Ask): undefined;
}

/** How tools run, in a server of ours or of the SDK's. */
export interface ToolOptions<Context = McpCaller> {
  /** `elicit`, the default, asks the client's user before a call that needs approval. `client` leaves it to the client. */
  readonly approval?: 'elicit' | 'client';
  /** Makes the `context` of each request. Default: the caller itself. */
  readonly context?: (caller: McpCaller) => Context | Promise<Context>;
  /** For tools and middleware that make side requests. */
  readonly model?: LlmProvider;
  /** Values to keep from clients, beside the server's own credentials. Those that are not set are skipped. */
  readonly secrets?: readonly (string | undefined)[];
  /** Gets what tools, prompts, resources and middleware throw, with its stack. What it throws is ignored. */
  readonly onError?: (error: unknown) => void;
}

/** The options of `McpServerBuilder`. */
export interface McpServerOptions<Context = McpCaller> extends ToolOptions<Context> {
  readonly name?: string;
  readonly version?: string;
  /** Tells the client's model how to use this server. */
  readonly instructions?: string;
  /** The largest HTTP request body. Default 4 MiB. */
  readonly maxBodyBytes?: number;
  /** HTTP sessions kept for clients of revisions before 2026-07-28. Default 2,000. */
  readonly maxSessions?: number;
}

/** All that a builder has collected about what is served. */
export interface Definition extends McpServerOptions<unknown> {
  readonly tools: readonly Tool[];
  readonly prompts: readonly McpPrompt<never, unknown>[];
  readonly resources: readonly McpResource<unknown>[];
  readonly use: readonly Middleware[];
}

/** A server that is serving. */
export interface RunningMcpServer<Context = McpCaller> {
  /** Replaces the tools, and tells the clients that listen. */
  setTools(tools: readonly Tool<never, Context>[]): void;
  /** Tells the clients that subscribed to this resource. */
  resourceUpdated(uri: string): void;
  /** Cancels the calls in progress and ends every connection. */
  close(): Promise<void>;
}

/** A server on a port of its own. */
export interface McpHttpServer<Context = McpCaller> extends RunningMcpServer<Context> {
  /** The MCP endpoint, such as `http://127.0.0.1:3000/mcp`. */
  readonly url: string;
}

/** A server to mount in a web framework. Both handlers make every check that `startOn` does. */
export interface McpHandler<Context = McpCaller> extends RunningMcpServer<Context> {
  /** A `Request` does not hold the socket's address: pass it, unless the server has credentials and no address list. */
  fetch(request: Request, connection?: { readonly address?: string }): Promise<Response>;
  /** For `node:http`, Express and Fastify. Pass `body` if the framework has parsed it and not left it in `request.body`. */
  node(request: IncomingMessage, response: ServerResponse, body?: unknown): Promise<void>;
}
