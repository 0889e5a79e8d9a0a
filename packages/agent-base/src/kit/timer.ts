/** The longest delay that `setTimeout` takes. Given more, it fires at once. */
export const MAX_TIMER_MS = 2 ** 31 - 1;

/** `setTimeout` for a delay of any length. With `Infinity` it never fires. Returns a function that cancels it. */
export function startTimer(ms: number, listener: () => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const wait = (leftMs: number): void => {
    timer =
      leftMs > MAX_TIMER_MS
        ? setTimeout(wait, MAX_TIMER_MS, leftMs - MAX_TIMER_MS)
        : setTimeout(listener, Math.max(0, leftMs));
  };
  if (ms !== Number.POSITIVE_INFINITY) wait(ms);
  return () => clearTimeout(timer);
}
