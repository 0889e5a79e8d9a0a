import { AgentError } from '../error.js';
import type { EntryBody } from '../log/entry.js';
import type { OpenCall } from '../log/progress.js';
import { withdrawRejectedInput } from '../log/rejected-input.js';
import { type ToolResult, toolResult } from '../tools/result.js';
import { type Input, inputEntries, toContent } from './input.js';
import { interrupted } from './invoke.js';
import { plan } from './plan.js';
import { announceResult, resultEntry } from './result-entry.js';
import type { Run } from './run.js';

/** Records new input, after settling whatever the last run left open. */
export async function beginWith(run: Run, input: Input): Promise<void> {
  const { log } = run;
  const entries = await inputEntries(run, toContent(input));
  let closed: (readonly [OpenCall, ReturnType<typeof resultEntry>])[] = [];
  await run.commit(() => {
    closed = [...log.progress.calls.values()].flatMap((open) => {
      const result = supersede(open);
      return result ? [[open, resultEntry(run, open, result)] as const] : [];
    });
    const dropped = [...log.progress.pending.values()].filter((question) => question.callId === undefined);
    return [
      ...closed.map(([, entry]) => entry),
      ...dropped.map(({ id }): EntryBody => ({ type: 'answer', id, answer: null })),
      ...withdrawRejectedInput(log),
      { type: 'start' },
      ...entries,
    ];
  });
  for (const [open, entry] of closed) announceResult(run, open, entry);
}

/** Picks up a run that paused, failed or died. A session that is at rest stays as it is. */
export async function resume(run: Run): Promise<void> {
  const { log, config } = run;
  if (log.entries.length === 0) {
    const found = log.store
      ? `There is no session "${log.id}" in this agent's store`
      : 'The run has no input and no session';
    throw new AgentError('unknown_session', `${found}, so there is nothing to resume.`);
  }
  const next = plan(log.progress, config, Date.now()).type;
  if (log.status === 'completed' ? next === 'complete' : log.status === 'paused' && next === 'pause') return;
  await run.commit([{ type: log.status === 'running' || log.status === 'paused' ? 'resume' : 'start' }]);
}

/** How new input ends an open call. One whose questions were all answered is no longer pending, and goes on. */
function supersede({ starts, repeatable, waitsFor, answers }: OpenCall): ToolResult | undefined {
  if (starts > 0) return interrupted('The process stopped during this call', repeatable);
  if (waitsFor.size === 0 && answers.size > 0) return undefined;
  return toolResult('The user sent a new message instead, so this call was denied.', { status: 'denied' });
}
