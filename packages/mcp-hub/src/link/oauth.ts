import { createHash, randomUUID } from 'node:crypto';
import {
  type AuthProvider,
  auth,
  computeScopeUnion,
  extractWWWAuthenticateParams,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  type StoredOAuthClientInformation,
  type StoredOAuthTokens,
  StreamableHTTPClientTransport,
  UnauthorizedError,
} from '@modelcontextprotocol/client';
import { AgentError } from '@x/agent-base';
import { tryParseJson } from '@x/agent-base/kit';
import type { McpOAuthOptions, McpRemoteServer } from '../options.js';
import type { Secrets } from '../secrets.js';

interface Saved {
  readonly v: 1;
  readonly client?: StoredOAuthClientInformation;
  readonly tokens?: StoredOAuthTokens;
}

/** A sign-in that has begun. An earlier one stays open, since the user may be in the middle of it. */
interface Flow {
  readonly verifier: string;
  readonly discovery?: OAuthDiscoveryState;
  url?: URL;
}

/** The OAuth state of one server, across its connections. */
export interface SignIn {
  readonly provider: AuthProvider;
  /** How many sign-ins have been finished. */
  finished: number;
  /** Where the user must go, while a sign-in is open. */
  url(): string | undefined;
  finish(callback: string | URL): Promise<void>;
  /** Deletes the stored tokens and registration. */
  forget(): Promise<void>;
}

const MAX_FLOWS = 64;

export function createSignIn(
  config: McpRemoteServer,
  options: McpOAuthOptions,
  name: string,
  secrets: Secrets,
): SignIn {
  const { clientId, clientSecret, scope } = config.oauth ?? {};
  const { load, save } = credentials(config, options.store ?? new Map(), secrets);
  const flows = new Map<string, Flow>();
  let discovery: OAuthDiscoveryState | undefined;
  let asked: string | undefined;

  const provider: OAuthClientProvider = {
    redirectUrl: options.redirectUrl,
    clientMetadataUrl: options.clientMetadataUrl,
    clientMetadata: {
      client_name: name,
      redirect_uris: [options.redirectUrl],
      scope,
      grant_types: ['authorization_code', 'refresh_token'],
    },
    sdkLogger: {},
    state: () => randomUUID(),
    async clientInformation() {
      const { client } = await load();
      // The saved copy carries its issuer, which keeps the SDK from showing the secret to another.
      return clientId && (client?.client_id ?? clientId) === clientId
        ? { ...client, client_id: clientId, client_secret: clientSecret }
        : client;
    },
    saveClientInformation: (client) =>
      save({ client: client.client_id === clientId ? { client_id: clientId, issuer: client.issuer } : client }),
    tokens: async () => (await load()).tokens,
    saveTokens: (tokens) => save({ tokens }),
    async invalidateCredentials(what) {
      if (what === 'all' || what === 'tokens') await save({ tokens: undefined });
      if ((what === 'all' || what === 'client') && !clientId) await save({ client: undefined });
    },
    // It is given back only to finish a sign-in, so that a server that has moved to another issuer is noticed.
    saveDiscoveryState: (state) => {
      discovery = state;
    },
    saveCodeVerifier(verifier) {
      flows.set(createHash('sha256').update(verifier).digest('base64url'), { verifier, discovery });
      if (flows.size > MAX_FLOWS) flows.delete(flows.keys().next().value as string);
    },
    redirectToAuthorization(url) {
      // Applications hand this URL to a browser or to the system's opener.
      if (!/^https?:$/.test(url.protocol)) throw new AgentError('auth', 'The sign-in page is not an http(s) URL.');
      const flow = flows.get(url.searchParams.get('code_challenge') ?? '');
      if (flow) flow.url = url;
    },
    codeVerifier() {
      throw new AgentError('auth', 'No sign-in is being finished.');
    },
  };

  // One at a time: a refresh token may be good for only one use, and parallel calls all meet its expiry together.
  let renewing: Promise<void> | undefined;
  const renew: AuthProvider['onUnauthorized'] = async ({ response, serverUrl, fetchFn }) => {
    const { resourceMetadataUrl, scope: wanted, error } = extractWWWAuthenticateParams(response);
    const forceReauthorization = error === 'insufficient_scope';
    // A scope in the config is the user's limit, which neither the server's wish nor its metadata may widen.
    if (scope && forceReauthorization && wanted?.split(' ').some((one) => !scope.split(' ').includes(one))) {
      throw new AgentError('auth', `The server wants the scope "${wanted}", and its config allows only "${scope}".`);
    }
    asked = scope || (forceReauthorization ? computeScopeUnion(asked, (await load()).tokens?.scope, wanted) : wanted);
    const outcome = await auth(provider, {
      serverUrl,
      resourceMetadataUrl,
      scope: asked,
      forceReauthorization,
      fetchFn,
    });
    if (outcome !== 'AUTHORIZED') throw new UnauthorizedError();
  };

  const signIn: SignIn = {
    provider: {
      token: async () => (await load()).tokens?.access_token,
      onUnauthorized: (context) =>
        (renewing ??= renew(context).finally(() => {
          renewing = undefined;
        })),
    },
    finished: 0,
    forget: () => save({ tokens: undefined, client: undefined }),
    url: () => [...flows.values()].findLast((flow) => flow.url)?.url?.href,
    async finish(callback) {
      const { searchParams } = new URL(callback, options.redirectUrl);
      const state = searchParams.get('state');
      const flow = [...flows.values()].find(({ url }) => url?.searchParams.get('state') === state);
      if (!flow) throw new AgentError('auth', 'The `state` in this URL belongs to no open sign-in. Sign in again.');
      const authProvider = { ...provider, codeVerifier: () => flow.verifier, discoveryState: () => flow.discovery };
      await new StreamableHTTPClientTransport(new URL(config.url), { authProvider }).finishAuth(searchParams);
      flows.clear();
      signIn.finished++;
    },
  };
  return signIn;
}

function credentials(
  { url, oauth }: McpRemoteServer,
  store: NonNullable<McpOAuthOptions['store']>,
  secrets: Secrets,
): { load(): Promise<Saved>; save(changes: Partial<Saved>): Promise<void> } {
  // By URL, because a name means another server in another project. Hashed, because a URL may hold a key.
  const key = `mcp-oauth-${createHash('sha256')
    .update(`${url} ${oauth?.clientId ?? ''}`)
    .digest('hex')
    .slice(0, 32)}`;
  const noted = (saved: Saved): Saved => {
    const { tokens, client } = saved;
    for (const secret of [tokens?.access_token, tokens?.refresh_token, client?.client_secret]) secrets.add(secret);
    return saved;
  };
  // Read each time, since another process may have refreshed the tokens.
  async function load(): Promise<Saved> {
    // A syntax error would quote the tokens.
    const saved = tryParseJson((await store.get(key)) ?? '{"v":1}') as Saved | undefined;
    if (saved?.v === 1) return noted(saved);
    throw new AgentError('auth', `The OAuth store's entry ${key} is damaged or of a newer format. Delete it.`);
  }
  async function save(changes: Partial<Saved>): Promise<void> {
    await store.set(key, JSON.stringify(noted({ ...(await load()), ...changes })));
  }
  return { load, save };
}
