import type { IncomingMessage, ServerResponse } from 'node:http';
import type { LlmProvider, Middleware, Tool } from '@x/agent-base';
import type { McpCaller } from './caller.js';
import type { McpPrompt } from './prompts.js';
import type { McpResource } from './resources.js';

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

export const TOOL_OPTIONS = ['approval', 'context', 'model', 'secrets', 'onError'];
export const SERVER_OPTIONS = [...TOOL_OPTIONS, 'name', 'version', 'instructions', 'maxBodyBytes', 'maxSessions'];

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
