import { AgentError, createAgent, type Entry, type Json, messageOf, readSession, sleep } from '@x/agent-base';
import { childOptions, linkTo } from './child-agent.js';
import { type Letter, Mailbox, type Task } from './mailbox.js';
import type { Team } from './team.js';
import { after } from './timer.js';
import { failure, type Pause, resultAmong, runTurn, storedPause, storedResult, type TurnResult } from './turn.js';

/** What is fixed when a child is spawned. */
export type ChildSpec = {
  readonly name: string;
  readonly session: string;
  readonly preset?: string;
  readonly systemPrompt?: string;
  /** The most that it may ever be offered. */
  readonly tools: readonly string[];
};

/** A child as it stands. `tasks` counts those whose result has not been read. */
export interface ChildInfo {
  readonly path: string;
  readonly status: 'working' | 'paused' | 'idle' | 'closed';
  readonly preset?: string;
  readonly tasks: number;
}

/** How often a child that another process works on is looked at. */
const WATCH_MS = 100;
const ABANDONED = failure({ code: 'cancelled', message: "The parent's run ended before this task did." });

/** One child's life in this process: it works through its mailbox, a task at a time, until it is closed. */
export class Child {
  readonly spec: ChildSpec;
  readonly path: string;
  readonly team: Team;
  readonly mailbox: Mailbox;
  /** Its own children, once it has run with the right to spawn. */
  below: Team | undefined;
  pause: Pause | undefined;
  #working: Promise<void> | undefined;
  #controller: AbortController | undefined;
  #closing: Promise<void> | undefined;
  #wasAnswered = false;
  #wasHalted = false;
  /** Set once another process can have had this child: how much of its log has been searched for results. */
  #searched: number | undefined;
  #isElsewhere = false;
  #posting: Promise<unknown> = Promise.resolve();

  constructor(team: Team, spec: ChildSpec) {
    this.team = team;
    this.spec = spec;
    this.path = `${team.scope.path ?? 'root'}/${spec.name}`;
    this.mailbox = new Mailbox(spec.session, team.tree.config.mailboxSize);
  }

  get isClosed(): boolean {
    return this.#closing !== undefined || !this.team.tree.isOpen(this.spec.session);
  }

  get isWorking(): boolean {
    return this.#working !== undefined;
  }

  get info(): ChildInfo {
    const status = this.isClosed ? 'closed' : this.isWorking ? 'working' : this.pause ? 'paused' : 'idle';
    return { path: this.path, status, preset: this.spec.preset, tasks: this.mailbox.tasks.length };
  }

  /** Runs a change to the mailbox after those begun before it. */
  inTurn<T>(change: () => Promise<T>): Promise<T> {
    const result = this.#posting.then(change);
    this.#posting = result.catch(() => {});
    return result;
  }

  async post(letter: Letter): Promise<number> {
    checkText(letter.text);
    return this.inTurn(async () => {
      if (this.isClosed || this.team.isStopped)
        throw new AgentError('agent_closed', `${this.path} is closed. Spawn a new agent.`);
      const task = await this.mailbox.post(letter, this.team);
      if (!this.pause) this.wake();
      return task;
    });
  }

  /** Takes up where the logs left off. A child that still waits is known to at once, so all can be asked about together. */
  async restore(): Promise<void> {
    const { scope, log } = this.team;
    this.mailbox.load(scope, log);
    this.#searched ??= 0;
    this.#isElsewhere = false;
    if (this.#working || !this.mailbox.next) {
      this.pause = undefined;
      return this.wake();
    }
    const session = await readSession(scope.store, this.spec.session);
    this.#searched = 0;
    this.#settleFrom(session.entries);
    const task = this.mailbox.next;
    const pause = task && storedPause(session, task.id);
    this.pause = pause && this.#mayWork(task) && !log.hasAnswer(pause) ? pause : undefined;
    if (this.pause) this.team.changed(this);
    else this.wake();
  }

  /** Goes on with whatever is unfinished. */
  wake(): void {
    if (!this.#working && this.mailbox.next) {
      this.pause = undefined;
      // Begun a tick later, so that `#working` is set by the time the work ends.
      this.#working = Promise.resolve().then(() => this.#work());
      this.team.tree.working++;
    }
    this.team.changed(this);
  }

  /** Records the application's answer in the child's own log. */
  async answer(id: string, answer: Json): Promise<void> {
    const { model, store } = this.team.scope;
    await createAgent({ model, store }).answer(this.spec.session, id, answer, { parent: linkTo(this) });
    // A run in hand may already have decided to pause.
    this.#wasAnswered = true;
    this.wake();
  }

  /** Throws unless a task may begin a step or call. Another process that has the parent may have said no. */
  async check(task: Task): Promise<void> {
    await this.team.follow();
    if (this.#mayWork(task)) return;
    this.#wasHalted = true;
    throw new AgentError('cancelled', 'The parent no longer wants this task.');
  }

  stopIfUnwanted(): void {
    const task = this.mailbox.next;
    if (!this.team.isLive || (task && !this.#isWanted(task))) void this.interrupt();
  }

  /** Cancels the work in hand, and leaves its task to be resumed. */
  async interrupt(reason?: AgentError): Promise<void> {
    this.#controller?.abort(reason);
    await Promise.all([this.#working, this.below?.stop(reason)]);
  }

  close(): Promise<void> {
    this.#closing ??= this.#close();
    return this.#closing;
  }

  async #close(): Promise<void> {
    const { tree } = this.team;
    await Promise.all([this.interrupt(), this.#posting]);
    this.wake();
    await this.#working;
    tree.releaseBelow(this.spec.session);
    tree.release(this.spec.session);
    this.below = undefined;
    this.team.changed(this);
    await tree.scope.commit();
  }

  #mayWork(task: Task): boolean {
    return this.team.isActive && this.#isWanted(task);
  }

  #isWanted(task: Task): boolean {
    return !this.isClosed && !this.team.hasAbandoned(task);
  }

  async #work(): Promise<void> {
    for (let task = this.mailbox.next; task; task = this.mailbox.next) {
      // Only a parent that is driven here needs to hear from a child that works elsewhere.
      if (this.#isWanted(task) && (!this.team.isActive || (this.#isElsewhere && this.team.isAlone))) break;
      this.#wasAnswered = false;
      this.#wasHalted = false;
      const outcome = await (this.#isWanted(task) ? this.#run(task) : this.#recover(task)).catch((thrown) =>
        failure({ code: 'unexpected', message: messageOf(thrown) }),
      );
      if (
        outcome?.status === 'paused' &&
        this.#isWanted(task) &&
        !this.#wasAnswered &&
        !this.team.log.hasAnswer(outcome)
      ) {
        this.pause = outcome;
        break;
      }
      if (outcome && outcome.status !== 'paused') this.mailbox.settle(task, outcome);
      if (this.team.isAlone) await this.team.follow();
      // The parent may have given more tasks from another process.
      if (this.team.isAlone) this.mailbox.load(this.team.scope, this.team.log);
      // The last change is announced below, so that a reader finds the child at rest.
      if (this.mailbox.next) this.team.changed(this);
    }
    this.#working = undefined;
    this.team.tree.working--;
    this.team.changed(this);
  }

  async #run(task: Task): Promise<TurnResult | Pause | undefined> {
    const { tree, scope } = this.team;
    const { taskTimeoutMs } = tree.config;
    const controller = new AbortController();
    this.#controller = controller;
    const { signal } = controller;
    const timedOut = (): boolean => signal.reason?.code === 'task_timeout';
    let cancelTimer: (() => void) | undefined;
    try {
      if (this.#searched !== undefined && !(await this.#isFree(task, signal))) return undefined;
      cancelTimer = after(taskTimeoutMs, () =>
        controller.abort(new AgentError('task_timeout', `The task did not finish in ${taskTimeoutMs} ms.`)),
      );
      const { outcome, replayed } = await runTurn(childOptions(this, task), {
        session: this.spec.session,
        id: task.id,
        input: task.input,
        parent: linkTo(this),
        signal,
        context: scope.context,
        answerTo: (question) => this.team.log.answerTo(question),
        isHalted: ({ code }) => {
          // Whoever has the lease now will reach the result.
          if (code === 'lease_lost') this.#searched ??= 0;
          return code === 'lease_lost' || (!timedOut() && (signal.aborted || this.#wasHalted || !this.#mayWork(task)));
        },
      });
      if (outcome && outcome.status !== 'paused' && !replayed) tree.releaseBelow(this.spec.session);
      return outcome;
    } finally {
      cancelTimer?.();
      this.#controller = undefined;
    }
  }

  /** Whether no other process has the child. One that has may go straight on to the next task, so results are read. */
  async #isFree(task: Task, signal: AbortSignal): Promise<boolean> {
    const { store } = this.team.scope;
    const lease = await store.acquire(this.spec.session);
    await lease?.release();
    this.#isElsewhere = !lease;
    if (lease) return true;
    this.#settleFrom(await store.read(this.spec.session, this.#searched));
    if (this.mailbox.next?.id === task.id && !this.team.isAlone) await sleep(WATCH_MS, signal).catch(() => {});
    return false;
  }

  #settleFrom(entries: readonly Entry[]): void {
    this.#searched = (this.#searched ?? 0) + entries.length;
    for (const task of this.mailbox.tasks) {
      const result = resultAmong(entries, task.id);
      if (result) this.mailbox.settle(task, result);
    }
  }

  /** A task that is no longer wanted keeps the result that it had reached. */
  async #recover(task: Task): Promise<TurnResult | undefined> {
    const { scope } = this.team;
    const result = storedResult(await readSession(scope.store, this.spec.session), task.id);
    if (result || !this.isClosed) return result ?? ABANDONED;
    await this.inTurn(async () => this.mailbox.drop(task, scope));
  }
}

export function checkText(text: string): void {
  if (typeof text !== 'string' || text.trim() === '')
    throw new AgentError('invalid_input', 'A task or message needs some text.');
}
