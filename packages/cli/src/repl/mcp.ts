import { AgentError, abortable, onAbort } from '@x/agent-base';
import { listenForRedirect, type McpHub, type McpServerStatus } from '@x/mcp-hub';
import { openInBrowser } from '../terminal/desktop.js';
import { plural } from '../terminal/text.js';
import type { CliCommandContext } from './command.js';

type Dialogue = Pick<CliCommandContext, 'print' | 'ask' | 'signal'>;

/** Lists the servers, or with `login NAME` or `logout NAME` signs in or out. */
export async function runMcp(hub: McpHub | undefined, args: string, dialogue: Dialogue): Promise<string> {
  if (!hub) return 'There are no MCP servers. They come from the .mcp.json of a trusted folder.';
  const [, verb, name = ''] = /^(login|logout)\s+(.+)$/is.exec(args) ?? [];
  if (args && !verb) throw new AgentError('invalid_input', 'Say "login" or "logout", and then the name of a server.');
  if (verb?.toLowerCase() === 'logout') return lineOf(await hub.signOut(name));
  const servers = await abortable(hub.connectAll(), dialogue.signal);
  if (!verb) return servers.map(lineOf).join('\n');
  const server = servers.find((one) => one.name === name);
  if (!server) throw new AgentError('invalid_input', `There is no MCP server "${name}".`);
  if (!server.authorizationUrl) return `${lineOf(server)} It has not asked for a sign-in.`;
  return lineOf(await hub.finishAuth(name, await signIn(server.authorizationUrl, dialogue)));
}

/** Gives the address that the browser came back to. One on another machine cannot reach us, so it can be pasted. */
async function signIn(url: string, { print, ask, signal }: Dialogue): Promise<string> {
  const done = new AbortController();
  const forget = onAbort(signal, () => done.abort(signal.reason));
  try {
    const { returned } = await listenForRedirect(url, done.signal);
    print(`Sign in at this address. If the browser is on another machine, paste the address that it ends at.\n${url}`);
    openInBrowser(url);
    const pasted = ask('Address: ', done.signal).then((line) => line?.trim() || returned);
    return await Promise.race([returned, pasted]);
  } finally {
    forget();
    done.abort();
  }
}

function lineOf({ name, state, tools, error, authorizationUrl }: McpServerStatus): string {
  if (state === 'ready') return `${name} is ready, with ${plural(tools.length, 'tool')}.`;
  if (authorizationUrl) return `${name} needs a sign-in: /mcp login ${name}`;
  return `${name} is ${state === 'disabled' ? 'disabled' : 'not available'}. ${error ?? ''}`.trim();
}
