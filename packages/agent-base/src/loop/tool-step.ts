import { abortableAfter, abortError } from '../abort.js';
import { AgentError, isHandOver } from '../error.js';
import type { Json } from '../json.js';
import { interrupted } from '../kit/interrupted.js';
import type { LoggedCall } from '../log/calls.js';
import { readyCalls } from '../log/ready.js';
import { compose } from '../middleware/compose.js';
import type { CallContext, Tool } from '../middleware/contract.js';
import { forgetArguments } from '../model/call-arguments.js';
import { cutText } from '../text.js';
import { type ToolResult, toolResult } from '../tools/result.js';
import { isRepeatable } from '../tools/tool.js';
import { changedArgs, checkChange, readArgs } from './call-args.js';
import { CANCEL_GRACE_MS, type Call, invoke } from './invoke.js';
import { denial, permit } from './permit.js';
import { announceResults, endCall } from './result-entry.js';
import type { Run } from './run.js';
import { scopeOf, toolLayers } from './scope.js';
import { availableToolset, offeredToolset } from './sources.js';
import { Transaction } from './transaction.js';

/** How often a read-only or idempotent call may begin, in case it is what kills the process. */
const MAX_STARTS = 3;

/** Runs the calls that are ready, side by side. Each is recorded as it ends. */
export async function toolStep(run: Run): Promise<void> {
  const { byName } = offeredToolset(run, run.toolset ?? (await availableToolset(run)));
  const ready = readyCalls(run.log.progress);
  const first = ready[0];
  if (first && ready.length === 1) return void (await runCall(run, first, byName.get(first.call.name)));
  const settled = await Promise.allSettled(ready.map((open) => runCall(run, open, byName.get(open.call.name))));
  // Only now, so that one failure does not lose the results of the others.
  for (const outcome of settled) if (outcome.status === 'rejected') throw outcome.reason;
}

/** Takes one call as far as it can go: to a recorded result, or to where it must wait. */
export async function runCall(
  run: Run,
  open: LoggedCall,
  tool: Tool | undefined,
  signal = run.signal,
): Promise<ToolResult | undefined> {
  const transaction = new Transaction(run.writer);
  const call: Call = { run, open, signal, transaction, runCall };
  try {
    let result = await untilCancelled(call, tool);
    const waits = call.waits || transaction.asked.length > 0 || transaction.stopped;
    if (!result && !waits) {
      throw new AgentError('config', 'A wrapTool hook returned nothing. Return the result from next().');
    }
    // Middleware may have kept the result back for what it holds, but the call is over.
    result ??= call.last && toolResult('The call ran, and its result was withheld.', { status: call.last.status });
    if (!result) {
      // A call that was only kept from starting has no outcome for its decisions to go with.
      if (!call.began && transaction.asked.length === 0 && !transaction.stopped) return undefined;
      await run.commit(transaction, [], { callId: open.call.id, reenters: call.began && !open.nested });
      return undefined;
    }
    const results = endCall(open, result, tool?.maxOutput ?? run.config.maxToolOutput, tool?.poll);
    const entries = results.map(({ entry }) => entry);
    await run.commit(transaction, entries);
    announceResults(run, results, call.answer);
    return result;
  } finally {
    transaction.abort();
    forgetArguments(open.call);
    if (call.isCounted) run.drain.leave();
  }
}

/** A cancellation drops the call's decisions. If its start is in the log, the call gets a result all the same. */
async function untilCancelled(call: Call, tool: Tool | undefined): Promise<ToolResult | undefined> {
  const { run, open, signal, transaction } = call;
  const startsBefore = open.starts;
  try {
    // Longer than the tool's own grace, so that what the tool still returns can pass the middleware.
    const result = await abortableAfter(resolveCall(call, tool), signal, () => (call.began ? 2 * CANCEL_GRACE_MS : 0));
    if (call.wasCancelled) transaction.drop();
    return result;
  } catch (error) {
    transaction.drop();
    if (!signal.aborted || isHandOver(abortError(signal).code)) throw error;
    // A start may be on its way into the log.
    await call.starting;
    await run.writer.write([]);
    if (open.starts === startsBefore && !call.began) throw error;
    return call.began
      ? interrupted('The call was cancelled', open.repeatable)
      : interrupted('The call was cancelled before it began', true);
  }
}

async function resolveCall(call: Call, tool: Tool | undefined): Promise<ToolResult | undefined> {
  const { run, open, signal, transaction } = call;
  const { starts, answers } = open;
  const repeatable = open.repeatable && tool !== undefined && isRepeatable(tool);
  if (starts > 0 && (!repeatable || starts >= MAX_STARTS)) {
    return interrupted(`The process stopped during this call${starts > 1 ? `, ${starts} times` : ''}`, repeatable);
  }
  if (open.call.problem) return toolResult(open.call.problem, { status: 'invalid' });
  const denied = denial(open);
  if (!tool) return denied ?? unknownTool(run, open);
  const layers = toolLayers(run);
  const args = await readArgs(open, tool, layers.length > 0, run.hasListeners);
  if (args.status) return denied ?? args;

  const core = async (final: CallContext): Promise<ToolResult | undefined> => {
    // Middleware may retry a failure, but not an effect that may have happened.
    if (call.last?.status === 'unknown') return call.last;
    if (denied) return denied;
    const changed = changedArgs(args, final.args);
    const refusal = layers.length > 0 && changed && (await checkChange(tool, args, changed));
    if (refusal) return refusal;
    if (run.stop) return void Object.assign(call, { waits: true });
    const verdict = await permit(run.log.progress, open, final, changed, args);
    if (!verdict || verdict.status) return verdict;
    call.answer = verdict.answer;
    call.last = await invoke(call, final, changed);
    return call.last;
  };
  const context = Object.assign(scopeOf(run, transaction), {
    signal,
    callId: open.call.id,
    parentCall: open.parent?.call.id,
    tool,
    args: args.value,
    answer: open.approvals?.at(-1)?.answer,
    decided: open.decided ?? [],
    answers,
    ask: transaction.ask,
    progress: (progress: Json) => run.emit({ type: 'tool-progress', id: open.call.id, name: tool.name, progress }),
  });
  const result = await compose<CallContext, ToolResult | undefined>(layers, context, core);
  if (result && !Array.isArray(result.content)) {
    throw new AgentError('config', 'A wrapTool hook must return a result. Build one with toolResult().');
  }
  if (!denied || result?.status === 'denied') return result;
  transaction.asked.length = 0;
  return denied;
}

function unknownTool(run: Run, { call: { name }, approvals }: LoggedCall): ToolResult {
  const offered = run.log.view.setup?.tools ?? [];
  if (approvals) run.warn('tool_gone', `The approved call of "${name}" did not run, because that tool is gone.`);
  // A tool that was offered and is gone means a deploy, so the list in the log is out of date.
  const names = offered.includes(name) ? (run.toolset?.names ?? []) : offered;
  const list = cutText(names.join(', ') || 'none', 2000);
  return toolResult(`There is no tool named "${name}" now. The tools are: ${list}.`, { status: 'invalid' });
}
