import { abortable } from '@x/agent-base';
import { deadline } from '@x/agent-base/kit';

/** Waits for work that goes on regardless: until it settles, the time is up or the signal aborts. */
export async function waitFor(work: Promise<unknown>, ms: number, signal?: AbortSignal): Promise<void> {
  if (ms <= 0 || signal?.aborted) return;
  const limit = deadline(ms, signal);
  try {
    await abortable(work, limit.signal);
  } catch (thrown) {
    if (!limit.signal.aborted) throw thrown;
  } finally {
    limit.clear();
  }
}
