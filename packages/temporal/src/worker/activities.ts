import type { Context } from '@temporalio/activity';
import { type Agent, AgentError, onAbort } from '@x/agent-base';
import type { EventChannel } from '../events/channel.js';
import type { Activities, Ending, Job, Report } from '../protocol.js';
import { Hold, type Standing } from './hold.js';

const HEARTBEATS_PER_TIMEOUT = 5;

export interface Host {
  readonly agent: Agent;
  /** The task queue that only this worker polls. */
  readonly queue: string;
  readonly maxRuns: number;
  readonly events?: EventChannel;
  readonly activityContext: () => Pick<Context, 'heartbeat' | 'cancellationSignal'>;
}

/** One worker's activities, and the way to give up every run that they hold. */
export function createActivities(host: Host): { activities: Activities; drain(): Promise<void> } {
  const { agent, queue, maxRuns, events } = host;
  const holds = new Map<string, Hold>();
  let isDraining = false;

  function newHold(job: Job): Hold {
    // The new hold waits for the lease of the old.
    holds.get(job.session)?.leave();
    const hold: Hold = new Hold(agent, job, events, () => holds.get(job.session) === hold && holds.delete(job.session));
    holds.set(job.session, hold);
    return hold;
  }

  function reportOf(standing: Standing): Report {
    return typeof standing === 'string' ? { next: { action: standing, queue } } : { ending: standing };
  }

  /** Temporal aborts an activity on a shutdown or a timeout too, so that is never taken for the user's wish. */
  async function attend(job: Job, hold: Hold, work: (signal: AbortSignal) => Promise<Standing>): Promise<Standing> {
    const context = host.activityContext();
    const beat = setInterval(() => context.heartbeat(), job.heartbeatTimeoutMs / HEARTBEATS_PER_TIMEOUT);
    const unsubscribe = onAbort(context.cancellationSignal, () => hold.leave());
    try {
      return await work(context.cancellationSignal);
    } finally {
      clearInterval(beat);
      unsubscribe();
    }
  }

  async function dropInput({ input, begun }: Job): Promise<void> {
    if (input && !begun) await agent.store.delete(input);
  }

  const activities: Activities = {
    async plan(job) {
      if (isDraining || (holds.size >= maxRuns && !holds.has(job.session))) {
        throw new AgentError('worker_full', 'This worker takes no more runs now. If that lasts, add workers.');
      }
      const hold = newHold(job);
      const standing = await attend(job, hold, (signal) => hold.take(signal));
      await dropInput(job).catch(async (thrown) => {
        await hold.leave();
        throw thrown;
      });
      return reportOf(standing);
    },
    async perform(job) {
      const hold = holds.get(job.session);
      return reportOf(hold && (await attend(job, hold, () => hold.step())));
    },
    async cancel(job) {
      const held = holds.get(job.session);
      let ending = held && (await attend(job, held, () => held.cancel()));
      if (!ending) {
        const hold = newHold(job);
        ending = await attend(job, hold, (signal) => hold.cancelUnheld(signal));
      }
      await dropInput(job);
      return ending as Ending;
    },
  };

  async function drain(): Promise<void> {
    isDraining = true;
    await Promise.all([...holds.values()].map((hold) => hold.leave()));
  }

  return { activities, drain };
}
