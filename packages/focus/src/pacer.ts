import { AgentError, estimateTokens, type LlmProvider, sleep } from '@x/agent-base';
import { serial } from '@x/agent-base/kit';
import type { Deadline } from './deadline.js';

export interface RateLimits {
  /** Counts every attempt, with retries and re-asks. Default: no limit. */
  readonly requestsPerMinute?: number;
  /** Input and output together. Default: no limit. */
  readonly tokensPerMinute?: number;
}

/** Requests do not arrive as evenly as they leave, so the pace stays a little under the limit. */
const SHARE_OF_LIMIT = 0.97;
/** The most time that a burst may make up after a late timer. */
const CATCH_UP_MS = 25;
const MINUTE_MS = 60_000;

/** Spaces requests evenly, since vendors enforce a limit per minute over much shorter spans. */
export function createPacer(limits: RateLimits): (model: LlmProvider, deadline: Deadline) => LlmProvider {
  const msPer = (perMinute = Number.POSITIVE_INFINITY): number => MINUTE_MS / (perMinute * SHARE_OF_LIMIT);
  const msPerRequest = msPer(limits.requestsPerMinute);
  const msPerToken = msPer(limits.tokensPerMinute);
  /** When each limit next has room, and when a delay that the server asked for ends. */
  const freeAt = { requests: 0, tokens: 0, server: 0 };
  /** Reported tokens for each estimated one, which also covers the output. */
  let ratio = 1.5;
  const inOrder = serial();

  async function takeTurn(tokens: number, signal: AbortSignal | undefined): Promise<void> {
    const dueAt = () => Math.max(freeAt.requests, freeAt.tokens, freeAt.server);
    for (let ms = dueAt() - performance.now(); ms > 0; ms = dueAt() - performance.now()) {
      await sleep(Math.ceil(ms), signal);
    }
    const earliest = performance.now() - CATCH_UP_MS;
    freeAt.requests = Math.max(freeAt.requests, earliest) + msPerRequest;
    freeAt.tokens = Math.max(freeAt.tokens, earliest) + tokens * msPerToken;
  }

  const pace = (model: LlmProvider, deadline: Deadline): LlmProvider => ({
    id: model.id,
    contextWindow: model.contextWindow,
    maxOutputTokens: model.maxOutputTokens,
    fallbacks: model.fallbacks,
    async generate(request, options) {
      const estimate = estimateTokens(request);
      let booked = 0;
      const turn = inOrder(() => {
        booked = estimate * ratio;
        return takeTurn(booked, options?.signal);
      });
      await deadline.excluding(turn);
      try {
        const reply = await model.generate(request, options);
        const used = reply.usage.input + reply.usage.output || booked;
        freeAt.tokens += (used - booked) * msPerToken;
        ratio += (used / estimate - ratio) / 8;
        return reply;
      } catch (error) {
        // Other requests would be refused too, so they wait, unless they have a fallback model.
        if (error instanceof AgentError && error.code === 'rate_limit' && !model.fallbacks?.length) {
          const delayMs = Math.min(error.retryAfterMs ?? 1000, MINUTE_MS);
          freeAt.server = Math.max(freeAt.server, performance.now() + delayMs);
        }
        throw error;
      }
    },
  });
  return pace;
}
