import { createRequire } from 'node:module';
import type { Worker, WorkerOptions } from '@temporalio/worker';
import { type Agent, checkRange } from '@x/agent-base';
import type { EventChannel } from '@x/sessions';
import { checkTaskQueue } from '../workflows.js';
import { createActivities } from './activities.js';

/** Options for `temporalWorker`. All but `events` and `maxRuns` go to Temporal's `Worker.create`. */
export interface TemporalWorkerOptions
  extends Omit<WorkerOptions, 'activities' | 'workflowsPath' | 'tuner' | 'maxConcurrentActivityTaskExecutions'> {
  /** Where to send live events. Default: the store's own channel. */
  readonly events?: EventChannel;
  /** How many runs this worker holds at once. Default 500. */
  readonly maxRuns?: number;
}

/** A process's share of an agent's runs. */
export interface TemporalWorker {
  /** Takes runs until `shutdown` or SIGTERM, and resolves once all are handed over. */
  run(): Promise<void>;
  /** Lets each run finish the request or calls in flight, then leaves it to another worker. */
  shutdown(): void;
}

/** Creates a worker that runs `agent` for the clients of one task queue. */
export async function temporalWorker(agent: Agent<never>, options: TemporalWorkerOptions): Promise<TemporalWorker> {
  const { events, maxRuns = 500, workflowBundle, ...given } = options;
  const { taskQueue } = given;
  checkTaskQueue(taskQueue);
  checkRange({ maxRuns }, 1, 100_000);
  const [{ Worker }, { Context }] = await Promise.all([import('@temporalio/worker'), import('@temporalio/activity')]);
  const ownQueue = `${taskQueue}@${crypto.randomUUID()}`;
  const activityContext = Context.current;
  const { activities, drain } = createActivities({ agent, taskQueue, ownQueue, maxRuns, events, activityContext });
  const common: WorkerOptions = {
    // Temporal's defaults hold a heartbeat back until it is nearly too late, and wait 10 s for a dead worker's cache.
    maxHeartbeatThrottleInterval: '200 ms',
    stickyQueueScheduleToStartTimeout: '2 s',
    ...given,
    activities,
    // A cancellation needs a slot beside the step that it stops.
    maxConcurrentActivityTaskExecutions: 2 * Math.ceil(maxRuns),
  };
  const workflows = workflowBundle
    ? { workflowBundle }
    : { workflowsPath: createRequire(import.meta.url).resolve('@x/temporal/workflow') };
  const workers = [
    await Worker.create({ ...common, ...workflows }),
    await Worker.create({ ...common, taskQueue: ownQueue }),
  ];

  let isShutDown = false;

  function shutdown(): void {
    isShutDown = true;
    // At once, since Temporal takes a moment to tell activities.
    drain();
    for (const worker of workers) if (worker.getState() === 'RUNNING') worker.shutdown();
  }

  function runOne(worker: Worker): Promise<void> {
    return worker.run().finally(() => {
      shutdown();
      return drain();
    });
  }

  return {
    shutdown,
    async run() {
      const running = workers.map(runOne);
      // Temporal's workers can stop, and let go of their connection, only once they run.
      if (isShutDown) shutdown();
      for (const end of await Promise.allSettled(running)) if (end.status === 'rejected') throw end.reason;
    },
  };
}
