import type { Context } from '@temporalio/activity';
import { type Agent, AgentError, onAbort } from '@x/agent-base';
import type { EventChannel } from '../events/channel.js';
import type { Activities, Job, Report } from '../protocol.js';
import { HeldRun, type StepResult } from './held-run.js';

/** Temporal Cloud bills each one. A step that takes less than half of the timeout sends none. */
const HEARTBEATS_PER_TIMEOUT = 2;

export interface ActivitySettings {
  readonly agent: Agent;
  /** The task queue that only this worker polls. */
  readonly queue: string;
  readonly maxRuns: number;
  readonly events?: EventChannel;
  readonly activityContext: () => Pick<Context, 'heartbeat' | 'cancellationSignal'>;
}

/** One worker's activities, and the way to release every run that they hold. */
export function createActivities(settings: ActivitySettings): { activities: Activities; drain(): Promise<void> } {
  const { agent, queue, maxRuns, events } = settings;
  const runs = new Map<string, HeldRun>();
  let isDraining = false;

  /** Temporal aborts an activity on a shutdown or a timeout too, so an abort only releases the run. */
  async function withHeartbeat(job: Job, run: HeldRun, method: 'begin' | 'step'): Promise<StepResult> {
    const context = settings.activityContext();
    const timer = setInterval(() => context.heartbeat(), job.heartbeatTimeoutMs / HEARTBEATS_PER_TIMEOUT);
    const unsubscribe = onAbort(context.cancellationSignal, () => run.release());
    try {
      return await run[method]();
    } finally {
      clearInterval(timer);
      unsubscribe();
    }
  }

  function begin(job: Job): Promise<StepResult> {
    const { session } = job;
    // The new handle waits for the lease of the old one.
    runs.get(session)?.release();
    const run: HeldRun = new HeldRun(agent, job, events, () => runs.get(session) === run && runs.delete(session));
    runs.set(session, run);
    return withHeartbeat(job, run, 'begin');
  }

  async function step(job: Job): Promise<StepResult> {
    const run = runs.get(job.session);
    return run && withHeartbeat(job, run, 'step');
  }

  function reportOf(result: StepResult): Report {
    return typeof result === 'string' ? { next: { action: result, queue } } : { ending: result };
  }

  async function deleteInput({ input, begun }: Job): Promise<void> {
    if (input && !begun) await agent.store.delete(input);
  }

  const activities: Activities = {
    async plan(job) {
      if (isDraining || (runs.size >= maxRuns && !runs.has(job.session))) {
        throw new AgentError('worker_full', 'This worker takes no more runs now. If that lasts, add workers.');
      }
      const result = await begin(job);
      if (!result) throw new AgentError('released', 'This worker has left the run to another.');
      await deleteInput(job);
      return reportOf(result);
    },
    perform: async (job) => reportOf(await step(job)),
    async cancel(job) {
      await deleteInput(job);
      const run = (await agent.session(job.session)).findRun(job.begun ? undefined : (job.key ?? job.input));
      if (!run) return { error: { code: 'cancelled', message: 'The run was cancelled.' } };
      if (!run.end) await agent.cancel(job.session);
      let result = await step(job);
      while (typeof result !== 'object') result = await (result ? step(job) : begin({ ...job, begun: true }));
      return result;
    },
  };

  async function drain(): Promise<void> {
    isDraining = true;
    await Promise.all([...runs.values()].map((run) => run.release()));
  }

  return { activities, drain };
}
