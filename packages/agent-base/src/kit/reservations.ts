import { abortError, onAbort } from '../abort.js';
import { AgentError } from '../error.js';
import type { Attempt } from '../middleware/parts.js';
import type { ModelRequest, Usage } from '../model/provider.js';
import type { Reply } from '../model/reply.js';
import { messageTokens, NO_USAGE } from '../model/usage.js';
import { inputBound } from './input-bound.js';

/** An amount of tokens, and of US dollars. */
export interface Cost {
  readonly tokens: number;
  readonly usd: number;
}

/** What a request has to fit into. */
export interface SpendingCap {
  /** The cap less what is spent, with `Infinity` for no cap. It is asked again after each wait, and may throw. */
  left(): Cost;
  /** Makes the error for a request that `needs` more than is `left`, even with the shortest reply. */
  refuse(needs: Cost, left: Cost): Error;
  /** What some usage costs in dollars. Without it, requests cost no money. */
  readonly price?: ((usage: Usage) => number) | undefined;
}

/** The most that one request can cost, set aside while it is in flight. */
export interface Reservation {
  /** The request to send, with a lower output limit if the cap needs one. */
  readonly request: ModelRequest;
  /** Call this when the request has ended, and `left()` counts what it really cost. */
  release(): void;
}

/** Keeps requests that run at the same time within one cap. */
export interface Reservations {
  /** Waits for what other requests hold, since most of it comes back. Refuses only if what is spent leaves no room. */
  reserve(attempt: Attempt, cap: SpendingCap): Promise<Reservation>;
}

/** The most that a request can cost, and the request with the output limit that makes it so. */
export interface Quote extends Cost {
  readonly request: ModelRequest;
}

/** OpenAI's Responses API refuses a lower limit. */
const LEAST_OUTPUT = 16;
/** For a model whose own limit is unknown: the most that it is taken to write, and a limit that it should accept. */
const LARGEST_OUTPUT = 131_072;
const SAFE_OUTPUT = 8192;
const NOTHING: Cost = { tokens: 0, usd: 0 };

const less = (a: Cost, b: Cost): Cost => ({ tokens: a.tokens - b.tokens, usd: a.usd - b.usd });

/** Reserves an upper bound of each request's input, and its longest reply, so that a cap is never passed. */
export function reservations(): Reservations {
  /** In order of arrival. Each function admits or refuses its request, or gives `false` if the request must wait. */
  const queue = new Set<() => boolean>();
  const inFlight = new Set<Quote>();
  let held = NOTHING;

  /** Stops at the first request that must wait, so the work does not grow with the queue. */
  function advance(): void {
    for (const decide of queue) {
      if (!decide()) return;
      queue.delete(decide);
    }
  }

  function hold(quote: Quote): Reservation {
    inFlight.add(quote);
    held = { tokens: held.tokens + quote.tokens, usd: held.usd + quote.usd };
    const release = (): void => {
      if (!inFlight.delete(quote)) return;
      // With nothing in flight, no rounding error may be left to wait on.
      held = inFlight.size === 0 ? NOTHING : less(held, quote);
      advance();
    };
    return { request: quote.request, release };
  }

  return {
    reserve: (attempt, cap) =>
      new Promise((resolve, reject) => {
        const quoteFor = quoter(attempt, cap);
        let unsubscribe: (() => void) | undefined;
        const decide = (): boolean => {
          try {
            if (attempt.signal.aborted) throw abortError(attempt.signal);
            const quote = quoteFor(cap.left(), held);
            if (!quote) return false;
            resolve(hold(quote));
          } catch (thrown) {
            reject(thrown);
          }
          unsubscribe?.();
          return true;
        };
        if (queue.size === 0 && decide()) return;
        queue.add(decide);
        unsubscribe = onAbort(attempt.signal, () => {
          queue.delete(decide);
          reject(abortError(attempt.signal));
          advance();
        });
      }),
  };
}

/**
 * Gives a function that fits a request into what is `left` of a cap, of which other requests have `held` some.
 * That function gives nothing if the request must wait for them, and throws if even the shortest reply is too much.
 */
export function quoter(
  attempt: Attempt,
  cap: Omit<SpendingCap, 'left'>,
): (left: Cost, held: Cost) => Quote | undefined {
  const { request, model } = attempt;
  const input = inputBound(attempt);
  const usd = (output: number, cacheWrite = 0): number =>
    cap.price?.({ input, output, cachedInput: 0, cacheWrite }) ?? 0;
  const plain = usd(0);
  const inputUsd = Math.max(plain, usd(0, input));
  const usdPerToken = (usd(1000) - plain) / 1000;
  const costOf = (output: number): Cost => ({ tokens: input + output, usd: inputUsd + output * usdPerToken });
  const roomIn = (left: Cost): number => {
    const affordable = inputUsd > left.usd ? 0 : usdPerToken > 0 ? (left.usd - inputUsd) / usdPerToken : Infinity;
    return Math.floor(Math.min(left.tokens - input, affordable));
  };
  const known = request.maxOutputTokens ?? model.maxOutputTokens;
  const window = model.contextWindow ?? Number.POSITIVE_INFINITY;
  const unlimited = known ?? Math.min(LARGEST_OUTPUT, window);

  return (left, held) => {
    const room = roomIn(left);
    const free = roomIn(less(left, held));
    if (unlimited <= free) return { ...costOf(unlimited), request };
    if (room < Math.min(LEAST_OUTPUT, unlimited)) throw cap.refuse(costOf(Math.min(LEAST_OUTPUT, unlimited)), left);
    // Some servers refuse a limit that would not fit in the window beside the prompt.
    const limit = known ?? Math.min(SAFE_OUTPUT, Math.max(window - input, (window - attempt.tokens) / 2, LEAST_OUTPUT));
    const maxOutputTokens = Math.floor(Math.min(room, limit));
    if (maxOutputTokens > free) return undefined;
    return { ...costOf(maxOutputTokens), request: { ...request, maxOutputTokens } };
  };
}

/** What to charge for a reply: its usage or, from a server that reports none, an estimate. */
export function usageOfReply(attempt: Attempt, { usage, content }: Reply): Usage {
  if (usage.input > 0) return usage;
  return { ...usage, input: attempt.tokens, output: usage.output || messageTokens({ role: 'assistant', content }) };
}

/** What to charge for a failure. A refused request is free, and one that broke off costs its prompt and what it streamed. */
export function usageOfFailure(attempt: Attempt, thrown: unknown): Usage {
  if (thrown instanceof AgentError && thrown.usage?.input) return thrown.usage;
  const brokeOff = attempt.signal.aborted || (thrown instanceof AgentError && thrown.code === 'stream');
  return brokeOff ? { ...NO_USAGE, input: attempt.tokens } : NO_USAGE;
}
