import type { AuthProvider, OAuthClientProvider } from '@modelcontextprotocol/client';
import type { McpElicitation, McpElicitationAnswer } from './elicitation.js';

type Eventually<T> = T | Promise<T>;

interface AnyServer {
  /** Shown in `status()`, and never started. */
  readonly disabled?: boolean;
  /** Overrides the hub's `timeoutMs`. */
  readonly timeoutMs?: number;
  /** `legacy` is 2025-11-25 or older, and `stateless` is 2026-07-28. Default: the newest that the server speaks. */
  readonly protocol?: 'legacy' | 'stateless';
  /** Credentials to keep out of results, errors and events, beside those that a name such as `API_KEY` gives away. */
  readonly secrets?: readonly string[];
  /** Texts to keep out of errors and events only, such as the values of a config file's variables. */
  readonly possibleSecrets?: readonly string[];
  /** Shown in the status. `readMcpConfig` names here the keys of an entry that have no effect. */
  readonly warnings?: readonly string[];
}

/** A server that the hub starts, and talks to over stdio. */
export interface McpLocalServer extends AnyServer {
  readonly command: string;
  readonly args?: readonly string[];
  /** Added to HOME, LOGNAME, PATH, SHELL, TERM, USER and the host's certificate and proxy settings. */
  readonly env?: Readonly<Record<string, string>>;
  readonly cwd?: string;
}

/** A server at a URL. */
export interface McpRemoteServer extends AnyServer {
  readonly url: string;
  /** Default `http`, which falls back to `sse` for a server that refuses it. */
  readonly type?: 'http' | 'sse';
  /** Sent to the origin of `url`, and to no other. */
  readonly headers?: Readonly<Record<string, string>>;
  /** A client that was registered beforehand. Without one, the hub registers itself. `scope` is all that it asks for. */
  readonly oauth?: { readonly clientId?: string; readonly clientSecret?: string; readonly scope?: string };
  /** One of the SDK's providers, such as `ClientCredentialsProvider`, in place of the hub's own sign-in. */
  readonly authProvider?: AuthProvider | OAuthClientProvider;
}

/** How to reach one server. */
export type McpServerConfig = McpLocalServer | McpRemoteServer;

/** How users sign in to servers that ask for OAuth. */
export interface McpOAuthOptions {
  /** Where the authorization server sends the browser afterwards. */
  readonly redirectUrl: string;
  /** Sends the user to `url`, and returns the URL that the browser came back to. Without it, use `hub.finishAuth`. */
  readonly authorize?: (request: { server: string; url: string; signal: AbortSignal }) => Eventually<string | URL>;
  /** Keeps tokens and registrations, one text a server. Default: memory. */
  readonly store?: {
    get(key: string): Eventually<string | undefined | null>;
    set(key: string, value: string): unknown;
  };
  /** The URL of the application's client ID metadata document, for servers that take one. */
  readonly clientMetadataUrl?: string;
}

/** What the application decides. A config file can set none of it. */
export interface McpHubOptions {
  /** Tools that run without approval, by server: `true` for all, or the server's own names for them. */
  readonly allow?: Readonly<Record<string, boolean | readonly string[]>>;
  /** Servers whose read-only and idempotent hints let a call run again after a crash. */
  readonly trusted?: readonly string[];
  /** Whether the model is shown the instructions that servers give for their tools. Default `true`. */
  readonly instructions?: boolean;
  /** How long a request may go with neither an answer nor progress. Default 60 s. */
  readonly timeoutMs?: number;
  /** How long a server may take to start and list its tools. Default 60 s. */
  readonly connectTimeoutMs?: number;
  /** How long a model step waits for a starting server whose tools its session has not seen. Default 10 s. */
  readonly startupWaitMs?: number;
  /** The first pause before reconnecting. It doubles up to a minute. Default 500 ms. */
  readonly reconnectDelayMs?: number;
  /** Answers a server's question at once. Without it, a 2026-07-28 server's question pauses the run. */
  readonly onElicit?: (question: McpElicitation, options: { signal: AbortSignal }) => Eventually<McpElicitationAnswer>;
  /** Called when a server's state or tools change. What it throws is ignored. */
  readonly onStatus?: (status: McpServerStatus) => void;
  readonly oauth?: McpOAuthOptions;
  /** What servers are told. Default `agent-works`. */
  readonly clientInfo?: { readonly name: string; readonly version: string };
}

/** A `failed` server is tried again by itself. An `invalid` one has a faulty entry in its config file. */
export type McpServerState =
  'idle' | 'connecting' | 'ready' | 'failed' | 'needs-auth' | 'invalid' | 'disabled' | 'closed';

/** How one server is doing. It holds none of the config's secrets. */
export type McpServerStatus = {
  readonly name: string;
  readonly state: McpServerState;
  /** Its command line or URL. */
  readonly target: string;
  /** Its tools, as the model names them. They stay while it reconnects. */
  readonly tools: readonly string[];
  /** Tools that were left out and settings that have no effect, each with the reason. */
  readonly warnings: readonly string[];
  /** Why it is not ready. */
  readonly error?: string;
  readonly protocolVersion?: string;
  /** Where the user must sign in. */
  readonly authorizationUrl?: string;
};

/** For a request that the application makes itself. */
export interface McpCallOptions {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: { progress: number; total?: number; message?: string }) => void;
}
