import { once } from 'node:events';
import { AgentError, type Middleware, type Tool } from '@x/agent-base';
import { McpServerBuilder } from '@x/mcp-server';
import { type Launched, launch } from '../agents/launch.js';
import { DEFAULT_AGENT } from '../agents/roster.js';
import { version } from '../package-files.js';
import { openProject } from '../project/project.js';
import { maskOf } from '../project/secrets.js';
import { settleTrust } from '../project/trust.js';
import { Terminal } from '../terminal/terminal.js';
import { EXIT, type Flags } from './flags.js';
import { warn } from './report.js';

export interface ServeFlags extends Flags {
  readonly tools?: boolean;
  readonly port?: string;
}

/** `agent-works serve [agent]`. It returns when the server stops. */
export async function serve(given: string | undefined, flags: ServeFlags): Promise<number> {
  const name = given?.toLowerCase() ?? DEFAULT_AGENT;
  const { port, allow } = flags;
  const token = process.env.AGENT_WORKS_TOKEN;
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) < 65_536)) {
    throw new AgentError('invalid_input', `--port takes a number up to 65535, and not "${port}".`);
  }
  if (port !== undefined && !token) {
    throw new AgentError('config', 'Set AGENT_WORKS_TOKEN to a secret, which clients must send as a bearer token.');
  }
  const project = openProject();
  const trusted = (await settleTrust(project, new Terminal(process.stdin, process.stderr), false)) === true;
  const launched = await launch(project, { name, trusted, allow, sandbox: flags.sandbox, warn });
  try {
    const builder = new McpServerBuilder({ name, version: version() });
    const { description = `The agent ${name}.`, use = [] } = launched.definition;
    if (flags.tools) builder.withTools(servable(launched)).use(maskOf(project), allowing(allow), ...use);
    else builder.withAgent(await launched.create(flags), { name, description });
    const stops: Promise<unknown>[] = [once(process, 'SIGINT'), once(process, 'SIGTERM')];
    if (port === undefined) stops.push(once(process.stdin, 'end'));
    const server =
      port === undefined ? await builder.startStdio() : await builder.withBearerToken(token).startOn(Number(port));
    warn(`Serving ${flags.tools ? `the tools of ${name}` : name} on ${'url' in server ? server.url : 'stdio'}`);
    await Promise.race(stops);
    await server.close();
    return EXIT.done;
  } finally {
    await launched.close();
  }
}

/** A plan belongs to a session, which a served tool does not have. */
function servable({ definition }: Launched): Tool[] {
  return (definition.tools ?? []).filter((tool) => tool.name !== 'update_plan');
}

function allowing(tools: readonly string[] = []): Middleware {
  return { wrapTool: ({ tool }, next) => next(tools.includes(tool.name) ? { approval: 'skip' } : {}) };
}
