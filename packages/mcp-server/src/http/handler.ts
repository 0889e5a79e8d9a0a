import {
  createMcpHandler,
  DEFAULT_MAX_REQUEST_BODY_SIZE,
  isJsonContentType,
  isLegacyRequest,
  PARSE_ERROR,
  readRequestBody,
} from '@modelcontextprotocol/server';
import { AgentError, checkRange, type Tool } from '@x/agent-base';
import { deadline } from '@x/agent-base/kit';
import { Catalog } from '../catalog.js';
import { Connection, type Identity } from '../connection.js';
import type { Definition, McpHandler } from '../definition.js';
import { runsCommands } from '../tools/describe.js';
import { reportError } from '../tools/runner.js';
import type { Access } from './access.js';
import { createGate } from './gate.js';
import { executeTool, JSON_ROUTE, listTools } from './json-routes.js';
import { type Body, type Endpoint, nodeHandler } from './node.js';
import { refusal } from './refusal.js';
import { Sessions } from './sessions.js';

export interface HttpDefinition extends Definition {
  readonly access: Access;
  readonly jsonRoutes: boolean;
}

const DEFAULT_MAX_SESSIONS = 2000;

export function createHandler(definition: HttpDefinition): McpHandler<unknown> {
  const { access, jsonRoutes } = definition;
  const { maxBodyBytes = DEFAULT_MAX_REQUEST_BODY_SIZE, maxSessions = DEFAULT_MAX_SESSIONS } = definition;
  checkRange({ maxBodyBytes, maxSessions }, 1);
  const catalog = new Catalog(definition);
  requireCredentialsForCommands(definition.tools, access);
  const gate = createGate(access);
  const sessions = new Sessions(catalog, maxSessions);
  const modern = createMcpHandler(() => new Connection(catalog, 'modern'), { legacy: 'reject' });
  const closing = new AbortController();

  function execute(body: unknown, identity: Identity, request: Request): Promise<Response> {
    const { signal, clear } = deadline(Infinity, request.signal, closing.signal);
    return executeTool(catalog, body, identity, signal).finally(clear);
  }

  async function respond(request: Request, identity: Identity, body: Body): Promise<Response> {
    if (closing.signal.aborted) return refusal(503, 'The server has closed.');
    if (body === 'too-large') return refusal(413, `The request body is over the limit of ${maxBodyBytes} bytes.`);
    const isPost = request.method === 'POST';
    const route = jsonRoutes ? JSON_ROUTE.exec(new URL(request.url).pathname)?.[1] : undefined;
    if (route && !isPost) return refusal(405, 'Use POST.', { allow: 'POST' });
    if (route === 'list') return listTools(catalog);
    // A web page can post other types without a preflight.
    if (isPost && !isJsonContentType(request.headers.get('content-type'))) {
      return refusal(415, 'Content-Type must be application/json.');
    }
    let parsedBody: unknown;
    try {
      if (isPost) parsedBody = 'text' in body ? JSON.parse(body.text) : body.parsed;
    } catch {
      return refusal(400, 'The request body is not valid JSON.', undefined, PARSE_ERROR);
    }
    if (route) return execute(parsedBody, identity, request);
    const options = { parsedBody, authInfo: { token: '', clientId: identity.user ?? '', scopes: [], extra: identity } };
    return (await isLegacyRequest(request, parsedBody))
      ? sessions.fetch(request, options)
      : modern.fetch(request, options);
  }

  const endpoint: Endpoint = {
    gate,
    maxBodyBytes,
    respond: (request, identity, body) =>
      respond(request, identity, body).catch((error) => {
        reportError(definition, error);
        return refusal(500, 'Internal server error.');
      }),
  };

  return {
    node: nodeHandler(endpoint),
    fetch: (request, connection) => serveWeb(endpoint, request, connection?.address),
    setTools(tools) {
      requireCredentialsForCommands(tools, access);
      catalog.setTools(tools);
      modern.notify.toolsChanged();
      modern.notify.promptsChanged();
      for (const connection of sessions.connections) connection.toolsChanged();
    },
    resourceUpdated(uri) {
      modern.notify.resourceUpdated(uri);
      for (const connection of sessions.connections) connection.resourceUpdated(uri);
    },
    async close() {
      closing.abort();
      await Promise.all([modern.close(), ...sessions.connections.map((connection) => connection.close())]);
    },
  };
}

async function serveWeb(endpoint: Endpoint, request: Request, address: string | undefined): Promise<Response> {
  // HTTP/2 and hand-made requests have their host only in the URL.
  const header = (name: string): string | undefined =>
    request.headers.get(name) ?? (name === 'host' ? new URL(request.url).host : undefined);
  const { identity, response: ended, cors = {} } = endpoint.gate({ method: request.method, address, header });
  const response = identity ? await endpoint.respond(request, identity, await readBody(endpoint, request)) : ended;
  for (const [name, value] of Object.entries(cors)) response.headers.set(name, value);
  return response;
}

async function readBody({ maxBodyBytes }: Endpoint, request: Request): Promise<Body> {
  if (request.bodyUsed)
    throw new AgentError('config', 'The body has been read. Mount the handler before what reads it.');
  const body = await readRequestBody(request, maxBodyBytes);
  return body.tooLarge ? 'too-large' : body;
}

function requireCredentialsForCommands(tools: readonly Tool[], { credentials }: Access): void {
  const tool = credentials.length === 0 && tools.find(runsCommands);
  if (!tool) return;
  throw new AgentError(
    'config',
    `The tool "${tool.name}" may run commands, so it needs withBearerToken() or withBasicAuth(), even on localhost. ` +
      'If it is an agent that runs none, give it annotations: { runsCommands: false }.',
  );
}
