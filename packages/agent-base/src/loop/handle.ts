import { abortable } from '../abort.js';
import { AgentError } from '../error.js';
import type { RunResult } from '../events.js';
import type { Scope } from '../middleware/scope.js';
import { approveInProcess, expireQuestions } from './answer.js';
import { beginWith, resume } from './begin.js';
import type { Engine } from './drive.js';
import { fail, rest } from './finish.js';
import { deliver, type Input } from './input.js';
import { modelStep } from './model-step.js';
import { type Action, plan } from './plan.js';
import type { Run } from './run.js';
import { toolStep } from './tool-step.js';

/** A run's parts, for a driver other than `agent.run`. Each can be called in a different process. */
export interface RunHandle extends Engine<Action, RunResult> {
  /** Records the input, or with none, that the run resumes. */
  begin(input?: Input): Promise<void>;
  plan(): Action;
  /** Does nothing if the log has moved on and calls for a different action. */
  perform(action: Action): Promise<RunResult | undefined>;
  /** For work on a session at rest, such as compaction. Call its `commit` before `close`. */
  readonly scope: Scope;
  /** Releases the session. */
  close(): Promise<void>;
}

/** Takes the session's lease. Any failure from here on is recorded, announced and thrown as an `AgentError`. */
export async function openHandle(run: Run): Promise<RunHandle> {
  try {
    await run.open();
  } catch (thrown) {
    await run.close();
    throw await fail(run, thrown, false);
  }
  const next = () => plan(run.log.progress, run.config, Date.now());
  return {
    async begin(input) {
      let begun = false;
      try {
        run.throwIfAborted();
        await (input === undefined ? resume(run) : beginWith(run, input));
        begun = true;
        for (const onStart of run.config.hooks.onStart) await abortable(onStart(run.scope), run.signal);
        if (run.config.hooks.onStart.length > 0) await run.commit([]);
      } catch (thrown) {
        throw await fail(run, thrown, begun);
      }
    },
    plan: next,
    async perform(action) {
      try {
        run.throwIfAborted();
        if (!run.isAttached) await run.attach();
        return next().type === action.type ? ((await perform(run, action)) ?? undefined) : undefined;
      } catch (thrown) {
        throw await fail(run, thrown, true);
      }
    },
    scope: run.scope,
    close: () => run.close(),
  };
}

// biome-ignore lint/suspicious/noConfusingVoidType: most actions give no result
function perform(run: Run, action: Action): Promise<RunResult | undefined | void> {
  switch (action.type) {
    case 'model':
      return modelStep(run);
    case 'tools':
      return toolStep(run);
    case 'deliver':
      return deliver(run);
    case 'expire':
      return expireQuestions(run);
    case 'pause':
      return approveInProcess(run).then(() => rest(run, 'pause'));
    case 'complete':
      return rest(run, 'complete');
    case 'fail':
      throw new AgentError(action.code, action.message);
  }
}
