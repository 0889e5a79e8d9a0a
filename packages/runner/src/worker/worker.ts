import { type Agent, AgentError, abortable, messageOf, openSession } from '@x/agent-base';
import { backoffMs, deadline } from '@x/agent-base/kit';
import type { RunnerClient } from '../client.js';
import type { Schedules } from '../schedule/records.js';
import { SCHEDULE_PREFIX } from '../schedule/schedule.js';
import type { Contexts } from './contexts.js';
import { driveDue } from './drive.js';
import { Finder } from './finder.js';
import { type Job, Slots } from './slots.js';

/** Where an error came from. With `hasEnded`, a run has failed and its log says so; else the worker tries again. */
export interface ErrorSource {
  readonly session?: string;
  readonly key?: string | undefined;
  readonly hasEnded: boolean;
}

/** What a worker needs of its runner. */
export interface WorkerOptions {
  readonly agent: Agent<never>;
  readonly name: string | undefined;
  readonly concurrency: number;
  readonly client: Pick<RunnerClient, 'publisher'>;
  readonly schedules: Schedules;
  readonly contexts: Contexts;
  onError(error: AgentError, source: ErrorSource): void;
}

const MAX_KEPT_ERRORS = 100;

/** Drives one agent's due sessions in this process, from `work` or the first demand until `stop`. */
export class Worker {
  readonly #options: WorkerOptions;
  readonly #slots: Slots;
  /** The last failures, whole, for callers in this process. The log has only their codes and messages. */
  readonly #errors = new Map<string, { readonly key: string | undefined; readonly error: AgentError }>();
  #finder: Finder | undefined;

  constructor(options: WorkerOptions) {
    this.#options = options;
    this.#slots = new Slots({
      concurrency: options.concurrency,
      begin: (id, misses) => (id.startsWith(SCHEDULE_PREFIX) ? this.#fire(id, misses) : this.#drive(id, misses)),
      onFree: (id) => void this.#lookAgain(id),
    });
  }

  /** From now on, takes whatever the store's index says is due. */
  async findWork(): Promise<void> {
    const { agent, name } = this.#options;
    this.#finder = new Finder(agent.store, name, this.#slots, (thrown) => this.#report(thrown, { hasEnded: false }));
    await this.#finder.open();
  }

  /** Takes a session that this process has just written to, without waiting for the index. */
  async wake(id: string): Promise<void> {
    this.#finder?.look();
    await this.#offer(id, true).catch(() => this.#slots.offer([{ id, owner: undefined }]));
  }

  /** Waits until this process has left a run that has ended or paused, and gives its error. */
  async settled(session: string, key: string | undefined): Promise<AgentError | undefined> {
    const job = this.#slots.jobs.get(session);
    if (job?.isEnding?.(key)) await job.done;
    const last = this.#errors.get(session);
    return last?.key === key ? last?.error : undefined;
  }

  async stop(graceMs: number): Promise<void> {
    this.#finder?.close();
    const grace = deadline(graceMs);
    await this.#slots.close(grace.signal);
    await abortable(this.#options.agent.idle(), grace.signal).catch(() => {});
    grace.clear();
  }

  async #offer(id: string, isNews: boolean): Promise<void> {
    const { agent, name, contexts } = this.#options;
    const forgetContexts = contexts.mark(id);
    const { dueAt = Infinity, owner, agent: whose } = await openSession(agent.store, id);
    if (dueAt <= Date.now() && whose === name) this.#slots.offer([{ id, owner }], isNews);
    else forgetContexts();
  }

  async #lookAgain(id: string): Promise<void> {
    this.#finder?.look();
    // With no index to ask, only a job can find out when the store is back.
    if (!this.#finder || this.#options.contexts.has(id)) {
      await this.#offer(id, false).catch(() => this.#slots.offer([{ id, owner: undefined }]));
    }
  }

  #drive(session: string, misses: number): Job {
    const { agent, name, client, contexts } = this.#options;
    return driveDue(agent, {
      session,
      name,
      misses,
      publisher: client.publisher(session),
      context: () => contexts.find(session),
      onError: (thrown, hasEnded, key) => this.#report(thrown, { session, key, hasEnded }),
    });
  }

  #fire(session: string, misses: number): Job {
    const onRefused = (error: AgentError) => this.#report(error, { session, hasEnded: false });
    const done = this.#options.schedules.fire(session, onRefused).then(
      (hasFired) => (hasFired ? undefined : backoffMs(misses, 10, 1000)),
      (thrown) => {
        this.#report(thrown, { session, hasEnded: false });
        return backoffMs(misses, 100, 5000);
      },
    );
    return { done, release: (signal) => abortable(done, signal).then(ignore, ignore) };
  }

  #report(thrown: unknown, source: ErrorSource): void {
    const error = thrown instanceof AgentError ? thrown : new AgentError('store', messageOf(thrown), { cause: thrown });
    const { session, key, hasEnded } = source;
    if (hasEnded && session !== undefined) {
      this.#errors.delete(session);
      this.#errors.set(session, { key, error });
      if (this.#errors.size > MAX_KEPT_ERRORS) this.#errors.delete(this.#errors.keys().next().value as string);
    }
    // A listener that throws or rejects must not end the worker.
    (async () => this.#options.onError(error, source))().catch((cause) => {
      process.emitWarning(`A runner's onError threw: ${messageOf(cause)}`, { code: 'RUNNER_ERROR' });
    });
  }
}

const ignore = (): void => {};
