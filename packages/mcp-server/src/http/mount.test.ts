import { once } from 'node:events';
import { serve } from '@hono/node-server';
import { getConnInfo } from '@hono/node-server/conninfo';
import express from 'express';
import Fastify from 'fastify';
import { Hono } from 'hono';
import { expect, onTestFinished, test, vi } from 'vitest';
import { APPROVE, CLIENTS, connect, echo, INITIALIZE, post } from '../../test/clients.js';
import { McpServerBuilder } from '../index.js';

const MOUNTS = {
  Express: (mcp) => express().use('/mcp', mcp.node).listen(0, '127.0.0.1'),
  'Express after express.json()': (mcp) => express().use(express.json()).use('/mcp', mcp.node).listen(0, '127.0.0.1'),
  async Fastify(mcp) {
    const app = Fastify();
    app.all('/mcp*', (request, reply) => mcp.node(request.raw, reply.hijack().raw, request.body));
    await app.listen({ port: 0, host: '127.0.0.1' });
    return app.server;
  },
  // As version 1 of Hono's adapter does. `Response.json` then gives no instance of the global class.
  'a server that replaces Response'(mcp) {
    const Native = Response;
    vi.stubGlobal('Response', Object.assign(class extends Native {}, { json: Native.json }));
    onTestFinished(() => vi.unstubAllGlobals());
    const fetch = (request) => mcp.fetch(request, { address: '127.0.0.1' });
    return serve({ fetch, port: 0, hostname: '127.0.0.1', overrideGlobalObjects: false });
  },
  // Last, because `serve` replaces the global Request and Response.
  Hono(mcp) {
    const app = new Hono().all('/mcp/*', (c) => mcp.fetch(c.req.raw, getConnInfo(c).remote));
    return serve({ fetch: app.fetch, port: 0, hostname: '127.0.0.1' });
  },
};

test.each(Object.keys(MOUNTS))('mounted in %s, it serves every client and makes its checks', async (name) => {
  const mcp = await new McpServerBuilder({ maxBodyBytes: 2000 })
    .withTools([{ ...echo, needsApproval: true }])
    .withJsonRoutes()
    .withBearerToken('mount-token')
    .allowLocalhostOnly()
    .allowOrigin('https://app.example.com')
    .handler();
  const server = await MOUNTS[name](mcp);
  if (!server.listening) await once(server, 'listening');
  onTestFinished(async () => {
    await mcp.close();
    server.close().closeAllConnections();
  });
  const url = `http://127.0.0.1:${server.address().port}/mcp`;
  const headers = { authorization: 'Bearer mount-token' };

  for (const kind of CLIENTS) {
    const client = await connect(kind, url, { headers, onElicit: () => APPROVE });
    expect((await client.call('echo', { kind })).structuredContent).toEqual({ kind });
  }
  const listed = await post(`${url}/tools/list`, {}, { headers: { ...headers, origin: 'https://app.example.com' } });
  expect(listed).toMatchObject({ status: 200, headers: { 'access-control-allow-origin': 'https://app.example.com' } });
  expect((await post(url, INITIALIZE)).status).toBe(401);
  expect((await post(url, INITIALIZE, { headers: { ...headers, host: 'other.example' } })).status).toBe(403);
  const chunked = { ...headers, 'transfer-encoding': 'chunked' };
  expect((await post(url, { padding: 'a'.repeat(2000) }, { headers: chunked })).status).toBe(413);
});
