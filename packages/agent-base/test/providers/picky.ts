import type { ModelRequest } from '../../src/model/provider.js';
import { type ProviderOptions, resolveModel } from '../../src/providers/index.js';
import { user } from './messages.js';
import { http, type Received, serve, sse } from './server.js';
import { KEY, scriptOf } from './wires.js';

/** A model whose server refuses, with the words that `refuses` gives, every request that it has words for. */
export async function picky(
  name: string,
  refuses: (request: Received) => string | false | undefined,
  { status = 400, ...options }: ProviderOptions & { status?: number } = {},
) {
  const { baseURL, requests } = await serve((response) => {
    const message = refuses(requests.at(-1) as Received);
    return (message ? http(status, { error: { message } }) : sse(scriptOf(name).say('ok')))(response);
  });
  const model = resolveModel(name, { baseURL, apiKey: KEY, ...options });
  const warnings: { code: string; message: string }[] = [];
  const onWarning = (code: string, message: string) => warnings.push({ code, message });
  // A copy, as when a session is read again.
  const ask = (request: Partial<ModelRequest> = {}, cacheKey = 'session') =>
    model.generate(structuredClone({ messages: [user('Hi')], ...request }), { onWarning, cacheKey });

  /** Asks twice. The second request must be right at once, and warn of nothing more. */
  async function learns(request: Partial<ModelRequest> = {}) {
    await ask(request);
    const refusals = requests.length - 1;
    await ask(request);
    const last = requests.at(-1) as Received;
    const isRemembered = requests.length === refusals + 2 && last.raw === requests.at(-2)?.raw;
    return { outcome: [refusals, isRemembered, ...warnings.map(({ code }) => code)], ...last };
  }
  return { model, requests, warnings, ask, learns };
}
