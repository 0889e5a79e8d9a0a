import { abortable } from '../abort.js';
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

/** The most that a request can cost, and the output limit that makes it so, if it needs one. */
interface Quote extends Cost {
  readonly maxOutputTokens?: number;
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
  const waiting: (() => void)[] = [];
  const inFlight = new Set<Quote>();
  let held = NOTHING;

  function release(quote: Quote): void {
    if (!inFlight.delete(quote)) return;
    // With nothing in flight, no rounding error may be left to wait on.
    held = inFlight.size === 0 ? NOTHING : less(held, quote);
    for (const wake of waiting.splice(0)) wake();
  }

  return {
    async reserve(attempt, cap) {
      const quoteFor = quoter(attempt, cap);
      for (;;) {
        const left = cap.left();
        const free = less(left, held);
        const quote = quoteFor(left, free);
        if (inFlight.size === 0 || (quote.tokens <= free.tokens && quote.usd <= free.usd)) {
          inFlight.add(quote);
          held = { tokens: held.tokens + quote.tokens, usd: held.usd + quote.usd };
          const { maxOutputTokens } = quote;
          const request = maxOutputTokens === undefined ? attempt.request : { ...attempt.request, maxOutputTokens };
          return { request, release: () => release(quote) };
        }
        await abortable(new Promise<void>((resolve) => waiting.push(resolve)), attempt.signal);
      }
    },
  };
}

/** Gives a function that fits a request into what is `left`, of which `free` is the part that nobody holds. */
function quoter(attempt: Attempt, cap: SpendingCap): (left: Cost, free: Cost) => Quote {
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

  return (left, free) => {
    const room = roomIn(left);
    if (unlimited <= (known === undefined ? roomIn(free) : room)) return costOf(unlimited);
    if (room < LEAST_OUTPUT) throw cap.refuse(costOf(LEAST_OUTPUT), left);
    // Some servers refuse a limit that would not fit in the window beside the prompt.
    const limit = known ?? Math.min(SAFE_OUTPUT, Math.max(window - input, (window - attempt.tokens) / 2, LEAST_OUTPUT));
    const maxOutputTokens = Math.floor(Math.min(room, limit));
    return { ...costOf(maxOutputTokens), maxOutputTokens };
  };
}

/** What to charge for a reply: its usage or, from a server that reports none, an estimate. */
export function usageOfReply(attempt: Attempt, { usage, content }: Reply): Usage {
  if (usage.input > 0) return usage;
  return { ...usage, input: attempt.tokens, output: usage.output || messageTokens({ role: 'assistant', content }) };
}

/** What to charge for a failure. A refused request is free, but one that broke off has had its prompt read. */
export function usageOfFailure(attempt: Attempt, thrown: unknown): Usage {
  const brokeOff = attempt.signal.aborted || (thrown instanceof AgentError && thrown.code === 'stream');
  return brokeOff ? { ...NO_USAGE, input: attempt.tokens } : NO_USAGE;
}
