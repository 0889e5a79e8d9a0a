import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as ClientV1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as StdioV1 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as HttpV1 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { onTestFinished } from 'vitest';

export const CLIENTS = ['1.x', '2.x on 2025-11-25', '2.x on 2026-07-28'];
export const APPROVE = { action: 'accept', content: { approve: true } };

export const tool = (name, execute, rest = {}) => ({
  name,
  description: name,
  input: { type: 'object' },
  execute,
  ...rest,
});
export const echo = tool('echo', (args) => args);
export const textOf = (result) => result.content.map((block) => block.text).join('');

/** Starts a server that ends with the test. */
export async function start(builder, options = undefined) {
  const server = await builder.startOn(0, options);
  onTestFinished(() => server.close());
  return server;
}

/** Connects a real client to a URL, or to `{ command, args }`. */
export async function connect(kind, target, { headers, onElicit } = {}) {
  const old = kind === '1.x';
  const capabilities = onElicit ? { elicitation: {} } : {};
  const versionNegotiation = kind.endsWith('2026-07-28') ? { mode: { pin: '2026-07-28' } } : undefined;
  const client = new (old ? ClientV1 : Client)({ name: 'test', version: '1' }, { capabilities, versionNegotiation });
  if (onElicit)
    client.setRequestHandler(old ? ElicitRequestSchema : 'elicitation/create', ({ params }) => onElicit(params));
  const transport =
    typeof target === 'string'
      ? new (old ? HttpV1 : StreamableHTTPClientTransport)(new URL(target), { requestInit: { headers } })
      : new (old ? StdioV1 : StdioClientTransport)({ ...target, stderr: 'ignore' });
  await client.connect(transport);
  onTestFinished(() => client.close());
  const call = (name, args = {}, options = undefined) =>
    old
      ? client.callTool({ name, arguments: args }, undefined, options)
      : client.callTool({ name, arguments: args }, options);
  return Object.assign(client, { call });
}

/** A POST with full control of the headers, which `fetch` does not give. */
export function post(url, body, { headers, ...options } = {}) {
  const all = { 'content-type': 'application/json', accept: 'application/json, text/event-stream', ...headers };
  return new Promise((resolve, reject) => {
    request(url, { method: 'POST', headers: all, agent: false, ...options }, async (response) =>
      resolve({ status: response.statusCode, headers: response.headers, text: await text(response) }),
    )
      .on('error', reject)
      .end(typeof body === 'string' ? body : JSON.stringify(body));
  });
}

export const INITIALIZE = {
  ...{ jsonrpc: '2.0', id: 1, method: 'initialize' },
  params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'test', version: '1' } },
};

/** One round of a call on revision 2026-07-28, which a real client would carry on by itself. */
export async function round(url, params, headers = {}) {
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientCapabilities': { elicitation: {} },
  };
  const routing = { 'mcp-protocol-version': '2026-07-28', 'mcp-method': 'tools/call', 'mcp-name': params.name };
  const message = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { ...params, _meta } };
  return JSON.parse((await post(url, message, { headers: { ...routing, ...headers } })).text);
}
