import { MAX_TIMER_MS } from '@x/agent-base';

/** Calls `action` after a time that may be infinite, and returns a function that cancels it. */
export function after(ms: number, action: () => void): () => void {
  const timer = ms <= MAX_TIMER_MS ? setTimeout(action, ms) : undefined;
  return () => clearTimeout(timer);
}
