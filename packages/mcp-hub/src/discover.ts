import type {
  CacheableRequestOptions,
  Client,
  Prompt,
  Resource,
  ResourceTemplateType,
} from '@modelcontextprotocol/client';
import { type McpToolInfo, messageOf } from '@x/agent-base';
import type { Connection } from './connection.js';

/** All that one server offers, under its own names. */
export interface McpDiscovery {
  readonly server: string;
  /** The server's advice on its use. */
  readonly instructions?: string;
  readonly tools: readonly McpToolInfo[];
  readonly resources: readonly Resource[];
  readonly resourceTemplates: readonly ResourceTemplateType[];
  readonly prompts: readonly Prompt[];
  /** Why a list is missing. */
  readonly errors: readonly string[];
}

const METHOD_NOT_FOUND = -32601;

export async function discover(connection: Connection): Promise<McpDiscovery> {
  await (connection.state === 'ready' ? connection.relist() : connection.connect());
  const isReady = connection.state === 'ready';
  const errors = isReady ? [] : [connection.error ?? `The server is ${connection.state}.`];

  async function ask<T>(
    send: (client: Client, options: CacheableRequestOptions) => Promise<T>,
  ): Promise<T | undefined> {
    if (!isReady) return undefined;
    // Many servers with resources have no handler for templates.
    const unlessMissing = (thrown: { code?: unknown }): undefined => {
      if (thrown.code !== METHOD_NOT_FOUND) throw thrown;
    };
    return connection
      .ask((client, options) => send(client, { ...options, cacheMode: 'refresh' }).catch(unlessMissing))
      .catch((thrown) => void errors.push(messageOf(thrown)));
  }

  const [resources, templates, prompts] = await Promise.all([
    ask((client, options) => client.listResources(undefined, options)),
    ask((client, options) => client.listResourceTemplates(undefined, options)),
    ask((client, options) => client.listPrompts(undefined, options)),
  ]);
  return {
    server: connection.name,
    instructions: connection.instructions,
    tools: connection.tools,
    resources: resources?.resources ?? [],
    resourceTemplates: templates?.resourceTemplates ?? [],
    prompts: prompts?.prompts ?? [],
    errors,
  };
}
