import { AgentError, type Asking, type Message, type Middleware, onAbort, type Scope, sleep } from '@x/agent-base';
import { checkOptions, serialBy } from '@x/agent-base/kit';
import { Child } from './child.js';
import { type Host, type Leader, toolsOf } from './child-agent.js';
import { checkFork, checkName, type ForkHistory } from './config.js';
import { forkedMessages, writeFork } from './fork.js';
import { checkText, Mailbox } from './mailbox.js';
import { fitsPreset } from './policy.js';
import { presetOf } from './presets.js';
import { askParent, COPIES, isUnanswered } from './relay.js';
import { type ChildSpec, rosterOf, rosterReducer, SPEC } from './roster.js';
import type { Tree } from './tree.js';
import { Waiters } from './waiters.js';

/** Who a child is, and what it begins with. It needs a `preset`, a `systemPrompt` or both. */
export interface SpawnOptions {
  /** Up to 64 letters, digits, `_` and `-`. The child's path is `root/<name>`. */
  readonly name: string;
  readonly preset?: string;
  readonly systemPrompt?: string;
  readonly task?: string;
  readonly forkHistory?: ForkHistory;
  /** The conversation to fork from, such as a session's `messages`. */
  readonly history?: readonly Message[];
}

/** Makes the middleware by which a child of `above` leads a team of its own. */
export type NestedMiddleware = (above: Team, child: Child) => Middleware;

interface TeamOptions {
  readonly tree: Tree;
  readonly scope: Scope;
  readonly nest: NestedMiddleware;
  /** For a team that a child leads: that child, and the team that it belongs to. */
  readonly above?: { readonly team: Team; readonly child: Child };
  readonly host?: Host;
}

/** How often the log of a root that another process may drive is read. */
const POLL_MS = 250;
/** After these the run goes on elsewhere, so the children's logs must not say that they were cancelled. */
const RESUMES_ELSEWHERE: readonly string[] = ['lease_lost', 'released', 'store'];

/** One parent's children. All that must last is in the parent's notes, from which any process can rebuild it. */
export class Team implements Leader {
  readonly tree: Tree;
  readonly host: Host | undefined;
  readonly waiters: Waiters = new Waiters(this);
  /** The teams that its children lead, by the child's session. */
  readonly below = new Map<string, Team>();
  scope: Scope;
  /** `detached`: the root is paused or driven elsewhere. `unreadable`: its log could not be read either. */
  status: Leader['status'] = 'attached';
  readonly #nest: NestedMiddleware;
  readonly #above: TeamOptions['above'];
  readonly #depth: number;
  /** The children that this process has needed so far, by session. */
  readonly #children = new Map<string, Child>();
  readonly #nameLock = serialBy();
  readonly #spawning = new Set<Promise<unknown>>();

  constructor({ tree, scope, nest, above, host }: TeamOptions) {
    this.tree = tree;
    this.scope = scope;
    this.host = host;
    this.#nest = nest;
    this.#above = above;
    this.#depth = above ? above.team.#depth + 1 : 0;
  }

  get isRoot(): boolean {
    return this.#depth === 0;
  }

  get isActive(): boolean {
    const isKnown = this.status === 'attached' || this.status === 'detached';
    const mayStart = isKnown && this.#isUnderWay && !this.tree.fault && !this.scope.child('').stopped?.();
    return mayStart && (this.#above?.child.mayWork() ?? true);
  }

  get #isUnderWay(): boolean {
    const { status } = this.scope.session;
    return status === 'running' || status === 'paused';
  }

  /** Attaches the team to the parent's run, and resumes every unfinished task. */
  async attach(scope: Scope): Promise<void> {
    await scope.session.load({ reducers: [rosterReducer(scope), COPIES] });
    this.scope = scope;
    this.status = 'attached';
    if (this.isRoot) this.tree.attach(scope);
    onAbort(scope.signal, () => this.scope === scope && this.stop(scope.signal.reason));
    const { open } = this.tree.roster;
    // The results of a child's own children were for a task that has ended once they are closed.
    const unread = Object.keys(rosterOf(this.scope).unread).filter((session) => this.isRoot || open[session]);
    for (const session of unread) this.#child(session);
    await Promise.all([...this.#children.values()].map((child) => child.restore()));
  }

  /** Lets the children continue without their root, for as long as its log allows. Resolves when all are idle. */
  async detach(): Promise<void> {
    const { scope, tree } = this;
    if (this.status === 'stopped') return this.stop();
    this.status = 'detached';
    while (tree.working > 0 && this.scope === scope) await sleep(POLL_MS).then(() => this.refresh());
  }

  refresh(): Promise<void> | undefined {
    if (this.#above) return this.#above.team.refresh();
    return this.status === 'detached' || this.status === 'unreadable' ? this.#readRoot() : undefined;
  }

  middlewareFor(session: string): Middleware[] {
    return this.#depth + 1 < this.tree.config.maxDepth ? [this.#nest(this, this.#child(session))] : [];
  }

  stopDescendants(session: string): Promise<void> | undefined {
    return this.below.get(session)?.stop();
  }

  /** The newest child of each name. With `live`, only those that are open or have unread tasks. */
  list({ live }: { live: boolean }): Child[] {
    const { named, unread } = rosterOf(this.scope);
    const { open } = this.tree.roster;
    const sessions = Object.values(named).filter((id) => !live || open[id] || (this.isRoot && unread[id]));
    return sessions.map((session) => this.#child(session));
  }

  /** Finds a child by its name or path, after any spawn of it that is under way. */
  find(path: string): Promise<Child> {
    const prefix = `${this.scope.path ?? 'root'}/`;
    const relative = path.replace(/^\//, '');
    const name = relative.startsWith(prefix) ? relative.slice(prefix.length) : relative;
    return this.#nameLock(name, () => {
      const session = rosterOf(this.scope).named[`/${name}`];
      if (session) return this.#child(session);
      const live = this.list({ live: true }).flatMap((child) => (child.isClosed ? [] : child.path));
      const names = live.join(', ') || 'none';
      throw new AgentError('unknown_agent', `There is no agent "${path}". The live ones are: ${names}.`);
    });
  }

  /** `key` makes the child's session id. The same key again finds the child that it made. */
  async spawn(options: SpawnOptions, key: string): Promise<Child> {
    checkOptions('spawn()', options, ['name', 'preset', 'systemPrompt', 'task', 'forkHistory', 'history']);
    const session = `${this.scope.session.id}/${checkName(options.name)}.${key}`;
    const spawning = this.#nameLock(options.name, () => this.#launch(options, session));
    this.#spawning.add(spawning);
    return spawning.finally(() => this.#spawning.delete(spawning));
  }

  /** Passes the parent's answers down, and its children's new questions up. Gives whether the parent must pause. */
  relay(ask: Asking['ask']): boolean {
    const { session } = this.scope;
    let asked = false;
    for (const child of [...this.waiters.paused]) {
      const { pause } = child;
      if (pause && isUnanswered(session, pause) && askParent(session, pause, ask)) asked = true;
      else child.wake();
    }
    return asked;
  }

  /** Stops all work below the parent. Sessions and unfinished tasks remain. */
  async stop(cause?: AgentError): Promise<void> {
    this.status = 'stopped';
    const reason = cause && RESUMES_ELSEWHERE.includes(cause.code) ? cause : undefined;
    await Promise.allSettled([
      ...[...this.waiters.busy].map((child) => child.interrupt(reason)),
      ...[...this.below.values()].map((team) => team.stop(reason)),
      ...this.#spawning,
    ]);
    this.waiters.checkAll();
  }

  /** Stops the team, and closes every child for good. */
  async closeAll(): Promise<void> {
    await this.stop();
    await Promise.all(this.list({ live: true }).map((child) => child.close()));
  }

  async #launch(options: SpawnOptions, session: string): Promise<Child> {
    const { scope, tree } = this;
    const { config } = tree;
    if (scope.session.notes.has(SPEC + session)) return this.#child(session);
    const { name, preset, systemPrompt, task, history } = options;
    const kind = presetOf(options, config.presets);
    const fork = checkFork(options.forkHistory ?? config.forkHistory);
    const forked = fork === 'none' ? [] : forkedMessages(history ?? (this.host ? [] : scope.session.messages), fork);
    if (task !== undefined) checkText(task);
    const tools = (await toolsOf(this)).filter((tool) => fitsPreset(tool, kind, config));
    const spec: ChildSpec = { name, session, preset, systemPrompt, tools: tools.map((tool) => tool.name) };
    // Children in other processes may have spawned their own.
    if (config.maxDepth > 1) await tree.scope.refresh();

    this.#checkRunning();
    const sameName = rosterOf(this.scope).named[`/${name}`];
    if (sameName && !this.#child(sameName).isClosed) {
      const found = `${this.#child(sameName).path} is live`;
      throw new AgentError('duplicate_name', `${found}. Give it the task, close it, or choose another name.`);
    }
    await tree.admit(session, async (noteSlot) => {
      if (forked.length > 0) await writeFork(scope, session, forked);
      // No slot names this session yet, so it would outlast a root that is being deleted.
      if (this.status === 'stopped' && tree.scope.session.temporary) await scope.store.delete(session);
      this.#checkRunning();
      noteSlot();
      if (!this.isRoot) await tree.scope.commit().then(() => this.#checkRunning());
      scope.note(SPEC + session, spec);
      if (task !== undefined) new Mailbox(this, session).add({ text: task, isTask: true }, config.mailboxSize);
      await scope.commit();
    });
    const child = this.#child(session);
    child.wake();
    return child;
  }

  /** A stopped parent may have given up its lease, after which its notes are dropped. */
  #checkRunning(): void {
    if (this.status === 'stopped')
      throw new AgentError('cancelled', "The parent's run has ended, so nothing can be spawned.");
  }

  #child(session: string): Child {
    const spec = this.scope.session.notes.get(SPEC + session) as ChildSpec;
    const child = this.#children.get(session) ?? new Child(this, spec, this.waiters.changed);
    this.#children.set(session, child);
    return child;
  }

  /** Reads what another process has added to the root's log, and stops the tasks that are no longer wanted. */
  async #readRoot(): Promise<void> {
    const { scope } = this;
    const exists = await scope.refresh().catch(() => undefined);
    if (scope !== this.scope || this.status === 'stopped') return;
    this.status = exists === undefined ? 'unreadable' : 'detached';
    // Not awaited, because a child that is being stopped may be the caller.
    if (exists === false || !this.#isUnderWay) void this.stop();
    else this.#interruptUnwanted();
  }

  #interruptUnwanted(): void {
    for (const child of this.waiters.busy) child.interruptIfUnwanted();
    for (const team of this.below.values()) team.#interruptUnwanted();
  }
}
