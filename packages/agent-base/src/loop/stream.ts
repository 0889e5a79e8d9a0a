import { onAbort } from '../abort.js';
import type { AgentEvent } from '../events.js';
import { checkSignal, type RunOptions } from './config.js';

type Start = (overrides: Pick<RunOptions, 'signal' | 'onEvent'>) => Promise<unknown>;

/** A run plus a queue. The run starts with the first read, and is cancelled if the reader leaves early. */
export function streamRun(start: Start, options: RunOptions): AsyncIterableIterator<AgentEvent> {
  const controller = new AbortController();
  const done = { done: true, value: undefined } as const;
  const readers: (() => void)[] = [];
  let queue: AgentEvent[] = [];
  let read = 0;
  let running: Promise<void> | undefined;
  let ended = false;
  let failure: { error: unknown } | undefined;

  const wake = () => {
    while (readers.length > 0) readers.shift()?.();
  };
  const onEvent = (event: AgentEvent) => {
    queue.push(event);
    wake();
    return options.onEvent?.(event);
  };
  const run = async () => {
    let unsubscribe: (() => void) | undefined;
    try {
      checkSignal(options.signal);
      unsubscribe = onAbort(options.signal, () => controller.abort(options.signal?.reason));
      await start({ signal: controller.signal, onEvent });
    } catch (error) {
      failure = { error };
    }
    unsubscribe?.();
    ended = true;
    wake();
  };

  // Not a generator: that could not be left while it waits for an event.
  return {
    [Symbol.asyncIterator]() {
      return this;
    },
    async next() {
      if (!ended) running ??= run();
      while (read === queue.length && !ended) {
        [queue, read] = [[], 0];
        await new Promise<void>((resolve) => readers.push(resolve));
      }
      if (read < queue.length) return { done: false, value: queue[read++] as AgentEvent };
      const thrown = failure;
      failure = undefined;
      if (thrown) throw thrown.error;
      return done;
    },
    async return() {
      controller.abort();
      await running;
      [queue, read, ended, failure] = [[], 0, true, undefined];
      return done;
    },
  };
}
