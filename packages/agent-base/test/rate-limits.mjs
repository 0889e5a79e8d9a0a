// Servers' ways of limiting, for the tests and the benchmark. Each gives a function that says whether a request at the
// time `now` is taken, and the least time in which `runs` requests can be.

/** A bucket of `burst` requests, refilled at `perSecond`. */
export function tokenBucket(perSecond, burst = perSecond) {
  let [tokens, at] = [burst, undefined];
  return {
    leastMs: (runs) => ((runs - burst) / perSecond) * 1000,
    takes(now) {
      [tokens, at] = [Math.min(burst, tokens + ((now - (at ?? now)) * perSecond) / 1000), now];
      return tokens >= 1 && tokens-- > 0;
    },
  };
}

/** `count` requests in each `ms`, counted from the first. */
export function fixedWindow(count, ms = 1000) {
  let [start, used] = [undefined, 0];
  return {
    leastMs: (runs) => (Math.ceil(runs / count) - 1) * ms,
    takes(now) {
      start ??= now;
      if (now - start >= ms) [start, used] = [now - ((now - start) % ms), 0];
      return ++used <= count;
    },
  };
}

/** `count` requests in any `ms`. */
export function slidingWindow(count, ms = 1000) {
  const taken = [];
  return {
    leastMs: fixedWindow(count, ms).leastMs,
    takes: (now) => now - (taken.at(-count) ?? -Infinity) >= ms && taken.push(now) > 0,
  };
}
