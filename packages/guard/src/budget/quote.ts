import { AgentError, type Attempt, messageTokens, type Reply, type Usage } from '@x/agent-base';
import { type Cost, FREE } from './account.js';
import { inputBound } from './input-bound.js';
import type { Pricer } from './prices.js';

/** The most that a request can cost, and the output limit that makes it so. */
export interface Quote extends Cost {
  /** Left out when the request needs no limit of ours. */
  readonly maxOutputTokens?: number;
  /** False when even the shortest reply is too much. The cost is then that of the shortest. */
  readonly fits: boolean;
}

/** OpenAI's Responses API refuses a lower limit. */
const LEAST_OUTPUT = 16;
/** For a model whose own limit is unknown: the most that it is taken to write, and a limit that it should accept. */
const LARGEST_OUTPUT = 131_072;
const SAFE_OUTPUT = 8192;

/** Gives a function that fits a request into what is left. */
export function quoter(attempt: Attempt, price: Pricer | undefined): (left: Cost, held: Cost) => Quote {
  const { request, model } = attempt;
  const input = inputBound(attempt);
  const usd = (output: number, cacheWrite = 0): number => price?.({ input, output, cachedInput: 0, cacheWrite }) ?? 0;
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
    const free = roomIn({ tokens: left.tokens - held.tokens, usd: left.usd - held.usd });
    if (unlimited <= (known === undefined ? free : room)) return { ...costOf(unlimited), fits: true };
    if (room < LEAST_OUTPUT) return { ...costOf(LEAST_OUTPUT), fits: false };
    // Some servers refuse a limit that would not fit in the window beside the prompt.
    const limit = known ?? Math.min(SAFE_OUTPUT, Math.max(window - input, (window - attempt.tokens) / 2, LEAST_OUTPUT));
    const maxOutputTokens = Math.floor(Math.min(room, limit));
    return { ...costOf(maxOutputTokens), maxOutputTokens, fits: true };
  };
}

/** What a reply cost. A server that reports no usage is charged by the estimate. */
export function replyCost(attempt: Attempt, { usage, content }: Reply, price: Pricer | undefined): Cost {
  const output = usage.output || messageTokens({ role: 'assistant', content });
  return usageCost(usage.input > 0 ? usage : { ...usage, input: attempt.tokens, output }, price);
}

/** A request that was turned away is free. One that broke off has had its prompt read, and reports no usage. */
export function failureCost(attempt: Attempt, thrown: unknown, price: Pricer | undefined): Cost {
  const brokeOff = attempt.signal.aborted || (thrown instanceof AgentError && thrown.code === 'stream');
  return brokeOff ? usageCost({ input: attempt.tokens, output: 0, cachedInput: 0 }, price) : FREE;
}

export function usageCost(usage: Usage, price: Pricer | undefined): Cost {
  return { tokens: usage.input + usage.output, usd: price?.(usage) ?? 0 };
}
