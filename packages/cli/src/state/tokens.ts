import { join } from 'node:path';
import { AgentError } from '@x/agent-base';
import type { McpOAuthOptions } from '@x/mcp-hub';
import type { Project } from '../project/project.js';
import { addSecret } from '../project/secrets.js';
import { readRecord, writeRecord } from './records.js';

/** Fixed, since a client is registered with its redirect address. */
const DEFAULT_PORT = '38976';

/** How the command signs in to MCP servers. Tokens are kept by the server's URL, for all of the user's folders. */
export function oauthOf(project: Project): McpOAuthOptions {
  const port = process.env.AGENT_WORKS_OAUTH_PORT || DEFAULT_PORT;
  if (!/^[1-9]\d*$/.test(port) || Number(port) > 65_535) {
    throw new AgentError('config', `AGENT_WORKS_OAUTH_PORT takes a number up to 65535, and not "${port}".`);
  }
  const fileOf = (key: string): string => join(project.home, 'sign-ins', `${key}.json`);
  const masked = (saved: string): string => {
    for (const [, name = '', value = ''] of saved.matchAll(/"(\w+_token|client_secret)":"([^"]+)"/g)) {
      addSecret(project, `MCP_${name.toUpperCase()}`, value);
    }
    return saved;
  };
  return {
    redirectUrl: `http://127.0.0.1:${port}/callback`,
    store: {
      get(key) {
        const { saved } = readRecord(fileOf(key));
        return typeof saved === 'string' ? masked(saved) : undefined;
      },
      set: (key, saved) => writeRecord(fileOf(key), { saved: masked(saved) }),
    },
  };
}
