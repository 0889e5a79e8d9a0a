import { setTimeout as sleep } from 'node:timers/promises';
import {
  Client,
  type JSONRPCMessage,
  type McpSubscription,
  SseError,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import { AgentError, isRecord } from '@x/agent-base';
import type { Settings } from '../check.js';
import { toElicitation, withDefaults } from '../elicitation.js';
import { inStableOrder, type ListedTool, MAX_PAGES, repairTools } from '../listing.js';
import { waitFor } from '../wait.js';
import { type Failure, failureOf } from './failure.js';
import { ProcessTransport } from './process-transport.js';
import { repairResult } from './repair-result.js';

export interface LinkOptions {
  readonly server: string;
  readonly settings: Settings;
  /** A link is in here for as long as it may hold a process or a socket. */
  readonly links: Set<Link>;
  onToolsChanged(): void;
  onLost(link: Link, why: string): void;
}

/** `probe` gives up on the newest revision after a short silence, and `stateless` does not. */
export type Handshake = 'probe' | 'legacy' | 'stateless';

const PROBE_MS = 3000;
const TERMINATE_WAIT_MS = 1000;

/** One connection to a server, from its handshake until it is lost. */
export class Link {
  readonly client: Client;
  /** How many of the server's questions the user is answering. */
  questions = 0;
  readonly #transport: Transport;
  readonly #options: LinkOptions;
  #warnings = new Set<string>();
  #requests = 0;
  #onIdle?: () => void;
  #checking = false;
  #closing?: Promise<void>;

  constructor(transport: Transport, handshake: Handshake, options: LinkOptions) {
    const { settings } = options;
    const isLocal = transport instanceof ProcessTransport;
    this.#transport = transport;
    this.#options = options;
    this.client = new Client(settings.clientInfo, {
      capabilities: { elicitation: { form: {}, url: {} } },
      versionNegotiation: {
        mode: handshake === 'legacy' ? 'legacy' : 'auto',
        probe: { timeoutMs: isLocal && handshake === 'probe' ? PROBE_MS : undefined },
      },
      listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged: () => options.onToolsChanged() } },
      listMaxPages: MAX_PAGES,
      logger: { warn: (message) => this.#warnings.add(String(message).replace('[mcp-sdk] ', '')) },
    });
    options.links.add(this);
    this.#answerQuestions();
    // The SDK runs a handler that is already there before it reads the message.
    const { onmessage } = transport;
    transport.onmessage = (message) => {
      onmessage?.(message);
      this.#repair(message);
    };
  }

  async open(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const timeout = this.#options.settings.connectTimeoutMs;
    // The SDK does not pass the signal to its probe, to an SSE stream or to OAuth.
    await waitFor(this.client.connect(this.#transport, { signal, timeout }), signal);
    signal.throwIfAborted();
    this.client.onclose = () => this.#markLost(this.explain('The connection closed.'));
    this.client.onerror = (error) => {
      // An SSE session lasts as long as its stream.
      if (error instanceof SseError) this.#markLost(error.message);
      else if (error.message.includes('SSE stream')) void this.check();
    };
    void this.#keepListening(this.client.autoOpenedSubscription);
  }

  /** Runs requests, which `retire` then waits for. */
  async use<T>(work: (link: Link) => Promise<T>): Promise<T> {
    this.#requests++;
    try {
      return await work(this);
    } finally {
      if (--this.#requests === 0) this.#onIdle?.();
    }
  }

  async listTools(signal?: AbortSignal): Promise<{ tools: ListedTool[]; warnings: string[] }> {
    this.#warnings = new Set();
    const timeout = this.#options.settings.connectTimeoutMs;
    const { tools } = await this.client.listTools(undefined, { signal, timeout, cacheMode: 'bypass' });
    return { tools: inStableOrder(tools as ListedTool[]), warnings: [...this.#warnings] };
  }

  failureOf(thrown: unknown): Failure {
    const fault = failureOf(thrown, this.#transport.sessionId !== undefined);
    const hasEnded = this.#transport instanceof ProcessTransport && this.#transport.ending;
    return hasEnded ? { ...fault, message: this.explain(fault.message) } : fault;
  }

  /** Adds a local server's exit status and stderr to a failure's message. */
  explain(message: string): string {
    if (!(this.#transport instanceof ProcessTransport)) return message;
    const { ending = message, stderr } = this.#transport;
    return stderr.trim() ? `${ending} Its stderr ends:\n${stderr.trimEnd()}` : ending;
  }

  /** Finds out whether the server still answers. An error is an answer too. */
  async check(): Promise<void> {
    if (this.#checking || this.#closing) return;
    this.#checking = true;
    const options = { timeout: this.#options.settings.timeoutMs };
    try {
      await (this.client.getProtocolEra() === 'modern' ? this.client.discover(options) : this.client.ping(options));
    } catch (thrown) {
      const { kind, message } = this.failureOf(thrown);
      // A server with one thread is silent while it works on another call, whose own timeout checks again.
      if (kind === 'unsent' || (kind === 'unknown' && this.#requests === 0)) this.#markLost(message);
    } finally {
      this.#checking = false;
    }
  }

  /** Closes a lost link. HTTP requests in flight finish first, so that each gets its own outcome. */
  async retire(): Promise<void> {
    if (!(this.#transport instanceof StreamableHTTPClientTransport) || this.#requests === 0) return this.close();
    await new Promise<void>((resolve) => {
      this.#onIdle = resolve;
    });
    return this.close();
  }

  close(): Promise<void> {
    this.#closing ??= Promise.resolve().then(async () => {
      const transport = this.#transport;
      if (transport instanceof StreamableHTTPClientTransport && transport.sessionId) {
        const terminating = transport.terminateSession().catch(() => {});
        await Promise.race([terminating, sleep(TERMINATE_WAIT_MS, undefined, { ref: false })]);
      }
      await this.client.close();
      // During a handshake the client does not hold the transport yet.
      await transport.close();
      this.#options.links.delete(this);
    });
    return this.#closing;
  }

  #markLost(why: string): void {
    if (!this.#closing) this.#options.onLost(this, why);
  }

  #repair(message: JSONRPCMessage): void {
    if (!('result' in message) || !isRecord(message.result)) return;
    if ('content' in message.result) {
      repairResult(message.result);
      return;
    }
    if (!Array.isArray(message.result.tools)) return;
    message.result.tools = repairTools(message.result.tools, (problem) => this.#warnings.add(problem));
    if (!message.result.nextCursor) delete message.result.nextCursor;
  }

  /** On the stateless revision, changes come on a stream that nothing else opens again. */
  async #keepListening(subscription: McpSubscription | undefined): Promise<void> {
    try {
      while (subscription) {
        await subscription.closed;
        await sleep(this.#options.settings.reconnectDelayMs, undefined, { ref: false });
        if (this.#closing) return;
        subscription = await this.client.listen({ toolsListChanged: true });
        this.#options.onToolsChanged();
      }
    } catch (thrown) {
      this.#markLost(this.failureOf(thrown).message);
    }
  }

  #answerQuestions(): void {
    const { server, settings } = this.#options;
    const { onElicit } = settings;
    this.client.setRequestHandler('elicitation/create', async ({ params }, { mcpReq: { signal } }) => {
      if (!onElicit) throw new AgentError('config', 'The server has a question for the user. Give the hub `onElicit`.');
      const question = toElicitation(server, params);
      this.questions++;
      try {
        return withDefaults(question, await onElicit(question, { signal }));
      } finally {
        this.questions--;
      }
    });
    if (onElicit) return;
    // An older server's question cannot pause a run, so it is told that nobody can be asked.
    const send = this.#transport.send.bind(this.#transport);
    this.#transport.send = (message, options) => {
      const isInitialize = 'method' in message && message.method === 'initialize' && isRecord(message.params);
      return send(isInitialize ? { ...message, params: { ...message.params, capabilities: {} } } : message, options);
    };
  }
}
