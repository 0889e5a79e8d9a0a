import type { JsonObject, Tool } from '@x/agent-base';
import type { Settings } from './check.js';
import { Connection } from './connection.js';
import type { ListedTool } from './listing.js';
import type { McpServerConfig, McpServerStatus } from './options.js';
import { targetOf } from './secrets.js';
import { toTool } from './tools.js';

/** A server as the hub shows it. `tools` and `status` are replaced only when they change. */
export interface Server {
  readonly connection: Connection;
  tools: readonly Tool<JsonObject>[];
  /** By the server's own names. */
  listed: ReadonlyMap<string, ListedTool>;
  status: McpServerStatus;
}

export function createServer(
  name: string,
  config: McpServerConfig,
  settings: Settings,
  onChange: (server: Server) => void,
): Server {
  const connection = new Connection(name, config, settings, update);
  const target = connection.secrets.hide(targetOf(config));
  const status = { name, state: connection.state, target, tools: [], warnings: config.warnings ?? [] };
  const server: Server = { connection, tools: [], listed: new Map(), status };
  // A tool that is listed again unchanged stays the same object, so the kernel neither converts nor encodes it again.
  let byDefinition = new Map<string, Tool<JsonObject>>();
  let lastListed: readonly ListedTool[] = connection.tools;

  function updateTools(): void {
    if (connection.tools === lastListed) return;
    lastListed = connection.tools;
    byDefinition = new Map(
      lastListed.map((listed) => {
        const definition = JSON.stringify(listed);
        return [definition, byDefinition.get(definition) ?? toTool(connection, listed, settings)];
      }),
    );
    const tools = [...byDefinition.values()];
    if (tools.length !== server.tools.length || tools.some((tool, index) => tool !== server.tools[index])) {
      server.tools = tools;
      server.listed = new Map(lastListed.map((listed) => [listed.name, listed]));
    }
  }

  function update(): void {
    const toolsBefore = server.tools;
    updateTools();
    const { state, error, protocolVersion, signIn } = connection;
    const next: McpServerStatus = {
      name,
      state,
      target,
      tools: server.tools.map((tool) => tool.name),
      warnings: [...status.warnings, ...connection.warnings.map((warning) => connection.clean(warning))],
      error,
      protocolVersion,
      authorizationUrl: state === 'needs-auth' ? signIn?.url() : undefined,
    };
    if (toolsBefore === server.tools && JSON.stringify(next) === JSON.stringify(server.status)) return;
    server.status = next;
    onChange(server);
  }

  return server;
}

/** Stands for an entry of a config file that could not be used. */
export function invalidServer(name: string, error: string, settings: Settings): Server {
  const server = createServer(name, { command: '', disabled: true }, settings, () => {});
  server.connection.state = 'invalid';
  server.connection.error = error;
  server.status = { ...server.status, state: 'invalid', error };
  return server;
}
