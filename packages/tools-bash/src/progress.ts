import { unreadOutput } from './output.js';

const INTERVAL_MS = 50;
const MAX_EVENT_BYTES = 16_000;

/** Sends output on at most twenty times a second, so that a command that floods cannot flood the listeners. */
export function throttled(send: (text: string) => void): { add(text: string): void; flush(): void } {
  const unsent = unreadOutput(MAX_EVENT_BYTES);
  let timer: NodeJS.Timeout | undefined;
  const flush = (): void => {
    clearTimeout(timer);
    timer = undefined;
    const text = unsent.take();
    if (text) send(text);
  };
  return {
    add(text) {
      unsent.add(text);
      timer ??= setTimeout(flush, INTERVAL_MS);
    },
    flush,
  };
}
