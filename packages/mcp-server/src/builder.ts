import { type Agent, AgentError, type Middleware, type Tool } from '@x/agent-base';
import { checkOptions } from '@x/agent-base/kit';
import type { McpCaller } from './caller.js';
import {
  type McpHandler,
  type McpHttpServer,
  type McpServerOptions,
  type RunningMcpServer,
  SERVER_OPTIONS,
} from './definition.js';
import { type Access, basic, bearer, parseHost, parseOrigin } from './http/access.js';
import { LOOPBACK, parseRange } from './http/addresses.js';
import type { HttpDefinition } from './http/handler.js';
import type { McpPrompt } from './prompts.js';
import type { McpResource } from './resources.js';
import { agentTool, type ServedAgentOptions } from './tools/agent-tool.js';

/** Collects what to serve and to whom, then starts servers. A later change does not reach one that has started. */
export class McpServerBuilder<Context = McpCaller> {
  readonly #options: McpServerOptions<Context>;
  readonly #tools: Tool<never, Context>[] = [];
  readonly #prompts: McpPrompt<never, Context>[] = [];
  readonly #resources: McpResource<Context>[] = [];
  readonly #use: Middleware<Context>[] = [];
  readonly #access: Access = { ranges: [], proxies: [], hosts: [], origins: [], credentials: [] };
  #localhostOnly = false;
  #jsonRoutes = false;

  constructor(options: McpServerOptions<Context> = {}) {
    checkOptions('McpServerBuilder', options, SERVER_OPTIONS);
    this.#options = options;
  }

  /** Serves tools, each with a `<tool>_help` prompt. */
  withTools(tools: readonly Tool<never, Context>[]): this {
    return this.#add(this.#tools, tools);
  }

  /** Serves an agent as a tool that takes `{ message }`. Each call is a new conversation. */
  withAgent(agent: Agent<Context> | Agent, options: ServedAgentOptions): this {
    return this.withTools([agentTool(agent as Agent, options)]);
  }

  /** Serves message templates. */
  withPrompts(prompts: readonly McpPrompt<never, Context>[]): this {
    return this.#add(this.#prompts, prompts);
  }

  /** Serves data by URI or URI template. */
  withResources(resources: readonly McpResource<Context>[]): this {
    return this.#add(this.#resources, resources);
  }

  /** Adds kernel middleware, whose `wrapTool`, `wrapRequest` and `onEvent` see every call. The first is the outermost. */
  use(...middleware: readonly Middleware<Context>[]): this {
    return this.#add(this.#use, middleware);
  }

  /** Also answers `POST /tools/list` and `POST /tools/execute`, for callers without an MCP client. */
  withJsonRoutes(): this {
    this.#jsonRoutes = true;
    return this;
  }

  /** Accepts this token; call it again for more. It throws if the token is not set. `user` names its holder. */
  withBearerToken(token: string | undefined, user?: string): this {
    return this.#add(this.#access.credentials, [bearer(token, user)]);
  }

  /** Accepts this user and password; call it again for more. */
  withBasicAuth(user: string, password: string | undefined): this {
    return this.#add(this.#access.credentials, [basic(user, password)]);
  }

  /** Adds addresses to the address list. Once there is a list, every other address is refused, loopback too. */
  allowIp(...addresses: readonly string[]): this {
    return this.allowCidr(...addresses);
  }

  /** Adds ranges such as `10.0.0.0/8` to the address list. */
  allowCidr(...ranges: readonly string[]): this {
    // An empty list from a missing setting must not come to mean "no restriction".
    if (ranges.length === 0) throw new AgentError('config', 'An address list needs at least one address or range.');
    return this.#add(this.#access.ranges, ranges.map(parseRange));
  }

  /** Refuses every client that is not on this machine. */
  allowLocalhostOnly(): this {
    this.#localhostOnly = true;
    return this;
  }

  /** Trusts `X-Forwarded-For` from these addresses or ranges. */
  trustProxy(...proxies: readonly string[]): this {
    return this.#add(this.#access.proxies, proxies.map(parseRange));
  }

  /** Accepts these names in `Host`, beside `localhost` and IP addresses. */
  allowHost(...hosts: readonly string[]): this {
    return this.#add(this.#access.hosts, hosts.map(parseHost));
  }

  /** Lets web pages of these origins call the server, with CORS. */
  allowOrigin(...origins: readonly string[]): this {
    return this.#add(this.#access.origins, origins.map(parseOrigin));
  }

  /** Listens on 127.0.0.1, or on `host` if the server has credentials or an address list. Port 0 picks a free one. */
  async startOn(
    port: number,
    { host = '127.0.0.1' }: { readonly host?: string } = {},
  ): Promise<McpHttpServer<Context>> {
    const definition = this.#definition();
    const { listen } = await import('./http/listen.js');
    return (await listen(definition, port, host)) as McpHttpServer<Context>;
  }

  /** Gives a web-standard handler and a Node handler, to mount in a server of your own. */
  async handler(): Promise<McpHandler<Context>> {
    const definition = this.#definition();
    const { createHandler } = await import('./http/handler.js');
    return createHandler(definition) as McpHandler<Context>;
  }

  /** Serves the parent process. When stdin closes, calls are cancelled and, unless `exit` is false, the process ends. */
  async startStdio({ exit = true }: { readonly exit?: boolean } = {}): Promise<RunningMcpServer<Context>> {
    const definition = this.#definition();
    const { startStdio } = await import('./stdio.js');
    return startStdio(definition, exit) as RunningMcpServer<Context>;
  }

  #add<Item>(list: Item[], items: readonly Item[]): this {
    if (!Array.isArray(items)) throw new AgentError('config', 'Pass a list, as in withTools([tool]).');
    list.push(...items);
    return this;
  }

  #definition(): HttpDefinition {
    const { ranges, proxies, hosts, origins, credentials } = this.#access;
    if (this.#localhostOnly && ranges.length > 0) {
      const fix = "To allow both, use allowIp('127.0.0.1', '::1') instead.";
      throw new AgentError('config', `allowLocalhostOnly() contradicts allowIp() and allowCidr(). ${fix}`);
    }
    return {
      ...this.#options,
      secrets: [...(this.#options.secrets ?? []), ...credentials.flatMap(({ secret, value }) => [secret, value])],
      tools: [...this.#tools],
      prompts: [...this.#prompts],
      resources: [...this.#resources],
      use: [...this.#use],
      jsonRoutes: this.#jsonRoutes,
      access: {
        ranges: this.#localhostOnly ? LOOPBACK.map(parseRange) : [...ranges],
        proxies: [...proxies],
        hosts: [...hosts],
        origins: [...origins],
        credentials: [...credentials],
      },
    } as HttpDefinition;
  }
}
