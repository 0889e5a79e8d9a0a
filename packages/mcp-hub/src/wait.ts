import { abortable } from '@x/agent-base';
import { deadline } from '@x/agent-base/kit';

/** Waits until `work` settles, the signal aborts or the time is up. The work itself is never cancelled. */
export async function waitFor(work: Promise<unknown>, signal: AbortSignal | undefined, ms = Infinity): Promise<void> {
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
