import { createHash } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { expect, test, vi } from 'vitest';
import { olderServer } from '../../test/older-server.js';
import { call, hubOf, listen } from '../../test/setup.js';

const redirectUrl = 'http://127.0.0.1:1/callback';

/** An MCP server behind an authorization server, whose user consents to anything. */
async function protectedServer() {
  const valid = new Set<string>();
  const grants: string[] = [];
  const leaked: unknown[] = [];
  const wants = { scope: '' };
  const issuer = await listen(async (request, response) => {
    const json = (body: object, status = 200) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    const { origin } = issuer;
    if (request.headers['x-api-key']) leaked.push(request.url);
    if (request.url === '/register') return json({ ...JSON.parse(await text(request)), client_id: 'client' });
    if (request.url !== '/token') {
      const endpoints = {
        authorization_endpoint: `${origin}/authorize`,
        token_endpoint: `${origin}/token`,
        registration_endpoint: `${origin}/register`,
      };
      return json({
        issuer: origin,
        response_types_supported: ['code'],
        code_challenge_methods_supported: ['S256'],
        ...endpoints,
      });
    }
    const form = new URLSearchParams(await text(request));
    const challenge = createHash('sha256')
      .update(form.get('code_verifier') ?? '')
      .digest('base64url');
    if (form.has('code') && form.get('code') !== challenge) return json({ error: 'invalid_grant' }, 400);
    if (form.has('refresh_token') && form.get('refresh_token') !== `refresh-${grants.length}`) {
      return json({ error: 'invalid_grant' }, 400);
    }
    const token = `token-${grants.push(String(form.get('grant_type')))}`;
    valid.add(`Bearer ${token}`);
    return json({ access_token: token, token_type: 'Bearer', refresh_token: `refresh-${grants.length}` });
  });
  const server = olderServer({ streams: false });
  const mcp = await listen((request, response) => {
    if (request.url?.startsWith('/.well-known')) {
      return response.end(JSON.stringify({ resource: mcp.url, authorization_servers: [issuer.origin] }));
    }
    if (!valid.has(request.headers.authorization ?? '')) {
      return response.writeHead(401, { 'www-authenticate': 'Bearer scope="read write"' }).end();
    }
    if (!wants.scope) return server.handle(request, response);
    const challenge = `Bearer error="insufficient_scope", scope="${wants.scope}"`;
    return response.writeHead(403, { 'www-authenticate': challenge }).end();
  });
  return { config: { url: mcp.url, headers: { 'X-Api-Key': 'for the server only' } }, valid, grants, leaked, wants };
}

function consent(url = '') {
  const { searchParams } = new URL(url);
  return `${redirectUrl}?code=${searchParams.get('code_challenge')}&state=${searchParams.get('state')}`;
}

test('a user signs in once; the tokens are stored, refreshed and used by the next hub', async () => {
  const { config, valid, grants, leaked } = await protectedServer();
  const authorize = vi.fn(({ url }) => consent(url));
  const oauth = { redirectUrl, authorize, store: new Map() };
  expect((await call(hubOf({ s: config }, { oauth }), 'mcp__s__count')).text).toBe('1');
  const next = hubOf({ s: config }, { oauth });
  await next.connectAll();
  valid.clear();
  expect((await call(next, 'mcp__s__count')).text).toBe('2');
  expect(authorize).toHaveBeenCalledOnce();
  expect(grants).toEqual(['authorization_code', 'refresh_token']);
  expect(leaked).toEqual([]);
});

test('without `authorize`, the status has the URL, and only its own callback finishes it', async () => {
  const hub = hubOf({ s: (await protectedServer()).config }, { oauth: { redirectUrl } });
  const [{ state, authorizationUrl }] = await hub.connectAll();
  expect(state).toBe('needs-auth');
  await hub.connectAll();
  await expect(hub.finishAuth('s', `${consent(authorizationUrl)}x`)).rejects.toThrow('belongs to no open sign-in');
  expect(await hub.finishAuth('s', consent(authorizationUrl))).toMatchObject({
    state: 'ready',
    authorizationUrl: undefined,
  });
  await expect(hub.finishAuth('s', consent(authorizationUrl))).rejects.toMatchObject({ code: 'auth' });
});

test('calls that are turned away together share one sign-in', async () => {
  const { config, valid } = await protectedServer();
  const authorize = vi.fn(({ url }) => consent(url));
  const store = new Map();
  const hub = hubOf({ s: config }, { oauth: { redirectUrl, authorize, store } });
  await hub.connectAll();
  valid.clear();
  store.clear();
  const results = await Promise.all([1, 2, 3].map(() => call(hub, 'mcp__s__count')));
  expect(results.map(({ text }) => text).sort()).toEqual(['1', '2', '3']);
  expect(authorize).toHaveBeenCalledTimes(2);
});

test('parallel calls do not spend a single-use refresh token twice', async () => {
  const { config, valid } = await protectedServer();
  const authorize = vi.fn(({ url }) => consent(url));
  const hub = hubOf({ s: config }, { oauth: { redirectUrl, authorize } });
  await hub.connectAll();
  valid.clear();
  const results = await Promise.all([1, 2, 3].map(() => call(hub, 'mcp__s__count')));
  expect(results.map(({ status }) => status)).toEqual(['ok', 'ok', 'ok']);
  expect(authorize).toHaveBeenCalledOnce();
});

test('a user who declines is not asked again unprompted', async () => {
  const authorize = vi.fn(({ url }) => consent(url).replace(/code=[^&]+/, 'error=access_denied'));
  const hub = hubOf({ s: (await protectedServer()).config }, { oauth: { redirectUrl, authorize } });
  expect(await hub.connectAll()).toMatchObject([
    { state: 'needs-auth', error: expect.stringContaining('access_denied') },
  ]);
  expect(authorize).toHaveBeenCalledOnce();
});

test('a scope in the config is all that is asked for, whatever the server wants', async () => {
  const { config, wants } = await protectedServer();
  const authorize = vi.fn(({ url }) => consent(url));
  const hub = hubOf({ s: { ...config, oauth: { scope: 'read' } } }, { oauth: { redirectUrl, authorize } });
  await hub.connectAll();
  wants.scope = 'write';
  expect(await call(hub, 'mcp__s__count')).toEqual({
    status: 'error',
    text: expect.stringContaining('wants the scope "write", and its config allows only "read"'),
  });
  expect(authorize.mock.calls.map(([{ url }]) => new URL(url).searchParams.get('scope'))).toEqual(['read']);
});
