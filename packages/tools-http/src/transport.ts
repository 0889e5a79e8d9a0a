import { isIP, type LookupFunction } from 'node:net';
import { AgentError, abortable, messageOf } from '@x/agent-base';
import { deadline } from '@x/agent-base/kit';
import { Agent, buildConnector } from 'undici';
import { readBody } from './body.js';
import type { DecodedBody } from './decode.js';
import { type Hop, writes } from './request.js';
import type { Gate } from './rules.js';

export interface Exchange extends DecodedBody {
  readonly status: number;
  readonly headers: Record<string, string>;
  readonly bytes: Buffer;
}

export interface Limits {
  readonly timeoutMs: number;
  /** The part of `timeoutMs` that earlier hops have used. */
  readonly spentMs: number;
  readonly maxBytes: number;
}

export interface Transport {
  send(hop: Hop, limits: Limits, signal: AbortSignal | undefined): Promise<Exchange>;
  close(): Promise<void>;
}

export function createTransport(gate: Gate): Transport {
  const agent = new Agent({ connect: connector(gate), headersTimeout: 0, bodyTimeout: 0 });
  return {
    close: () => agent.close(),
    async send({ url, method, headers, body }, { timeoutMs, spentMs, maxBytes }, outer) {
      const reason = (): AgentError =>
        new AgentError('timeout', `${url.host} did not finish answering in ${timeoutMs} ms.`);
      const { signal, clear } = deadline({ ms: timeoutMs - spentMs, reason }, outer);
      let status: number | undefined;
      const exchange = async (): Promise<Exchange> => {
        const path = url.pathname + url.search;
        const response = await agent.request({ origin: url.origin, path, method, headers, body, signal });
        status = response.statusCode;
        const pairs = Object.entries(response.headers).map(([name, value]) => [name, [value].flat().join(', ')]);
        const received: Record<string, string> = Object.fromEntries(pairs);
        return { status, headers: received, ...(await readBody(response.body, received, maxBytes)) };
      };
      try {
        // undici ignores the signal while it is connecting.
        return await abortable(exchange(), signal);
      } catch (thrown) {
        throw failure(thrown, url, writes(method), status);
      } finally {
        clear();
      }
    },
  };
}

/** Sockets connect to the very addresses that were checked, so a name cannot change its answer in between. */
function connector(gate: Gate): buildConnector.connector {
  const lookup: LookupFunction = (hostname, _, callback) => {
    gate.resolve(hostname).then(
      (addresses) =>
        callback(
          null,
          addresses.map((address) => ({ address, family: isIP(address) })),
        ),
      (error) => callback(error, []),
    );
  };
  const connect = buildConnector({ lookup, autoSelectFamily: true });
  return (options, callback) =>
    connect(options, (cause, socket) => {
      if (!cause) return callback(null, socket);
      const reason = messageOf(cause instanceof AggregateError ? cause.errors[0] : cause);
      const message = `Could not connect to ${options.hostname}, so nothing was sent: ${reason}`;
      callback(cause instanceof AgentError ? cause : new AgentError('connection', message, { cause }), null);
    });
}

/** A write that fails after it left may still have had its effect, which whoever retries has to know. */
function failure(cause: unknown, url: URL, isWrite: boolean, status: number | undefined): AgentError {
  const known = cause instanceof AgentError ? cause : undefined;
  if (known && (!isWrite || ['blocked', 'connection', 'cancelled'].includes(known.code))) return known;
  const problem = known?.message ?? `The exchange with ${url.host} failed: ${messageOf(cause)}.`;
  if (!isWrite) return new AgentError('connection', problem, { cause, status });
  const answered = status === undefined ? '' : ` The server had answered with status ${status}.`;
  const advice = 'The request may have had its effect: check before you send it again.';
  return new AgentError('outcome_unknown', `${problem}${answered} ${advice}`, { cause, status });
}
