import { abortable } from '../abort.js';
import { AgentError, messageOf } from '../error.js';
import type { OpenCall } from '../log/progress.js';
import { compose } from '../middleware/compose.js';
import type { CallContext } from '../middleware/middleware.js';
import { cutText } from '../text.js';
import { validateArguments } from '../tools/arguments.js';
import { type ToolResult, toolResult } from '../tools/result.js';
import type { Validation } from '../tools/schema.js';
import { isRepeatable, type Tool } from '../tools/tool.js';
import { Draft } from './draft.js';
import { interrupted, invoke } from './invoke.js';
import { denial, permit } from './permit.js';
import { readyCalls } from './plan.js';
import { announceResult, resultEntry } from './result-entry.js';
import type { Run } from './run.js';
import { offeredToolset } from './sources.js';

/** How often a read-only or idempotent call may begin, in case it is what kills the process. */
const MAX_STARTS = 3;

/** Runs the calls that are ready, side by side. Each is recorded as it ends. */
export async function toolStep(run: Run): Promise<void> {
  const { byName } = await offeredToolset(run);
  const ready = readyCalls(run.log.progress);
  const settled = await Promise.allSettled(ready.map((open) => runCall(run, open, byName.get(open.call.name))));
  // Only now, so that one failure does not lose the results of the others.
  for (const outcome of settled) if (outcome.status === 'rejected') throw outcome.reason;
}

/** How far one entry into a call has come. */
export interface CallState {
  /** Whether the tool's own code has begun. */
  began?: boolean;
  /** What the tool last gave, unless it asked a question and expects to be entered again. */
  last?: ToolResult;
}

/** Takes one call as far as it can go: to a recorded result, or to questions. */
export async function runCall(run: Run, open: OpenCall, tool: Tool | undefined): Promise<ToolResult | undefined> {
  const draft = new Draft(run);
  const startsBefore = open.starts;
  const state: CallState = {};
  let result: ToolResult | undefined;
  try {
    result = await abortable(resolveCall(run, open, tool, draft, state), run.signal);
  } catch (error) {
    draft.close();
    if (!run.signal.aborted) throw error;
    // A start may be on its way into the log.
    await run.commit([]);
    if (open.starts === startsBefore) throw error;
    result = state.began
      ? interrupted('The call was cancelled', open.repeatable)
      : interrupted('The call was cancelled before it began', true);
  }
  try {
    const waits = draft.asked.length > 0 || draft.has('halt');
    if (!result && !waits)
      throw new AgentError('config', 'A wrapTool hook returned nothing. Return the result from next().');
    // Middleware may have kept the result back for what it holds, but the call is over.
    result ??= state.last && toolResult('The call ran, and its result was withheld.', { status: state.last.status });
    if (result) {
      const entry = resultEntry(run, open, result, tool?.poll);
      await draft.commit([entry]);
      announceResult(run, open, entry);
    } else await draft.commit([], open.call.id, state.began);
    return result;
  } finally {
    draft.close();
  }
}

async function resolveCall(
  run: Run,
  open: OpenCall,
  tool: Tool | undefined,
  draft: Draft,
  state: CallState,
): Promise<ToolResult | undefined> {
  const { call, starts, answers } = open;
  const repeatable = open.repeatable && tool !== undefined && isRepeatable(tool);
  if (starts > 0 && (!repeatable || starts >= MAX_STARTS)) {
    return interrupted(`The process stopped during this call${starts > 1 ? `, ${starts} times` : ''}`, repeatable);
  }
  if (call.problem) return toolResult(call.problem, { status: 'invalid' });
  if (!tool) return unknownTool(run, call.name);
  let checked: Validation<unknown>;
  try {
    checked = await validateArguments(tool, JSON.parse(call.arguments));
  } catch (thrown) {
    return toolResult(`The call did not run, because the tool's schema threw: ${messageOf(thrown)}`, {
      status: 'error',
    });
  }
  if (checked.issues) {
    const issues = checked.issues.join('\n- ');
    return toolResult(`The call did not run. Correct its arguments:\n- ${issues}`, { status: 'invalid' });
  }

  const core = async (final: CallContext): Promise<ToolResult | undefined> => {
    // Middleware may retry a failure, but not an effect that may have happened.
    if (state.last?.status === 'unknown') return state.last;
    const verdict = denial(open) ?? (await permit(final));
    if (verdict !== 'run') return verdict;
    const askedBefore = draft.asked.length;
    const given = await invoke(run, open, final, state);
    const asks = draft.asked.length > askedBefore && given.status === 'ok';
    if (!asks) draft.asked.length = askedBefore;
    state.last = asks ? undefined : given;
    return state.last;
  };
  const context = Object.assign(draft.scope(), { callId: call.id, tool, args: checked.value, answers, ask: draft.ask });
  const result = await compose<CallContext, ToolResult | undefined>(run.config.hooks.wrapTool, context, core);
  if (result && !Array.isArray(result.content)) {
    throw new AgentError('config', 'A wrapTool hook must return a result. Build one with toolResult().');
  }
  return result;
}

function unknownTool({ log }: Run, name: string): ToolResult {
  const names = cutText(log.view.setup?.tools.join(', ') || 'none', 2000);
  return toolResult(`There is no tool named "${name}" now. The tools are: ${names}.`, { status: 'invalid' });
}
