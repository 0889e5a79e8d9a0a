import { abortable, abortError } from '../abort.js';
import { AgentError, messageOf } from '../error.js';
import { deadline } from '../kit/deadline.js';
import type { Sent } from '../log/sent.js';
import { compose } from '../middleware/compose.js';
import type { RequestContext } from '../middleware/contract.js';
import type { Attempt, SideRequestOptions } from '../middleware/parts.js';
import { type CallModelOptions, generate, withRetries } from '../model/call-model.js';
import type { ModelRequest } from '../model/provider.js';
import type { Reply } from '../model/reply.js';
import { estimateTokens, NO_USAGE } from '../model/usage.js';
import { cutText, digest } from '../text.js';
import type { Recorder } from './record-request.js';
import type { Run } from './run.js';

type Send = (attempt: Attempt) => Promise<Reply>;

const MAX_LOGGED_MESSAGE = 1000;

/** The way every request of a run goes out: retries outermost, then `wrapRequest`, then the parent's. */
export function request(run: Run, first: Attempt, options: CallModelOptions, recorder?: Recorder): Promise<Reply> {
  const { onFailure, retries = run.config.retries } = options;
  const send: Send = (attempt) => {
    if (attempt.purpose === 'step')
      run.changedRequest = attempt.request === first.request ? undefined : attempt.request;
    return sendOnce(run, attempt, options);
  };
  return withRetries(first.model, { signal: first.signal, retries, onFailure }, (model) =>
    throughHooks(run, model === first.model ? first : { ...first, model }, send, recorder),
  );
}

function sendOnce(run: Run, { model, request, signal, tokens }: Attempt, options: CallModelOptions): Promise<Reply> {
  const { onDelta, onWarning = run.warn } = options;
  // Runs with no session share their instructions and nothing else, so they share a key.
  run.cacheKey ??= run.log.temporary ? run.config.cacheKey : digest(run.log.id);
  return generate(model, request, { signal, onDelta, onWarning, cacheKey: run.cacheKey }, run.log.view.callIds, tokens);
}

export function throughHooks(run: Run, attempt: Attempt, send: Send, recorder?: Recorder): Promise<Reply> {
  const layers = run.config.hooks.wrapRequest;
  if (layers.length === 0) return record(run, attempt, send, recorder);
  return compose<RequestContext, Reply>(layers, { ...run.scope, ...attempt }, (changed) => {
    const { model, request, purpose, tokens, signal, path } = changed;
    return record(run, { model, request, purpose, tokens, signal, path }, send, recorder);
  });
}

/** The parent's hooks are innermost, so that its budget sees the request that is really sent. */
async function record(run: Run, attempt: Attempt, send: Send, recorder?: Recorder): Promise<Reply> {
  run.throwIfStopped();
  const { purpose, path } = attempt;
  const began = Date.now();
  let sent: Sent | undefined;
  const sendLast: Send = (last) => {
    sent = recorder?.(last.request);
    return send(last);
  };
  try {
    const reply = await (run.parent ? run.parent.request(attempt, unlessStopped(run, sendLast)) : sendLast(attempt));
    const { model = attempt.model.id, usage, meta } = reply;
    run.keep({ type: 'request', purpose, model, usage, ms: Date.now() - began, path, meta, sent });
    return reply;
  } catch (thrown) {
    const { code: error = 'unexpected', usage = NO_USAGE } = thrown instanceof AgentError ? thrown : {};
    const message = cutText(messageOf(thrown), MAX_LOGGED_MESSAGE);
    run.keep({
      type: 'request',
      purpose,
      model: attempt.model.id,
      usage,
      ms: Date.now() - began,
      path,
      error,
      message,
      sent,
    });
    throw thrown;
  }
}

/** A parent's hooks can keep a request waiting. */
function unlessStopped(run: Run, send: Send): Send {
  return async (attempt) => {
    run.throwIfStopped();
    return send(attempt);
  };
}

export async function sideRequest(run: Run, asked: ModelRequest, options: SideRequestOptions): Promise<Reply> {
  const { purpose, model = run.scope.model } = options;
  const { signal, clear } = deadline(Number.POSITIVE_INFINITY, run.signal, options.signal);
  try {
    if (signal.aborted) throw abortError(signal);
    const attempt = { model, request: asked, purpose, tokens: estimateTokens(asked), signal, path: run.parent?.path };
    return await abortable(request(run, attempt, options), signal);
  } finally {
    clear();
  }
}
