import { abortable } from '../abort.js';
import { AgentError, messageOf } from '../error.js';
import { checkConversationId } from '../kit/records.js';
import { dueWork } from '../log/due.js';
import { Log } from '../log/log.js';
import { keepForNextUse, lockSession, openLog } from '../log/open.js';
import type { Reducer } from '../log/session.js';
import { isTemporary, temporaryId } from '../log/temporary.js';
import type { Parent } from '../middleware/contract.js';
import type { Config, OpenOptions } from './config.js';
import { STORED } from './record-request.js';
import { DEFINED } from './record-tools.js';
import { Run } from './run.js';
import { runScope } from './scope.js';
import { findModel } from './sources.js';
import { watchForCancel } from './watch.js';

/** A run on the given log, or on a new one that is in no store. It holds no lease. */
export function createRun(config: Config, options: OpenOptions, log?: Log): Run {
  const run = new Run(config, options);
  useLog(run, log ?? new Log(options.session ?? temporaryId()));
  return run;
}

function useLog(run: Run, log: Log): void {
  run.useLog(log);
  run.scope = runScope(run);
}

/** Waits for the session's lease, reads its log, and finds the run's context and model. */
export async function openRun(run: Run): Promise<void> {
  const { session, wait, parent, owner = parent?.owner } = run.options;
  const { store } = run.config;
  run.throwIfAborted();
  if (session !== undefined) {
    run.lock = await lockSession(store, session, run.signal, wait);
    run.follow(run.lock.lease.signal);
    useLog(run, await openLog(store, session));
    if (run.log.loaded.first > 0) await run.log.load({ reducers: reducersOf(run) });
  }
  const { log } = run;
  checkParent(log, parent);
  checkOwner(log, owner);
  if (run.options.due) findDue(run);
  log.claimedOwner = owner;
  watchForCancel(run);
  await findContext(run);
  await findModel(run, run.scope);
}

function reducersOf({ config }: Run): Reducer<unknown>[] {
  return [STORED, DEFINED, ...config.reducers];
}

export function checkOwner(log: Log, owner: string | undefined): void {
  if (owner === undefined || owner === (log.owner ?? owner)) return;
  throw new AgentError(
    'wrong_owner',
    `Session "${log.id}" belongs to another owner. Check the owner, or use another session id.`,
  );
}

function findDue(run: Run): void {
  const { log, options, config } = run;
  const now = Date.now();
  const due = dueWork(log.progress, now);
  if (!due || due.at > now || log.temporary || log.agent !== (options.agent ?? config.name)) throw notDue(log);
  run.queued = due.run;
}

export function notDue({ id }: Log): AgentError {
  return new AgentError('not_due', `Session "${id}" has no work that is due for this agent.`);
}

export async function findContext({ config, scope, log, signal }: Run): Promise<void> {
  if (scope.context !== undefined || !config.context) return;
  scope.context = await abortable(config.context(log.id, { owner: log.owner }), signal);
}

/** Refuses a child's session to anyone but its parent, whose policy it would otherwise escape, and a record to all. */
export function checkParent(log: Log, parent: Parent | undefined): void {
  checkConversationId(log.id);
  // A parent with no session has a new id in each run.
  if (log.parent === undefined || (parent && (parent.session === log.parent || isTemporary(log.parent)))) return;
  const found = `Session "${log.id}" is a child of "${log.parent}"`;
  throw new AgentError('child_session', `${found}. Run, answer or cancel its root, which passes that on.`);
}

/** Tells middleware that the run is left, and gives up the lease. Resolves to the work that middleware left running. */
export async function closeRun(run: Run): Promise<Promise<void>[]> {
  const { config, log, lock } = run;
  for (const cleanUp of run.cleanUps.splice(0)) cleanUp();
  const warn = (thrown: unknown) => run.warn('cleanup', `Leaving the run failed: ${messageOf(thrown)}`);
  const left = (run.isAttached ? config.hooks.onDetach : []).map((hook) => {
    const work: Promise<void> = (async () => void (await hook(run.scope)))()
      .catch(warn)
      .finally(() => config.background.delete(work));
    config.background.add(work);
    return work;
  });
  await run.writer.close().catch(warn);
  if (!lock) return left;
  log.onAppend = undefined;
  log.claimedOwner = undefined;
  if (log.store && !log.temporary) await keepForNextUse(log.store, log, reducersOf(run)).catch(warn);
  await lock.unlock();
  return left;
}
