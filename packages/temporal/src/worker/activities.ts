import type { Context } from '@temporalio/activity';
import { type Agent, AgentError, onAbort, openSession, type Session } from '@x/agent-base';
import { runnerClient } from '@x/runner/driver';
import type { EventChannel } from '@x/sessions';
import type { Activities, Ending, Job, Report } from '../protocol.js';
import { schedulesOf } from '../schedules.js';
import { queueFormat1Run } from './format-1.js';
import { HeldRun, type StepResult } from './held-run.js';

/** Temporal Cloud bills each one. A step that takes less than half of the timeout sends none. */
const HEARTBEATS_PER_TIMEOUT = 2;
/** How often a workflow looks again while another agent's run is ahead of its own. */
const OTHER_AGENT_POLL_MS = 2000;
const NOT_STORED = "The session is not in this worker's store. Give clients and workers one store.";

export interface ActivityOptions {
  readonly agent: Agent<never>;
  readonly taskQueue: string;
  /** The task queue that only this worker polls. */
  readonly ownQueue: string;
  readonly maxRuns: number;
  readonly events?: EventChannel;
  readonly activityContext: () => Context;
}

/** One worker's activities, and the way to release every run that they hold. */
export function createActivities(options: ActivityOptions): { activities: Activities; drain(): Promise<void> } {
  const { agent, taskQueue, ownQueue, maxRuns, events, activityContext } = options;
  const { publisher } = runnerClient(agent, { events, wake: async () => {} });
  const runs = new Map<string, HeldRun>();
  let isDraining = false;

  /** Temporal aborts an activity on a shutdown or a timeout too, so an abort only releases the run. */
  async function withHeartbeat(job: Job, run: HeldRun, work: Promise<StepResult>): Promise<Report> {
    const context = activityContext();
    const timer = setInterval(() => context.heartbeat(), job.heartbeatTimeoutMs / HEARTBEATS_PER_TIMEOUT);
    const unsubscribe = onAbort(context.cancellationSignal, () => run.release());
    const action = await work.finally(() => {
      clearInterval(timer);
      unsubscribe();
    });
    if (action === 'ended') return { ending: endingOf(job, await openSession(agent.store, job.session)) };
    return action === 'released' ? {} : { next: { action, queue: ownQueue } };
  }

  function endingOf(job: Job, log: Session): Ending {
    const code = log.findRun()?.end?.error?.code;
    const error = code === undefined || code === 'cancelled' ? undefined : { code };
    const isOurs = (name?: string) => [undefined, job.agent, agent.name, taskQueue].includes(name);
    if (log.dueAt === undefined) return { error };
    if (isOurs(log.agent)) return { error, dueInMs: Math.max(0, log.dueAt - Date.now()) };
    return log.queuedRuns.some((run) => isOurs(run.agent)) ? { dueInMs: OTHER_AGENT_POLL_MS } : {};
  }

  const activities: Activities = {
    async plan(job) {
      const { session } = job;
      await queueFormat1Run(agent, job);
      const log = await openSession(agent.store, session);
      if (log.length === 0 && !job.begun) return { ending: { error: { code: 'config', message: NOT_STORED } } };
      // The new handle waits for the lease of the old one.
      runs.get(session)?.release();
      const ending = endingOf(job, log);
      if (ending.dueInMs !== 0) return { ending };
      if (isDraining || (runs.size >= maxRuns && !runs.has(session))) {
        throw new AgentError('worker_full', 'This worker takes no more runs now. If that lasts, add workers.');
      }
      const forget = () => runs.get(session) === run && runs.delete(session);
      const run: HeldRun = new HeldRun(agent, job, publisher(session), forget);
      runs.set(session, run);
      return withHeartbeat(job, run, run.begin(log));
    },
    async perform(job) {
      const run = runs.get(job.session);
      return run ? withHeartbeat(job, run, run.step()) : {};
    },
    async cancel(job) {
      await queueFormat1Run(agent, job);
      if ((await openSession(agent.store, job.session)).length > 0) await agent.cancel(job.session);
      await activities.perform(job);
      return endingOf(job, await openSession(agent.store, job.session));
    },
    async fire({ schedule, ...settings }, time) {
      try {
        await schedulesOf(agent, activityContext().client, taskQueue, settings).fire(schedule, time);
      } catch (thrown) {
        // To try a refused firing again would hold up all later ones.
        if (thrown instanceof AgentError && !['store', 'temporal', 'newer_format'].includes(thrown.code))
          return thrown.code;
        throw thrown;
      }
    },
  };

  async function drain(): Promise<void> {
    isDraining = true;
    await Promise.all([...runs.values()].map((run) => run.release()));
  }

  return { activities, drain };
}
