import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { AgentError, messageOf } from '@x/agent-base';
import { checkInteger, checkOptions } from '@x/agent-base/kit';
import { appPage } from '../page.js';
import type { StudioOptions } from './options.js';

/** A studio that is listening. */
export interface Studio {
  /** The address to open. It holds the token, so whoever has it can read every session and approve calls. */
  readonly url: string;
  /** Stops listening, and lets the requests and calls in flight finish. */
  close(): Promise<void>;
}

const HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy': "frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
};

/** Serves the studio for a store's sessions, on 127.0.0.1. */
export async function startStudio(options: StudioOptions): Promise<Studio> {
  checkOptions('startStudio()', options, ['store', 'port', 'place', 'by', 'mask', 'agent', 'memory', 'toCase']);
  if (!options?.store) throw new AgentError('config', 'startStudio() needs a `store`.');
  const { port = 0 } = options;
  checkInteger({ port }, 0, 65_535);
  const [{ createServer }, { getRequestListener }, { openApi }, page] = await Promise.all([
    import('node:http'),
    import('@hono/node-server'),
    import('./api.js'),
    appPage(),
  ]);
  const api = await openApi(options);
  const token = process.getBuiltinModule('node:crypto').randomBytes(24).toString('base64url');

  async function respond(request: Request): Promise<Response> {
    const url = new URL(request.url);
    const refusal = whyRefused(request, url, token);
    if (refusal) return new Response(refusal, { status: 403, headers: HEADERS });
    const response =
      url.pathname === '/'
        ? new Response(page, { headers: { 'content-type': 'text/html; charset=utf-8' } })
        : await api.respond(request, url);
    for (const [name, value] of Object.entries(HEADERS)) response.headers.set(name, value);
    return response;
  }

  const server = createServer(getRequestListener(respond, { overrideGlobalObjects: false }));
  await once(server.listen(port, '127.0.0.1'), 'listening').catch(async (cause) => {
    await api.close();
    const why = cause.code === 'EADDRINUSE' ? 'another program uses it' : messageOf(cause);
    throw new AgentError('config', `The studio cannot listen on port ${port}: ${why}.`, { cause });
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`,
    async close() {
      server.close();
      server.closeAllConnections();
      await api.close();
    },
  };
}

/** The token is in no cookie, since a browser sends those to every other port of 127.0.0.1. */
function whyRefused({ headers }: Request, { searchParams }: URL, token: string): string | undefined {
  const host = headers.get('host') ?? '';
  // Any port will do, since an SSH tunnel may change it. Another name means that its DNS was pointed here.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(host)) return 'Open the studio at 127.0.0.1 or localhost.';
  const origin = headers.get('origin');
  if (origin !== null && origin !== `http://${host}`) return 'The studio answers only its own page.';
  const given = headers.get('authorization')?.replace(/^Bearer /, '') ?? searchParams.get('token') ?? '';
  const { createHash, timingSafeEqual } = process.getBuiltinModule('node:crypto');
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  if (timingSafeEqual(digest(given), digest(token))) return undefined;
  return 'Open the whole address that the studio printed when it started. Its token is new each time.';
}
