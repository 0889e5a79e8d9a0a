import { once } from 'node:events';
import { AgentError, abortable, messageOf } from '@x/agent-base';

/** Waits for a browser to come back from a sign-in. */
export interface RedirectListener {
  /** The URL that the browser came back to, for `hub.finishAuth`. It rejects once the listener's signal aborts. */
  readonly returned: Promise<string>;
}

const PAGE = 'The answer has been passed on. You can close this page.';

/**
 * Listens on this machine, at the `redirect_uri` of an `authorizationUrl`, until the browser comes back or `signal` aborts.
 * Requests without that sign-in's `state` are turned away, since any web page can send one.
 */
export async function listenForRedirect(authorizationUrl: string, signal: AbortSignal): Promise<RedirectListener> {
  const { searchParams } = new URL(authorizationUrl);
  const redirect = new URL(searchParams.get('redirect_uri') ?? '');
  if (redirect.protocol !== 'http:' || redirect.hostname !== '127.0.0.1') {
    throw new AgentError('config', `\`redirectUrl\` must begin with http://127.0.0.1, and is ${redirect.href}.`);
  }
  const server = (await import('node:http')).createServer();
  const returned = new Promise<string>((resolve) => {
    server.on('request', ({ url = '' }, response) => {
      const given = URL.canParse(url, redirect.href) ? new URL(url, redirect) : undefined;
      const isOurs =
        given?.pathname === redirect.pathname && given.searchParams.get('state') === searchParams.get('state');
      response.writeHead(isOurs ? 200 : 404, { 'content-type': 'text/plain', connection: 'close' });
      response.end(isOurs ? PAGE : 'No sign-in waits for this.', () => isOurs && resolve(given.href));
    });
  });
  await once(server.listen(Number(redirect.port || 80), redirect.hostname), 'listening').catch((cause) => {
    throw new AgentError('auth', `Could not listen at ${redirect.host} for the sign-in: ${messageOf(cause)}`, {
      cause,
    });
  });
  const ended = abortable(returned, signal).finally(() => server.close().closeAllConnections());
  // A caller that has given up need not look at it.
  ended.catch(() => {});
  return { returned: ended };
}
