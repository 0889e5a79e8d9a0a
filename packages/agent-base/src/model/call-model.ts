import { abortable, abortError, sleep } from '../abort.js';
import { AgentError, type ErrorCode, toAgentError, withDetails } from '../error.js';
import { backoffMs } from '../kit/retry.js';
import { checkSchema, isStandard } from '../schema/check-schema.js';
import { toJsonSchema } from '../tools/schema.js';
import { Limiter } from './limiter.js';
import type { Delta, GenerateOptions, LlmProvider, ModelRequest } from './provider.js';
import { type Reply, repairReply } from './reply.js';
import { textTokens } from './usage.js';

export const DEFAULT_RETRIES = 3;
const MAX_DELAY_MS = 60_000;
/** How many of a call's rate limits use up no retry, while other calls queue for the same provider. */
const MAX_SPARED = 10;
const limiters = new WeakMap<LlmProvider, Limiter>();
/** Failures of one model, which another may not share. Anything else, such as a spent budget, ends the call. */
const MODEL_FAULTS: ReadonlySet<ErrorCode> = new Set([
  'auth',
  'quota',
  'rate_limit',
  'context_overflow',
  'unknown_model',
  'bad_request',
  'content_filter',
  'server',
  'connection',
  'stream',
  'model',
]);

/** Options of `callModel`. */
export interface CallModelOptions extends GenerateOptions {
  /** Further attempts after a retryable failure. Default 3. */
  readonly retries?: number;
  /** Called after each failed attempt: drop the deltas that it sent. */
  readonly onFailure?: (error: AgentError) => void;
}

/** One request outside any agent, with the retries, fallback and repairs that an agent's step has. */
export async function callModel(
  model: LlmProvider,
  request: ModelRequest,
  options: CallModelOptions = {},
): Promise<Reply> {
  return abortable(
    withRetries(model, options, (candidate) => generate(candidate, request, options)),
    options.signal,
  );
}

/** A model that tries each of `models` in turn, and waits before a retry only when all have failed. */
export function fallback(models: readonly LlmProvider[]): LlmProvider {
  const [first, ...fallbacks] = models.flatMap((model) => [model, ...(model.fallbacks ?? [])]);
  if (!first) throw new AgentError('config', 'fallback() needs at least one model.');
  const { id, contextWindow, maxOutputTokens } = first;
  const chain: LlmProvider = {
    id,
    contextWindow,
    maxOutputTokens,
    fallbacks,
    generate: (request, options) => first.generate(request, options),
  };
  limiters.set(chain, limiterOf(first));
  return chain;
}

/** One attempt. `usedIds` holds the call ids that the history already has, and `tokens` is the request's size. */
export async function generate(
  model: LlmProvider,
  request: ModelRequest,
  { signal, onDelta, onWarning, cacheKey }: GenerateOptions,
  usedIds?: ReadonlySet<string>,
  tokens?: number,
): Promise<Reply> {
  if (signal?.aborted) throw abortError(signal);
  let streamed = 0;
  const count = (delta: Delta): void => {
    streamed += delta.text.length;
    onDelta?.(delta);
  };
  try {
    const options = { signal, onDelta: tokens === undefined ? onDelta : count, onWarning, cacheKey };
    const given = await model.generate(withJsonSchema(request), options);
    const reply = repairReply(given, model.id, usedIds);
    if (given.finish !== 'tool_calls' || reply.finish === 'tool_calls') return reply;
    throw new AgentError('stream', `${model.id} ended a reply for its tool calls, and sent none.`, { retryable: true });
  } catch (thrown) {
    const error = toAgentError(thrown, 'model', `${model.id} failed`);
    if (tokens === undefined || streamed === 0 || error.usage) throw error;
    // A reply that broke off reports no usage, and is billed all the same.
    throw withDetails(error, { usage: { input: tokens, output: textTokens({ length: streamed }), cachedInput: 0 } });
  }
}

/** Providers take only JSON Schema as `output`. */
export function withJsonSchema(request: ModelRequest): ModelRequest {
  const { output } = request;
  if (!output) return request;
  checkSchema(output.schema);
  return isStandard(output.schema)
    ? { ...request, output: { ...output, schema: toJsonSchema(output.schema) } }
    : request;
}

/** Tries a model and its fallbacks until one answers, or the retries are used up. */
export async function withRetries(
  model: LlmProvider,
  { signal, retries = DEFAULT_RETRIES, onFailure }: CallModelOptions,
  attempt: (model: LlmProvider) => Promise<Reply>,
): Promise<Reply> {
  let candidates = model.fallbacks ? [model, ...model.fallbacks] : [model];
  const failures = new Map<LlmProvider, AgentError>();
  for (let retry = 0, spared = 0; ; ) {
    for (const candidate of candidates) {
      const limiter = limiterOf(candidate);
      // Only the last model is worth queueing for.
      const turn = candidate === candidates.at(-1) ? limiter.enter(retries, signal) : limiter.enterNow();
      const round = turn instanceof Promise ? await turn.catch((error: AgentError) => error) : turn;
      if (round instanceof AgentError) {
        // A copy, since every call that waited is given the same error.
        const error = new AgentError(round.code, round.message, { ...round, cause: round.cause });
        throw signal?.aborted ? abortError(signal) : giveUp(failures.set(candidate, error));
      }
      try {
        const reply = await attempt(candidate);
        limiter.leave(round, 'accepted');
        return reply;
      } catch (error) {
        limiter.leave(round, isPassingLimit(error) ? error : 'failed');
        if (signal?.aborted) throw abortError(signal);
        if (!(error instanceof AgentError && (error.retryable || MODEL_FAULTS.has(error.code)))) throw error;
        failures.set(candidate, error);
        onFailure?.(error);
      }
    }
    const askedMs = (candidate: LlmProvider) => failures.get(candidate)?.retryAfterMs ?? 0;
    candidates = candidates.filter((one) => failures.get(one)?.retryable && askedMs(one) <= MAX_DELAY_MS);
    const last = candidates.at(-1);
    if (!last || limiterOf(last).failHopeless() || retry >= retries) throw giveUp(failures);
    // The limiter holds the last model's call for as long as a rate limit asks.
    const isQueued = isPassingLimit(failures.get(last));
    const others = isQueued ? candidates.slice(0, -1) : candidates;
    if (others.length > 0) await sleep(Math.max(...others.map((one) => delayAfter(failures.get(one), retry))), signal);
    if (isQueued && spared < MAX_SPARED && limiterOf(last).isContended) spared++;
    else retry++;
  }
}

function limiterOf(model: LlmProvider): Limiter {
  let limiter = limiters.get(model);
  if (!limiter) {
    limiter = new Limiter();
    limiters.set(model, limiter);
  }
  return limiter;
}

function isPassingLimit(error: unknown): error is AgentError {
  if (!(error instanceof AgentError && error.code === 'rate_limit')) return false;
  return error.retryable === true && (error.retryAfterMs ?? 0) <= MAX_DELAY_MS;
}

/** What the server asked for and a little more, so that clients do not return in step, or else the usual backoff. */
function delayAfter(error: AgentError | undefined, retry: number): number {
  return error?.retryAfterMs === undefined ? backoffMs(retry) : error.retryAfterMs * (1 + Math.random() / 10);
}

function giveUp(failures: ReadonlyMap<LlmProvider, AgentError>): AgentError {
  const errors = [...failures.values()];
  // An overflow is the one failure that middleware can mend.
  const chief = errors.find((error) => error.code === 'context_overflow') ?? (errors[0] as AgentError);
  const { code, retryAfterMs = 0, ...details } = chief;
  if (errors.length > 1) {
    const lines = [...failures].map(([model, error]) => `\n- ${model.id}: ${error.message}`);
    return new AgentError(code, `Every model failed:${lines.join('')}`, { ...chief, cause: chief });
  }
  if (retryAfterMs <= MAX_DELAY_MS) return chief;
  const message = `${chief.message} The server asks for a wait of ${Math.ceil(retryAfterMs / 1000)} s; try again then.`;
  return new AgentError(code, message, { ...details, retryAfterMs, cause: chief });
}
