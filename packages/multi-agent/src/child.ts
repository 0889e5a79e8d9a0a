import { AgentError, type ApprovalAnswer, type Json, messageOf, openSession } from '@x/agent-base';
import { serial, startTimer } from '@x/agent-base/kit';
import { childAgent, type Leader } from './child-agent.js';
import { checkText, Mailbox, type MailItem } from './mailbox.js';
import { isUnanswered, type Pause } from './relay.js';
import { type ChildSpec, rosterOf, type Task } from './roster.js';
import { failure, runTask, storedOutcome, type TaskOutcome } from './task.js';

/** A child's current state. `tasks` counts those whose result has not been read. */
export interface ChildInfo {
  readonly path: string;
  readonly status: 'working' | 'paused' | 'idle' | 'closed';
  readonly preset?: string;
  readonly tasks: number;
}

/** One attempt at one task. An answer that arrives meanwhile sets `wasAnswered`, since the run may have missed it. */
type Working = { status: 'working'; controller: AbortController; done: Promise<void>; wasAnswered?: true };

/** `idle` and `paused` lead to `working`, which leads back to them. Any leads to `closing`, and then the log says so. */
type State = { status: 'idle' } | Working | Pause | { status: 'closing'; done: Promise<void> };

const ABANDONED = failure({ code: 'cancelled', message: "The parent's run ended before this task did." });

/** One child in this process. It works through its mailbox, a task at a time, until it is closed. */
export class Child {
  readonly spec: ChildSpec;
  readonly path: string;
  readonly mailbox: Mailbox;
  readonly #leader: Leader;
  readonly #onChange: (child: Child) => void;
  readonly #mailLock = serial();
  #state: State = { status: 'idle' };

  constructor(leader: Leader, spec: ChildSpec, onChange: (child: Child) => void) {
    this.spec = spec;
    this.path = `${leader.scope.path ?? 'root'}/${spec.name}`;
    this.mailbox = new Mailbox(leader, spec.session);
    this.#leader = leader;
    this.#onChange = onChange;
  }

  /** Another process, or the end of its leader's task, can have closed the child too. */
  get isClosed(): boolean {
    return this.#state.status === 'closing' || !this.#leader.tree.roster.open[this.spec.session];
  }

  /** Whether the child is working or closing, so that a result may still come. */
  get isBusy(): boolean {
    return 'done' in this.#state;
  }

  get pause(): Pause | undefined {
    return this.#state.status === 'paused' ? this.#state : undefined;
  }

  get info(): ChildInfo {
    const status = this.isClosed ? 'closed' : (this.#state.status as ChildInfo['status']);
    return { path: this.path, status, preset: this.spec.preset, tasks: this.mailbox.tasks.length };
  }

  /** Whether its next task may begin a step or a call. */
  readonly mayWork = (): boolean => this.#leader.isActive && this.#isWanted(this.mailbox.next);

  /** Records a message or task before the child can act on it, and gives the number of the newest task. */
  async post(item: MailItem): Promise<number> {
    checkText(item.text);
    return this.#mailLock(async () => {
      const { status, tree, scope } = this.#leader;
      if (this.isClosed || status === 'stopped')
        throw new AgentError('agent_closed', `${this.path} is closed. Spawn a new agent.`);
      const task = this.mailbox.add(item, tree.config.mailboxSize);
      await scope.commit();
      if (!this.pause) this.wake();
      return task;
    });
  }

  /** Restores the child from the logs. It loads pending approvals, so that the parent can ask for all at once. */
  async restore(): Promise<void> {
    if (this.isBusy) return;
    const pause = await this.#readLog();
    if (this.#state.status !== 'idle' && !this.pause) return;
    if (pause && isUnanswered(this.#leader.scope.session, pause)) this.#enter(pause);
    else this.wake();
  }

  /** Starts the next task, unless the child is already working. */
  wake(): void {
    if (this.#state.status === 'idle' || this.pause) this.#advance();
  }

  /** Records the application's answer in the child's own log. */
  async answer(id: string, answer: ApprovalAnswer | Json | object): Promise<void> {
    const { agent, parent } = childAgent(this.#leader, this.spec, this.mayWork);
    await agent.answer(this.spec.session, id, answer, { parent, context: this.#leader.scope.context });
    if (this.#state.status === 'working') this.#state.wasAnswered = true;
    this.wake();
  }

  /** Aborts the work in flight, and leaves its task to be resumed. */
  interrupt(reason?: AgentError): Promise<void> | undefined {
    if (this.#state.status === 'working') this.#state.controller.abort(reason);
    return 'done' in this.#state ? this.#state.done.catch(() => {}) : undefined;
  }

  interruptIfUnwanted(): void {
    if (!this.#isWanted(this.mailbox.next)) void this.interrupt();
  }

  /** Stops the child for good. The results that it had reached can still be read. */
  async close(): Promise<void> {
    const before = this.#state;
    if (before.status === 'closing') return before.done;
    const done = this.#mailLock(async () => {
      await Promise.all([before.status === 'working' && before.done, this.#leader.stopDescendants(this.spec.session)]);
      await this.#readLog();
      await this.#leader.tree.close(this.spec.session, { itself: true });
    }).finally(() => this.#enter({ status: 'idle' }));
    this.#enter({ status: 'closing', done });
    if (before.status === 'working') before.controller.abort();
    return done;
  }

  #enter(state: State): void {
    this.#leader.tree.working += Number('done' in state) - Number(this.isBusy);
    this.#state = state;
    this.#onChange(this);
  }

  #advance(): void {
    const task = this.#leader.isActive && !this.isClosed ? this.mailbox.next : undefined;
    if (!task) {
      this.#enter({ status: 'idle' });
      return;
    }
    // Begun a tick later, so that the state is set by the time the work looks at it.
    const done = Promise.resolve().then(() => this.#work(working, task));
    const working: Working = { status: 'working', controller: new AbortController(), done };
    this.#enter(working);
  }

  async #work(working: Working, task: Task): Promise<void> {
    const leader = this.#leader;
    const { isStored: _, ...outcome } = await this.#attempt(task, working.controller).catch((thrown): TaskOutcome => {
      if (thrown?.code !== 'store') return failure({ code: 'unexpected', message: messageOf(thrown) });
      leader.tree.fail(thrown);
      return { status: 'interrupted' };
    });
    if (outcome.status === 'ok' || outcome.status === 'failed') this.mailbox.results.set(task.id, outcome);
    // The parent may have given answers or more tasks from another process.
    await leader.refresh();
    if (this.#state !== working) return;
    const waits = outcome.status === 'paused' && !working.wasAnswered && isUnanswered(leader.scope.session, outcome);
    if (waits && this.#isWanted(task)) this.#enter(outcome);
    // Keep polling a child in another process only while this process drives the parent.
    else if (outcome.status === 'busy' && leader.status !== 'attached') this.#enter({ status: 'idle' });
    else this.#advance();
  }

  async #attempt(task: Task, controller: AbortController): Promise<TaskOutcome> {
    if (!this.#isWanted(task)) return this.#readLog().then(() => ({ status: 'interrupted' }));
    const leader = this.#leader;
    const { session } = this.spec;
    const { taskTimeoutMs } = leader.tree.config;
    const { agent, parent } = childAgent(leader, this.spec, this.mayWork);
    const stopTimer = startTimer(taskTimeoutMs, () =>
      controller.abort(new AgentError('task_timeout', `The task did not finish in ${taskTimeoutMs} ms.`)),
    );
    const run = { ...task, session, parent, signal: controller.signal, scope: leader.scope };
    const outcome = await runTask(agent, run).finally(stopTimer);
    const hasEnded = (outcome.status === 'ok' || outcome.status === 'failed') && !outcome.isStored;
    if (hasEnded) await leader.tree.close(session, { itself: false });
    return outcome;
  }

  /** Collects results from the child's log, and fails abandoned tasks. Returns the next task's pause, if it has one. */
  async #readLog(): Promise<Pause | undefined> {
    const { mailbox } = this;
    if (!mailbox.next) return undefined;
    const log = await openSession(this.#leader.scope.store, this.spec.session);
    for (const task of mailbox.tasks.filter(({ id }) => !mailbox.results.has(id))) {
      const stored = await storedOutcome(log, task.id);
      if (stored && stored.status !== 'paused') mailbox.results.set(task.id, stored);
      else if (this.#isWanted(task)) return stored;
      else if (!this.isClosed) mailbox.results.set(task.id, ABANDONED);
    }
    if (this.isClosed) mailbox.dropUnfinished();
  }

  #isWanted(task: Task | undefined): boolean {
    const { host, scope } = this.#leader;
    return task !== undefined && !this.isClosed && (host !== undefined || task.at > rosterOf(scope).abandonedUpTo);
  }
}
