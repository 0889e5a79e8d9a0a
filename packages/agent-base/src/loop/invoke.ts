import { abortError, onAbort } from '../abort.js';
import { AgentError, isHandOver, messageOf } from '../error.js';
import { copy, type Json, type JsonObject } from '../json.js';
import { interrupted } from '../kit/interrupted.js';
import { startTimer } from '../kit/timer.js';
import type { ApprovalAnswer } from '../log/approval.js';
import type { LoggedCall } from '../log/calls.js';
import type { CallContext, Tool, ToolContext } from '../middleware/contract.js';
import { parseArguments } from '../model/call-arguments.js';
import { digest } from '../text.js';
import { isToolResult, type ToolResult, toolResult, toToolResult } from '../tools/result.js';
import { isRepeatable } from '../tools/tool.js';
import { NestedCalls, type RunCall } from './nested.js';
import { nestedResultOf } from './nested-value.js';
import type { Run } from './run.js';
import type { Transaction } from './transaction.js';

const DEFAULT_TIMEOUT_MS = 10 * 60_000;
/** How long a tool with effects may still take to say what it did, once it is cancelled. */
export const CANCEL_GRACE_MS = 500;

/** One entry into a call, and how far it has come. */
export interface Call {
  readonly run: Run;
  readonly open: LoggedCall;
  readonly signal: AbortSignal;
  readonly transaction: Transaction;
  readonly runCall: RunCall;
  /** The answer or grant that allowed it. */
  answer?: ApprovalAnswer;
  /** The append of its start. */
  starting?: Promise<boolean>;
  /** Whether it counts among the effects that a release waits for. */
  isCounted?: boolean;
  /** Whether the tool's own code has begun. */
  began?: boolean;
  /** Whether it must be entered again: a stop or a release kept it from starting, or a nested call waits. */
  waits?: boolean;
  wasCancelled?: boolean;
  /** What the tool last gave, unless it must be entered again. */
  last?: ToolResult;
}

/** Records a call's start, then runs its tool. Gives nothing if the call must wait. `args` is set if they have changed. */
export async function invoke(call: Call, context: CallContext, args?: JsonObject): Promise<ToolResult | undefined> {
  const { run, open, signal, answer } = call;
  const { id, name } = open.call;
  const { tool, parentCall } = context;
  const repeatable = isRepeatable(tool);
  if (signal.aborted) throw abortError(signal);
  if (!repeatable && !call.isCounted) {
    call.isCounted = true;
    run.drain.enter();
  }
  call.starting = run.writer.start({ type: 'tool-start', callId: id, repeatable, args }, !tool.annotations?.readOnly);
  call.waits = !(await call.starting);
  if (!call.waits && run.hasListeners) {
    run.emit({
      type: 'tool-started',
      id,
      name,
      args: copy(args) ?? parseArguments(open.call),
      parentCall,
      answer,
    });
  }
  const confirming = call.waits || repeatable ? undefined : run.lock?.lease.confirm?.();
  if (confirming) await confirming;
  if (signal.aborted) throw abortError(signal);
  if (call.waits) return undefined;
  if (run.stop) return interrupted('The run was stopped before this call began', true);
  return await execute(call, context, repeatable);
}

async function execute(call: Call, context: CallContext, repeatable: boolean): Promise<ToolResult | undefined> {
  const { run, open, signal, transaction } = call;
  const { tool, args } = context;
  const { timeoutMs = DEFAULT_TIMEOUT_MS } = tool;
  const controller = new AbortController();
  const own = controller.signal;
  let nested: NestedCalls | undefined;
  const toolContext: ToolContext = {
    ...context,
    signal: own,
    // What a tool has started must stop when the tool times out.
    callModel: (request, options) => context.callModel(request, { signal: own, ...options }),
    // A release waits for a tool with effects, so it must let that tool's children finish.
    child: (childName) => ({ ...context.child(childName), signal: own, drain: repeatable ? run.drain : undefined }),
    callTool(inner, innerArgs) {
      nested ??= new NestedCalls(run, open, tool, own, call.runCall);
      return nested.call(inner, innerArgs);
    },
    // The time keeps apart the calls of a session that was deleted and begun again.
    idempotencyKey: `${open.at}-${digest(run.log.id, open.call.id)}`,
    progress: (progress: Json) => own.aborted || context.progress(progress),
  };

  const askedBefore = transaction.asked.length;
  const stops: (() => void)[] = [];
  const result = await new Promise<ToolResult | undefined>((resolve) => {
    const cut = (reason: AgentError, graceMs: number) => {
      if (graceMs > 0) stops.push(startTimer(graceMs, () => resolve(undefined)));
      else resolve(undefined);
      controller.abort(reason);
    };
    const cancel = () => cut(abortError(signal), repeatable ? 0 : CANCEL_GRACE_MS);
    const timeOut = () => cut(new AgentError('cancelled', `The call timed out after ${timeoutMs} ms`), 0);
    stops.push(onAbort(signal, cancel), startTimer(timeoutMs, timeOut));
    call.began = true;
    const returned = resultFrom(tool, args, toolContext, open.parent !== undefined);
    // A nested call that the tool did not wait for is still its own.
    returned.then((given) => (nested ? nested.settled().then(() => resolve(given)) : resolve(given)));
  });
  for (const stop of stops) stop();
  if (nested) await nested.close();

  if (signal.aborted && (own.aborted || nested)) return cancelled(call, result, repeatable);
  if (own.aborted || !result) {
    transaction.drop();
    return interrupted(abortError(own).message, repeatable);
  }
  call.waits = nested?.waits;
  const asks = transaction.asked.length > askedBefore && result.status === 'ok';
  if (!asks) transaction.asked.length = askedBefore;
  return asks || call.waits ? undefined : result;
}

/** Runs the tool's own code. Never rejects. */
async function resultFrom(tool: Tool, args: unknown, context: ToolContext, isNested: boolean): Promise<ToolResult> {
  let value: unknown;
  try {
    value = await tool.execute(args as never, context);
  } catch (thrown) {
    return toolResult(`Error: ${messageOf(thrown)}`, { status: 'error', threw: true, value: thrown });
  }
  if (isNested) return nestedResultOf(tool, value);
  if (!tool.toModelOutput || isToolResult(value)) return toToolResult(value);
  try {
    return { ...toToolResult(await tool.toModelOutput(value, args as never)), value };
  } catch (thrown) {
    // The tool has had its effect, so this must not read as its failure.
    return toolResult(`The call ran, but its output could not be shown: ${messageOf(thrown)}`, { value });
  }
}

/** A tool may have stopped halfway and still return, so what it says is passed on and the outcome stays unknown. */
function cancelled(call: Call, late: ToolResult | undefined, repeatable: boolean): ToolResult {
  const error = abortError(call.signal);
  if (!late || late.threw || repeatable || late.content.every((part) => part.type === 'text' && !part.text))
    throw error;
  if (isHandOver(error.code) && error.code !== 'released') throw error;
  call.wasCancelled = true;
  const { status, content } = interrupted('The call was cancelled', false);
  return toolResult([...content, { type: 'text', text: '\nAs it stopped, it returned:\n' }, ...late.content], {
    status,
  });
}
