import {
  ActivityFailure,
  type ActivityOptions,
  ApplicationFailure,
  CancellationScope,
  condition,
  continueAsNew,
  defineSignal,
  isCancellation,
  proxyActivities,
  setHandler,
  workflowInfo,
} from '@temporalio/workflow';
import { drive } from '@x/agent-base/drive';
import {
  type Activities,
  type Ending,
  type Firing,
  type Job,
  type Planned,
  PROTOCOL_VERSION,
  type Report,
  type Settings,
  WAKE,
} from './protocol.js';

/** Far below Temporal's limit, because a worker that takes a workflow over replays all of its history. */
const MAX_HISTORY_EVENTS = 1000;
const RETRY = { initialInterval: 200, maximumInterval: 5000 };

/**
 * The kernel's loop over one session's runs, until it has nothing left to do or to wait for by a time.
 * `planned` is passed on when the workflow continues as new.
 */
export async function agentRun(job: Job, planned?: Planned): Promise<Ending> {
  checkVersion(job);
  let woken = false;
  setHandler(defineSignal(WAKE), () => {
    woken = true;
  });

  async function plan(): Promise<Report> {
    if (planned) return { next: planned };
    woken = false;
    const report = await onAnyWorker(job).plan(job);
    job = { ...job, begun: true };
    planned = report.next;
    return report;
  }

  async function perform({ next, ending }: Report): Promise<Ending | undefined> {
    if (next) {
      // Other actions write to the log, and so see what has been added to it. Going idle may write nothing.
      if (next.action !== 'pause' && next.action !== 'complete') {
        if (isHistoryLong() && !CancellationScope.current().consideredCancelled) await continueAsNew(job, next);
        woken = false;
      }
      const report = await onHolder(job, next).perform(job).catch(ifWorkerLost);
      planned = report?.next;
      ending = report?.ending;
    }
    // The log may have changed after the worker read it, such as by an answer that came just as the run paused.
    if (ending && !woken && ending.dueInMs === undefined) return ending;
    if (ending?.dueInMs) await condition(() => woken, ending.dueInMs);
    if (ending && isHistoryLong() && !CancellationScope.current().consideredCancelled) await continueAsNew(job);
  }

  const ending = await drive({ plan, perform }).catch(async (thrown) => {
    if (!isCancellation(thrown)) throw thrown;
    woken = false;
    const { dueInMs } = await CancellationScope.nonCancellable(() => cancel(job, planned));
    // A run that was queued meanwhile must not be left without a workflow.
    if (woken || dueInMs !== undefined) await continueAsNew({ ...job, begun: true });
    throw thrown;
  });
  if (!ending.error) return ending;
  throw ApplicationFailure.nonRetryable(`The run failed with the code ${ending.error.code}.`, 'AgentError', ending);
}

/** What a Temporal schedule starts at each firing. */
export async function agentSchedule(firing: Firing): Promise<void> {
  checkVersion(firing);
  const { typedSearchAttributes, startTime } = workflowInfo();
  const time = typedSearchAttributes.get({ name: 'TemporalScheduledStartTime', type: 'DATETIME' }) ?? startTime;
  const { fire } = proxyActivities<Activities>({ startToCloseTimeout: firing.heartbeatTimeoutMs, retry: RETRY });
  const refusal = await fire(firing, time.getTime());
  if (refusal) throw ApplicationFailure.nonRetryable(`The run was refused with the code ${refusal}.`, 'AgentError');
}

/** A plain error fails only the workflow's task, so the run waits for a newer worker. */
function checkVersion({ v }: Settings): void {
  if (v > PROTOCOL_VERSION) throw new Error(`This run has format ${v}. Upgrade @x/temporal on this worker.`);
}

async function cancel(job: Job, planned: Planned | undefined): Promise<Ending> {
  const ending = planned && (await onHolder(job, planned).cancel(job).catch(ifWorkerLost));
  return ending ?? onAnyWorker(job).cancel(job);
}

function isHistoryLong(): boolean {
  const { continueAsNewSuggested, historyLength } = workflowInfo();
  return continueAsNewSuggested || historyLength > MAX_HISTORY_EVENTS;
}

function ifWorkerLost(thrown: unknown): undefined {
  if (!(thrown instanceof ActivityFailure) || isCancellation(thrown)) throw thrown;
}

/** Models and tools have the kernel's timeouts, so here only silence counts. */
function timeouts({ heartbeatTimeoutMs }: Job): ActivityOptions {
  return { heartbeatTimeout: heartbeatTimeoutMs, startToCloseTimeout: '365 days' };
}

function onAnyWorker(job: Job): Activities {
  return proxyActivities<Activities>({
    ...timeouts(job),
    retry: RETRY,
    // To cancel a run, the workflow must learn whether a worker has taken it.
    cancellationType: 'WAIT_CANCELLATION_COMPLETED',
  });
}

function onHolder(job: Job, { queue, action }: Planned): Activities {
  return proxyActivities<Activities>({
    ...timeouts(job),
    taskQueue: queue,
    summary: action,
    scheduleToStartTimeout: job.heartbeatTimeoutMs,
    retry: { maximumAttempts: 1 },
    // The `cancel` activity gets there sooner than the reply to a heartbeat.
    cancellationType: 'ABANDON',
  });
}
