import { onAbort } from '@x/agent-base';

/** Waits for work that goes on regardless: until it settles, the time is up or the signal aborts. */
export async function waitFor(work: Promise<unknown>, ms: number, signal?: AbortSignal): Promise<void> {
  if (ms <= 0 || signal?.aborted) return;
  let stop = (): void => {};
  const stopped = new Promise<void>((resolve) => {
    stop = () => resolve();
  });
  const timer = setTimeout(stop, ms);
  const unsubscribe = onAbort(signal, stop);
  try {
    await Promise.race([work, stopped]);
  } finally {
    clearTimeout(timer);
    unsubscribe();
  }
}
