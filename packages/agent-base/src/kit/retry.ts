/** The delay that a `Retry-After` header asks for, in seconds or as a date. Anything else gives `undefined`. */
export function retryAfterMs(header: string | null | undefined): number | undefined {
  const text = header?.trim();
  if (!text) return undefined;
  const seconds = Number(text);
  // An HTTP date is in GMT, but its `asctime` form does not say so.
  const date = /:\d\d \d{4}$/.test(text) ? `${text} GMT` : text;
  const ms = Number.isNaN(seconds) ? Date.parse(date) - Date.now() : seconds * 1000;
  return Number.isFinite(ms) ? Math.max(0, Math.ceil(ms)) : undefined;
}

/**
 * The delay before a retry, counted from 0: `firstMs`, doubling up to `mostMs`.
 * Up to a quarter is taken off at random, so that clients do not all return at once.
 */
export function backoffMs(retry: number, firstMs = 500, mostMs = 8000): number {
  // The exponent is capped because 0 times Infinity is NaN.
  return Math.min(firstMs * 2 ** Math.min(retry, 64), mostMs) * (1 - Math.random() / 4);
}
