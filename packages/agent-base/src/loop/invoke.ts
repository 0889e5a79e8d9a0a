import { abortError, MAX_TIMER_MS, onAbort } from '../abort.js';
import { AgentError, messageOf } from '../error.js';
import type { Json } from '../json.js';
import type { OpenCall } from '../log/progress.js';
import type { CallContext } from '../middleware/middleware.js';
import { digest } from '../text.js';
import { resultOf, type ToolResult, toolResult } from '../tools/result.js';
import { isRepeatable, type ToolContext } from '../tools/tool.js';
import type { Run } from './run.js';
import type { CallState } from './tool-step.js';

const DEFAULT_TIMEOUT_MS = 10 * 60_000;

/** Records a call's start, then runs its tool under a timeout. Rejects only if the store fails or the run is cancelled. */
export async function invoke(
  run: Run,
  { call, at }: OpenCall,
  context: CallContext,
  state: CallState,
): Promise<ToolResult> {
  const { tool, args } = context;
  const { id, name } = call;
  const { timeoutMs = DEFAULT_TIMEOUT_MS } = tool;
  const repeatable = isRepeatable(tool);
  run.throwIfAborted();
  await run.commit([{ type: 'tool-start', callId: id, repeatable }], !tool.annotations?.readOnly);
  if (run.isHeard) run.emit({ type: 'tool-started', id, name, args: JSON.parse(call.arguments) });
  run.throwIfAborted();

  const controller = new AbortController();
  let cutOff: AgentError | undefined;
  let unsubscribe: (() => void) | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const toolContext: ToolContext = {
    ...context,
    signal: controller.signal,
    // What a tool has started must stop when the tool times out.
    callModel: (request, options) => context.callModel(request, { signal: controller.signal, ...options }),
    child: (childName) => ({ ...context.child(childName), signal: AbortSignal.any([run.signal, controller.signal]) }),
    // The time keeps apart the calls of a session that was deleted and begun again.
    idempotencyKey: `${at}-${digest(run.log.id, id)}`,
    progress: (progress: Json) => cutOff || run.emit({ type: 'tool-progress', id, name, progress }),
  };
  try {
    const returned = await new Promise((resolve, reject) => {
      const cut = (reason: AgentError) => {
        cutOff = reason;
        reject(reason);
        controller.abort(reason);
      };
      unsubscribe = onAbort(run.signal, () => cut(abortError(run.signal)));
      const timeOut = () => cut(new AgentError('cancelled', `The call timed out after ${timeoutMs} ms`));
      if (timeoutMs <= MAX_TIMER_MS) timer = setTimeout(timeOut, timeoutMs);
      state.began = true;
      Promise.resolve(tool.execute(args as never, toolContext)).then(resolve, reject);
    });
    return resultOf(returned);
  } catch (thrown) {
    run.throwIfAborted();
    if (cutOff) return interrupted(cutOff.message, repeatable);
    return toolResult(`Error: ${messageOf(thrown)}`, { status: 'error', threw: true, value: thrown });
  } finally {
    clearTimeout(timer);
    unsubscribe?.();
  }
}

/** The result for a call that began and did not end. */
export function interrupted(what: string, repeatable: boolean): ToolResult {
  if (repeatable) return toolResult(`${what}, and gave no result.`, { status: 'interrupted' });
  const advice = 'It may or may not have had its effect: check before you try it again.';
  return toolResult(`${what}: outcome unknown. ${advice}`, { status: 'unknown' });
}
