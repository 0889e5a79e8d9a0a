import { abortable } from '../abort.js';
import { AgentError, messageOf } from '../error.js';
import type { OpenCall } from '../log/progress.js';
import { compose } from '../middleware/compose.js';
import type { CallContext } from '../middleware/middleware.js';
import { cutText } from '../text.js';
import { type ToolResult, toolResult } from '../tools/result.js';
import { type Validation, validate } from '../tools/schema.js';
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

/** Takes one call as far as it can go: to a recorded result, or to questions. */
export async function runCall(run: Run, open: OpenCall, tool: Tool | undefined): Promise<ToolResult | undefined> {
  const draft = new Draft(run);
  const startsBefore = open.starts;
  const state = { reenters: false };
  let result: ToolResult | undefined;
  try {
    result = await abortable(resolveCall(run, open, tool, draft, state), run.signal);
  } catch (error) {
    draft.close();
    if (!run.signal.aborted || open.starts === startsBefore) throw error;
    result = interrupted('The call was cancelled', open.repeatable);
  }
  try {
    if (result) {
      const entry = resultEntry(run, open, result, tool?.poll);
      await draft.commit([entry]);
      announceResult(run, open, entry);
    } else if (draft.asked.length > 0 || draft.has('halt')) {
      await draft.commit([], open.call.id, state.reenters);
    } else throw new AgentError('config', 'A wrapTool hook returned nothing. Return the result from next().');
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
  state: { reenters: boolean },
): Promise<ToolResult | undefined> {
  const { call, starts, answers } = open;
  const repeatable = open.repeatable && tool !== undefined && isRepeatable(tool);
  if (starts > 0 && (!repeatable || starts >= MAX_STARTS)) {
    return interrupted(`The process stopped during this call${starts > 1 ? `, ${starts} times` : ''}`, repeatable);
  }
  if (call.problem) return toolResult(call.problem, { status: 'invalid' });
  if (!tool) return unknownTool(run, call.name);
  const checked = await validate(tool.input, JSON.parse(call.arguments)).catch(
    (thrown): Validation<never> => ({ issues: [messageOf(thrown)] }),
  );
  if (checked.issues) {
    return toolResult(`The call did not run. Correct its arguments:\n- ${checked.issues.join('\n- ')}`, {
      status: 'invalid',
    });
  }

  const context: CallContext = Object.assign(draft.scope(), {
    callId: call.id,
    tool,
    args: checked.value,
    answers,
    ask: draft.ask,
  });
  let last: ToolResult | undefined;
  const result = await compose<CallContext, ToolResult | undefined>(
    run.config.hooks.wrapTool,
    context,
    async (final) => {
      // Middleware may retry a failure, but not an effect that may have happened.
      if (last?.status === 'unknown') return last;
      const shownArgs = final.args === checked.value ? call.arguments : undefined;
      const verdict = denial(open) ?? (await permit(final, shownArgs));
      if (verdict !== 'run') return verdict;
      const askedBefore = draft.asked.length;
      last = await invoke(run, open, final);
      state.reenters = draft.asked.length > askedBefore && last.status === 'ok';
      if (!state.reenters) draft.asked.length = askedBefore;
      return state.reenters ? undefined : last;
    },
  );
  if (result && !Array.isArray(result.content)) {
    throw new AgentError('config', 'A wrapTool hook must return a result. Build one with toolResult().');
  }
  return result;
}

function unknownTool({ log }: Run, name: string): ToolResult {
  const names = cutText(log.view.setup?.tools.join(', ') || 'none', 2000);
  return toolResult(`There is no tool named "${name}" now. The tools are: ${names}.`, { status: 'invalid' });
}
