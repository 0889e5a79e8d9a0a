import type { GetPromptResult, ReadResourceResult } from '@modelcontextprotocol/client';
import { AgentError, type JsonObject, type McpCallResult, type Middleware, type Scope, type Tool } from '@x/agent-base';
import { problemWith, type Settings, settingsOf } from './check.js';
import { type McpConfigOptions, readMcpConfig } from './config/read.js';
import { discover, type McpDiscovery } from './discover.js';
import type { McpCallOptions, McpHubOptions, McpServerConfig, McpServerStatus } from './options.js';
import { callWithAnswers } from './rounds.js';
import { createServer, invalidServer, type Server } from './server.js';
import { instructionsOf, report, waitForListings } from './step.js';

/** Many MCP servers as one source of tools. It goes in an agent's `use`, and starts nothing until it is needed. */
export class McpHub implements Middleware {
  readonly name = 'mcp-hub';
  readonly #settings: Settings;
  readonly #servers = new Map<string, Server>();
  readonly #closing = new Set<Promise<void>>();
  #tools?: readonly Tool[];
  #instructions?: string;
  #closed = false;

  constructor(options: McpHubOptions = {}) {
    this.#settings = settingsOf(options);
  }

  /** A hub with the servers of one or more config files, none of them started. A later file overrides by name. */
  static async fromConfig(
    paths: string | URL | readonly (string | URL)[],
    options: McpHubOptions & McpConfigOptions = {},
  ): Promise<McpHub> {
    const { env, inputs, workspaceFolder, ...hubOptions } = options;
    const hub = new McpHub(hubOptions);
    for (const path of [paths].flat()) {
      const { servers, problems } = await readMcpConfig(path, { env, inputs, workspaceFolder });
      for (const [name, config] of Object.entries(servers)) hub.#put(name, config);
      for (const [name, error] of Object.entries(problems)) {
        hub.#servers.set(name, invalidServer(name, error, hub.#settings));
      }
    }
    return hub;
  }

  /** Adds a server, also while agents run. It starts with `connectAll` or the next model step. */
  addServer(name: string, config: McpServerConfig): this {
    if (typeof name !== 'string' || name === '') throw new AgentError('config', 'An MCP server needs a name.');
    if (this.#closed) throw new AgentError('config', 'This hub is closed. Make a new one.');
    const problem = this.#servers.has(name) ? 'That name is taken.' : problemWith(config);
    if (problem) throw new AgentError('config', `The MCP server "${name}" cannot be added. ${problem}`);
    this.#put(name, config);
    return this;
  }

  /** Stops a server, and takes its tools away. */
  async removeServer(name: string): Promise<void> {
    const { connection } = this.#server(name);
    this.#servers.delete(name);
    this.#tools = this.#instructions = undefined;
    const closing = connection.close().finally(() => this.#closing.delete(closing));
    this.#closing.add(closing);
    await closing;
  }

  /** Connects to every server at once, and tries failed ones again. One that fails is reported, not thrown. */
  async connectAll(): Promise<McpServerStatus[]> {
    await Promise.all([...this.#servers.values()].map(({ connection }) => connection.connect()));
    return this.status();
  }

  /** How each server is doing. It starts nothing. */
  status(): McpServerStatus[] {
    return [...this.#servers.values()].map((server) => server.status);
  }

  /** Connects, and asks each server afresh for its tools, resources and prompts. */
  discoverAll(): Promise<McpDiscovery[]> {
    const enabled = [...this.#servers.values()].filter(({ status }) => status.state !== 'disabled');
    return Promise.all(enabled.map(({ connection }) => discover(connection)));
  }

  /** The tools of all servers, for a `ToolRegistry` or another server. It connects first. */
  async listTools(): Promise<readonly Tool[]> {
    await this.connectAll();
    return this.#allTools();
  }

  /** The middleware's hook. Servers keep the order in which they were added, and each one's tools are sorted. */
  readonly tools = async (scope: Scope): Promise<readonly Tool[]> => {
    const servers = [...this.#servers.values()];
    for (const { connection } of servers) if (connection.state === 'idle') void connection.connect();
    if (servers.some(({ connection }) => connection.listing)) await waitForListings(servers, this.#settings, scope);
    const reported = scope.local(this, () => new Map<string, McpServerStatus>());
    report(servers, reported, scope);
    return this.#allTools();
  };

  /** The middleware's hook. The kernel asks for it after `tools`, which waits for the servers. */
  readonly instructions = (): string | undefined => {
    if (this.#closed || this.#settings.instructions === false) return undefined;
    this.#instructions ??= instructionsOf([...this.#servers.values()]);
    return this.#instructions;
  };

  /** The credentials of all servers, with the OAuth tokens in use, for hiding them in the output of other tools. */
  secrets(): string[] {
    return [...this.#servers.values()].flatMap(({ connection }) => [...connection.secrets.known]);
  }

  /** Calls a tool by the server's own name for it, with no approval. A failure of the tool has `isError` set. */
  async callTool(
    server: string,
    name: string,
    args: JsonObject = {},
    options: McpCallOptions = {},
  ): Promise<McpCallResult> {
    const found = this.#server(server);
    if (!found.listed.has(name)) await found.connection.ready(options.signal);
    const tool = found.listed.get(name);
    if (!tool) throw new AgentError('invalid_input', `The MCP server "${server}" has no tool named "${name}".`);
    const { signal, onProgress } = options;
    return callWithAnswers(found.connection, { tool, args, signal, onProgress }, this.#settings.onElicit);
  }

  /** Reads a resource that `discoverAll` lists, or that a tool has linked to. */
  async readResource(server: string, uri: string, options?: McpCallOptions): Promise<ReadResourceResult> {
    return this.#server(server).connection.ask((client, request) => client.readResource({ uri }, request), options);
  }

  /** Fills in one of a server's prompts. */
  async getPrompt(
    server: string,
    name: string,
    args?: Record<string, string>,
    options?: McpCallOptions,
  ): Promise<GetPromptResult> {
    return this.#server(server).connection.ask(
      (client, request) => client.getPrompt({ name, arguments: args }, request),
      options,
    );
  }

  /** Finishes the sign-in that began at a status's `authorizationUrl`, given the URL that the browser came back to. */
  async finishAuth(server: string, callbackUrl: string | URL): Promise<McpServerStatus> {
    const found = this.#server(server);
    await found.connection.finishAuth(callbackUrl);
    return found.status;
  }

  /** Deletes a server's stored tokens and connects afresh. The server is not told, so a copy of a token stays valid. */
  async signOut(server: string): Promise<McpServerStatus> {
    const found = this.#server(server);
    await found.connection.signOut();
    return found.status;
  }

  /** Ends every connection, and every process that the hub started with its descendants. */
  async close(): Promise<void> {
    this.#closed = true;
    this.#tools = undefined;
    await Promise.all([...this.#closing, ...[...this.#servers.values()].map(({ connection }) => connection.close())]);
  }

  #put(name: string, config: McpServerConfig): void {
    const onChange = ({ status }: Server): void => {
      this.#tools = this.#instructions = undefined;
      // Later, so that a listener may call the hub, and cannot break a reconnection.
      Promise.resolve(status)
        .then(this.#settings.onStatus)
        .catch(() => {});
    };
    this.#servers.set(name, createServer(name, config, this.#settings, onChange));
  }

  #allTools(): readonly Tool[] {
    if (this.#closed) return [];
    if (!this.#tools) {
      const tools = [...this.#servers.values()].flatMap((server) => server.tools);
      // A server could list a name that is another's shortened one, and a duplicate would fail the whole run.
      this.#tools = [...new Map(tools.map((tool) => [tool.name, tool])).values()];
    }
    return this.#tools;
  }

  #server(name: string): Server {
    const server = this.#servers.get(name);
    if (server) return server;
    const names = [...this.#servers.keys()].join(', ') || 'none';
    throw new AgentError('config', `This hub has no server named "${name}". It has: ${names}.`);
  }
}
