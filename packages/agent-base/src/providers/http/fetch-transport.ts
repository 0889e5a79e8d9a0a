import type { ProviderOptions } from '../options.js';
import type { Body, Receiver, Transport } from './transport.js';

// Where undici, and with it Node's `fetch`, keeps the global dispatcher. The number is that of its interface.
const DISPATCHERS = [2, 1].map((version) => Symbol.for(`undici.globalDispatcher.${version}`));

/** Whether the application has given Node's `fetch` a route of its own, such as undici's `ProxyAgent`. */
export function hasOwnDispatcher(): boolean {
  for (const key of DISPATCHERS) {
    const dispatcher = (globalThis as Record<symbol, object | undefined>)[key];
    if (dispatcher) return !/^_?Agent\d*$/.test(dispatcher.constructor.name);
  }
  return false;
}

/** Posts through a `fetch` function, or the runtime's own. */
export function fetchTransport(
  url: URL,
  headers: Readonly<Record<string, string>>,
  custom: ProviderOptions['fetch'],
): Transport {
  async function post(pieces: Body, receiver: Receiver, signal: AbortSignal): Promise<void> {
    const decoder = new TextDecoder();
    // A string, because wrappers that log, sign or edit a request expect one.
    const body = pieces.map((piece) => decoder.decode(piece)).join('');
    const init: RequestInit = { method: 'POST', headers: { ...headers }, body, redirect: 'manual', signal };
    const response = await (custom ?? fetch)(url.href, init);
    receiver.head(response.status, (name) => response.headers.get(name) ?? undefined);
    for await (const bytes of response.body ?? []) {
      // A custom `fetch` may ignore the signal; leaving the loop cancels its body.
      if (signal.aborted) return;
      receiver.text(decoder.decode(bytes, { stream: true }));
    }
  }

  return (body, receiver) => {
    const controller = new AbortController();
    post(body, receiver, controller.signal).then(receiver.end, receiver.error);
    return () => controller.abort();
  };
}
