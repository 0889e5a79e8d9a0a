import { AgentError, headOf, isRecord } from '@x/agent-base';
import { checkInteger, checkOptions, createRedactor } from '@x/agent-base/kit';
import type { Embedder } from './embedder.js';

/** Options of `openaiEmbedder`. */
export interface OpenaiEmbedderOptions extends Pick<Embedder, 'batchSize' | 'timeoutMs'> {
  /** The address before `/embeddings`. Default: `OPENAI_BASE_URL`, or OpenAI's own. */
  readonly baseURL?: string;
  /** Default: `OPENAI_API_KEY`, unless `baseURL` is given. */
  readonly apiKey?: string;
  readonly headers?: Readonly<Record<string, string>>;
  /** Asks for shorter vectors, from a model that can give them. */
  readonly dimensions?: number;
  readonly fetch?: (url: string, init: RequestInit) => Promise<Response>;
}

const OPTIONS = ['baseURL', 'apiKey', 'headers', 'dimensions', 'fetch', 'batchSize', 'timeoutMs'];
const MAX_DETAIL = 300;

/** Embeds with any server that has OpenAI's `/embeddings`, such as llama.cpp, Ollama or vLLM. */
export function openaiEmbedder(model: string, options: OpenaiEmbedderOptions = {}): Embedder {
  checkOptions('openaiEmbedder()', options, OPTIONS);
  if (typeof model !== 'string' || model === '') {
    throw new AgentError('config', "openaiEmbedder needs the name of a model, such as 'text-embedding-3-small'.");
  }
  const { baseURL, dimensions, batchSize, timeoutMs, fetch: send = fetch } = options;
  checkInteger({ dimensions }, 1);
  if (baseURL !== undefined) addressUnder(baseURL);

  async function embed(input: string[], signal: AbortSignal): Promise<number[][]> {
    // OpenAI's key must not go to a server that the caller named.
    const env = baseURL === undefined ? (globalThis.process?.env ?? {}) : {};
    const url = addressUnder(baseURL ?? (env.OPENAI_BASE_URL?.trim() || 'https://api.openai.com/v1'));
    const apiKey = (options.apiKey ?? env.OPENAI_API_KEY)?.trim();
    const given = { ...(apiKey && { authorization: `Bearer ${apiKey}` }), ...options.headers };
    const headers = new Headers({ 'content-type': 'application/json' });
    for (const [name, value] of Object.entries(given)) {
      // The error of `Headers` would quote the value.
      if (/[^\t -~]/.test(value)) throw new AgentError('config', `The ${name} header has an illegal character.`);
      headers.set(name, value);
    }
    const body = JSON.stringify({ model, input, dimensions, encoding_format: 'float' });
    const response = await send(url.href, { method: 'POST', headers, body, signal });
    if (response.ok) return vectorsIn(await response.json());
    const secrets = [...Object.values(given), ...url.searchParams.values()].map((one) => one.replace(/^\S+\s+/, ''));
    const detail = createRedactor({ secrets }).message(await response.text());
    const { status } = response;
    const message = `${url.host} answered ${status}: ${headOf(detail.replace(/[\s\p{Cc}]+/gu, ' '), MAX_DETAIL)}`;
    throw new AgentError('server', message, { status });
  }

  const id = `openai/${model}${dimensions ? `/${dimensions}` : ''}`;
  return { id, batchSize, timeoutMs, embed: (texts, { signal }) => embed(texts, signal) };
}

function addressUnder(baseURL: string): URL {
  const url = URL.canParse(baseURL) ? new URL(baseURL) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    const example = 'such as http://localhost:8080/v1';
    throw new AgentError('config', `openaiEmbedder needs an http or https baseURL with no credentials, ${example}.`);
  }
  url.pathname = `${url.pathname.replace(/\/+$/, '')}/embeddings`;
  return url;
}

function vectorsIn(body: unknown): number[][] {
  if (!isRecord(body) || !Array.isArray(body.data)) throw new AgentError('server', 'The answer has no `data` list.');
  const items = body.data as { index?: number; embedding: number[] }[];
  return items.toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0)).map(({ embedding }) => embedding);
}
