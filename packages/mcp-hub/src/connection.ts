import { setTimeout as sleep } from 'node:timers/promises';
import type { Client, RequestOptions } from '@modelcontextprotocol/client';
import { AgentError, cutText, MAX_TIMER_MS, messageOf } from '@x/agent-base';
import { backoffMs, deadline } from '@x/agent-base/kit';
import { type Authorize, authorizer, MAX_SIGN_INS } from './authorize.js';
import type { Settings } from './check.js';
import type { Call, CallResult } from './link/call.js';
import type { Link } from './link/link.js';
import type { SignIn } from './link/oauth.js';
import type { ListedTool } from './listing.js';
import type { McpCallOptions, McpServerConfig, McpServerState } from './options.js';
import { type Secrets, secretsOf } from './secrets.js';
import { waitFor } from './wait.js';

const MAX_DELAY_MS = 60_000;
/** A server that dies sooner after starting goes on backing off. */
const STABLE_MS = 10_000;
const RELIST_PAUSE_MS = 100;
/** Some servers announce a change whenever they are asked for their list. */
const MAX_RELISTS = 3;
const MAX_MESSAGE = 2000;

/** The SDK is loaded with the first connection. */
let sdk: typeof import('./link/index.js');

/** One server for as long as it is in the hub: it connects, keeps its tools listed, and reconnects. */
export class Connection {
  readonly name: string;
  readonly config: McpServerConfig;
  readonly secrets: Secrets;
  state: McpServerState;
  error?: string;
  protocolVersion?: string;
  /** Like the tools, they stay while the server reconnects. */
  instructions?: string;
  tools: readonly ListedTool[] = [];
  warnings: readonly string[] = [];
  signIn?: SignIn;
  /** Set while the tools are being listed, on the first connection or after a change. */
  listing?: { readonly since: number; readonly done: Promise<void> };
  readonly #settings: Settings;
  readonly #onChange: () => void;
  readonly #authorize: Authorize;
  readonly #closed = new AbortController();
  /** Every link that may still hold a process or a socket. */
  readonly #links = new Set<Link>();
  #link?: Link;
  #connecting?: Promise<void>;
  #retiring?: Promise<void>;
  #retry?: NodeJS.Timeout;
  #failures = 0;
  #readyAt = 0;
  #stale = false;

  constructor(name: string, config: McpServerConfig, settings: Settings, onChange: () => void) {
    this.name = name;
    this.config = config;
    this.secrets = secretsOf(config);
    this.state = config.disabled ? 'disabled' : 'idle';
    this.#settings = { ...settings, timeoutMs: Math.min(config.timeoutMs ?? settings.timeoutMs, MAX_TIMER_MS) };
    this.#onChange = onChange;
    this.#authorize = authorizer(name, settings.oauth, this.#closed.signal);
  }

  get closed(): AbortSignal {
    return this.#closed.signal;
  }

  get timeoutMs(): number {
    return this.#settings.timeoutMs;
  }

  /** Connects now, unless that is done or under way. A failure shows in `state`. */
  connect(): Promise<void> {
    if (this.#connecting) return this.#connecting;
    if (!['idle', 'failed', 'needs-auth'].includes(this.state)) return Promise.resolve();
    const isFirst = this.state === 'idle';
    clearTimeout(this.#retry);
    this.#connecting = this.#connect().finally(() => {
      this.#connecting = undefined;
      if (isFirst) this.listing = undefined;
      if (this.#stale) void this.relist();
    });
    if (isFirst) this.listing = { since: Date.now(), done: this.#connecting };
    this.#set('connecting', this.error);
    return this.#connecting;
  }

  /** Lists the tools again. Changes that are announced meanwhile cost one more listing in all. */
  relist(): Promise<void> {
    this.#stale = true;
    if (this.#connecting || !this.#link) return this.#connecting ?? Promise.resolve();
    this.listing ??= {
      since: Date.now(),
      done: this.#relist().finally(() => {
        this.listing = undefined;
      }),
    };
    return this.listing.done;
  }

  call(call: Call): Promise<CallResult> {
    const { timeoutMs, onElicit } = this.#settings;
    return this.request((link) => sdk.sendCall(link, call, timeoutMs, onElicit !== undefined), call.signal);
  }

  /** A request other than a tool call. */
  ask<T>(send: (client: Client, options: RequestOptions) => Promise<T>, given: McpCallOptions = {}): Promise<T> {
    const { signal, onProgress } = given;
    const options = { signal, timeout: this.timeoutMs, onprogress: onProgress, resetTimeoutOnProgress: true };
    return this.request(({ client }) => send(client, options), signal);
  }

  /** Runs a request. It is sent again only when it is known not to have been carried out. */
  async request<T>(work: (link: Link) => Promise<T>, signal?: AbortSignal): Promise<T> {
    let signIns = 0;
    let resent = false;
    for (;;) {
      const link = this.#link ?? (await this.ready(signal));
      const signedIn = this.signIn?.finished;
      try {
        return await link.use(work);
      } catch (thrown) {
        if (signal?.aborted) throw this.#error('cancelled', 'was told to cancel the request');
        const { kind, message } = link.failureOf(thrown);
        if (kind === 'refused') throw this.#error('mcp_refused', 'refused the request', message);
        if (kind === 'unknown') {
          void link.check();
          throw this.#error('mcp_unknown_outcome', 'gave no answer', message);
        }
        if (kind === 'auth') {
          // The user has signed in since this was sent.
          if (signedIn !== this.signIn?.finished && signIns++ < MAX_SIGN_INS) continue;
          await waitFor(this.#authorize(this.signIn, message, signIns++), signal).catch((failure) => {
            this.#markLost(link, messageOf(failure), 'needs-auth');
            throw this.#error('auth', 'needs authorization', messageOf(failure));
          });
        } else {
          this.#markLost(link, message);
          if (resent) throw this.#error('mcp_unavailable', 'is not available, so nothing was done', message);
          resent = true;
        }
      }
    }
  }

  /** The open link, after connecting if need be. */
  async ready(signal?: AbortSignal): Promise<Link> {
    await waitFor(this.connect(), signal);
    if (this.#link) return this.#link;
    if (signal?.aborted) throw this.#error('cancelled', 'was still connecting when the request was cancelled');
    if (this.state === 'needs-auth') throw this.#error('auth', 'needs authorization', this.error);
    throw this.#error(
      'mcp_unavailable',
      'is not available, so nothing was done',
      this.error ?? `The server is ${this.state}.`,
    );
  }

  async finishAuth(callback: string | URL): Promise<void> {
    if (!this.signIn) throw this.#error('config', 'has no sign-in to finish');
    await this.signIn.finish(callback).catch((thrown) => {
      throw this.#error('auth', 'did not accept the sign-in', messageOf(thrown));
    });
    await this.connect();
  }

  async signOut(): Promise<void> {
    await this.connect();
    if (!this.signIn) throw this.#error('config', 'has no sign-in');
    await this.signIn.forget();
    if (this.#link) this.#markLost(this.#link, 'The user has signed out.', 'needs-auth');
    await this.connect();
  }

  async close(): Promise<void> {
    this.#link = undefined;
    this.#closed.abort();
    clearTimeout(this.#retry);
    this.#set('closed');
    await Promise.all([...this.#links].map((link) => link.close()));
  }

  /** A server's text, fit for an error or an event. */
  clean(text: string): string {
    return cutText(this.secrets.hide(text), MAX_MESSAGE);
  }

  async #connect(): Promise<void> {
    try {
      sdk ??= await import('./link/index.js');
      // Two copies of a local server may fight over a file or a port.
      if ('command' in this.config) await this.#retiring;
      for (let signIns = 0; ; signIns++) {
        try {
          return await this.#open();
        } catch (thrown) {
          if (!isAuth(thrown)) throw thrown;
          await this.#authorize(this.signIn, messageOf(thrown), signIns);
        }
      }
    } catch (thrown) {
      this.#fail(messageOf(thrown), isAuth(thrown) ? 'needs-auth' : 'failed');
    }
  }

  async #open(): Promise<void> {
    const { config, name } = this;
    const settings = this.#settings;
    if ('url' in config && settings.oauth && !config.authProvider) {
      this.signIn ??= sdk.createSignIn(config, settings.oauth, settings.clientInfo.name, this.secrets);
    }
    this.#closed.signal.throwIfAborted();
    const { signal, clear } = deadline(settings.connectTimeoutMs, this.#closed.signal);
    let link: Link | undefined;
    try {
      link = await sdk.openLink(config, {
        server: name,
        settings,
        signal,
        signIn: this.signIn?.provider,
        links: this.#links,
        onToolsChanged: () => void this.relist(),
        onLost: (lost, why) => this.#markLost(lost, why),
      });
      this.#stale = false;
      Object.assign(this, await link.listTools(signal));
      signal.throwIfAborted();
    } catch (thrown) {
      if (!link) throw thrown;
      const { kind, message } = link.failureOf(thrown);
      await link.close();
      throw new AgentError(
        kind === 'auth' ? 'auth' : 'tool_listing',
        `The server's tools could not be listed. ${message}`,
      );
    } finally {
      clear();
    }
    this.#link = link;
    this.#readyAt = Date.now();
    this.protocolVersion = link.client.getNegotiatedProtocolVersion();
    this.instructions = link.client.getInstructions();
    this.#set('ready');
  }

  async #relist(): Promise<void> {
    for (let lists = 0; this.#stale && this.#link; lists++) {
      if (lists === MAX_RELISTS) return this.#retryLater(() => this.relist());
      this.#stale = false;
      try {
        Object.assign(this, await this.request((link) => link.listTools()));
      } catch (thrown) {
        this.warnings = [`The server's tools could not be listed again, so the last list stays. ${messageOf(thrown)}`];
        if (this.#link) this.#retryLater(() => this.relist());
      }
      this.#onChange();
      if (this.#stale) await sleep(RELIST_PAUSE_MS);
    }
  }

  #markLost(link: Link, why: string, state: 'failed' | 'needs-auth' = 'failed'): void {
    if (link !== this.#link) return;
    this.#link = undefined;
    this.#retiring = link.retire();
    if (Date.now() - this.#readyAt > STABLE_MS) this.#failures = 0;
    this.#fail(why, state);
  }

  #fail(why: string, state: 'failed' | 'needs-auth'): void {
    if (state === 'failed') this.#retryLater(() => this.connect());
    this.#set(state, this.clean(why));
  }

  /** Tries again after a pause that doubles. */
  #retryLater(retry: () => Promise<void>): void {
    clearTimeout(this.#retry);
    if (this.state === 'closed') return;
    this.#retry = setTimeout(retry, backoffMs(this.#failures++, this.#settings.reconnectDelayMs, MAX_DELAY_MS)).unref();
  }

  #set(state: McpServerState, error?: string): void {
    if (this.state === 'closed') return;
    this.state = state;
    this.error = error;
    this.#onChange();
  }

  /** It has no `cause`, which could hold a secret. */
  #error(code: string, what: string, why?: string): AgentError {
    return new AgentError(code, `The MCP server "${this.name}" ${what}.${why ? ` ${this.clean(why)}` : ''}`);
  }
}

function isAuth(thrown: unknown): boolean {
  return thrown instanceof AgentError && thrown.code === 'auth';
}
