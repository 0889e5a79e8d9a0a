import { abortable, abortError, onAbort } from '../abort.js';
import { AgentError } from '../error.js';
import { compose } from '../middleware/compose.js';
import type { RequestContext } from '../middleware/middleware.js';
import type { Attempt, Parent, SideRequestOptions } from '../middleware/scope.js';
import { type CallModelOptions, generate, withRetries } from '../model/call-model.js';
import type { ModelRequest } from '../model/provider.js';
import type { Reply } from '../model/reply.js';
import { estimateTokens, NO_USAGE } from '../model/usage.js';
import { digest } from '../text.js';
import { Draft } from './draft.js';
import type { Run } from './run.js';

type Send = (attempt: Attempt) => Promise<Reply>;

/** The way every request of a run goes out: retries outermost, then `wrapRequest`, then the parent's. */
export function request(run: Run, first: Attempt, options: CallModelOptions): Promise<Reply> {
  const { onDelta, onFailure, retries = run.config.retries } = options;
  const onWarning = run.scope.warn;
  const send: Send = ({ model, request, signal }) =>
    generate(model, request, { signal, onDelta, onWarning, cacheKey: digest(run.log.id) }, run.log.view.callIds);
  return withRetries(first.model, { signal: first.signal, retries, onFailure }, (model) =>
    throughHooks(run, model === first.model ? first : { ...first, model }, send),
  );
}

function throughHooks(run: Run, attempt: Attempt, send: Send): Promise<Reply> {
  const layers = run.config.hooks.wrapRequest;
  if (layers.length === 0) return record(run, attempt, send);
  return compose<RequestContext, Reply>(layers, Object.assign(new Draft(run).close().scope(), attempt), (changed) => {
    const { model, request, purpose, tokens, signal, path } = changed;
    return record(run, { model, request, purpose, tokens, signal, path }, send);
  });
}

/** The parent's hooks are innermost, so that its budget sees the request that is really sent. */
async function record(run: Run, attempt: Attempt, send: Send): Promise<Reply> {
  const { purpose, path } = attempt;
  const began = Date.now();
  try {
    const reply = await (run.parent ? run.parent.request(attempt, send) : send(attempt));
    const model = reply.model ?? attempt.model.id;
    run.stage({ type: 'request', purpose, model, usage: reply.usage, ms: Date.now() - began, path, meta: reply.meta });
    return reply;
  } catch (thrown) {
    const { code: error = 'unexpected' } = thrown instanceof AgentError ? thrown : {};
    run.stage({
      type: 'request',
      purpose,
      model: attempt.model.id,
      usage: NO_USAGE,
      ms: Date.now() - began,
      path,
      error,
    });
    throw thrown;
  }
}

export async function sideRequest(run: Run, asked: ModelRequest, options: SideRequestOptions): Promise<Reply> {
  const { purpose, model = run.config.model } = options;
  const either = new AbortController();
  const unsubscribe = [run.signal, options.signal].map((signal) =>
    onAbort(signal, () => either.abort(signal && abortError(signal))),
  );
  try {
    const attempt = {
      model,
      request: asked,
      purpose,
      tokens: estimateTokens(asked),
      signal: either.signal,
      path: run.parent?.path,
    };
    return await abortable(request(run, attempt, options), either.signal);
  } finally {
    for (const off of unsubscribe) off();
  }
}

export function parentLink(run: Run, name: string): Parent {
  return {
    path: `${run.parent?.path ?? 'root'}/${name}`,
    signal: run.signal,
    emit: (event) => run.forward(event),
    request: (attempt, send) => throughHooks(run, attempt, send),
  };
}
