import {
  AgentError,
  type Approve,
  type Message,
  type Middleware,
  type Scope,
  type StepContext,
  sleep,
  type Tool,
} from '@x/agent-base';
import { Child, type ChildSpec, checkText } from './child.js';
import { checkFork, checkName, type ForkHistory } from './config.js';
import { forkEntries, writeFork } from './fork.js';
import { Journal } from './journal.js';
import type { Task } from './mailbox.js';
import { ParentLog } from './parent-log.js';
import { fitsPreset, permittedTools, type Root } from './policy.js';
import type { AgentPreset } from './presets.js';
import type { Tree } from './tree.js';
import { Waiting } from './waiting.js';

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

/** An application that leads a team in place of a model. It answers questions itself, and its tasks outlive a run. */
export interface Host {
  readonly tools: readonly Tool[];
  readonly approve?: Approve;
}

export interface TeamOptions {
  readonly tree: Tree;
  readonly scope: Scope;
  /** The middleware by which a child leads a team of its own. */
  readonly nest: (child: Child) => Middleware;
  readonly above?: Team;
  readonly host?: Host;
}

const SPEC = 'multi-agent.child:';
/** How often the log of a parent that another process may drive is read. */
const FOLLOW_MS = 250;

/** One parent's children. All that must last is in the parent's notes, from which any process can rebuild it. */
export class Team {
  readonly tree: Tree;
  readonly root: Root;
  readonly depth: number;
  readonly host: Host | undefined;
  readonly waiting: Waiting = new Waiting(this);
  readonly journal: Journal = new Journal(() => this.scope);
  /** The parent's newest run in this process. */
  scope: Scope;
  log: ParentLog;
  isStopped = false;
  /** Whether this process has let go of the parent, which is paused or driven elsewhere. */
  isAlone = false;
  /** Whether the parent's log could not be read, so that nothing new may begin. */
  #isBlind = false;
  readonly #nest: TeamOptions['nest'];
  readonly #above: Team | undefined;
  readonly #bySession = new Map<string, Child>();
  /** The newest child of each name. */
  readonly #byName = new Map<string, Child>();

  constructor({ tree, scope, nest, above, host }: TeamOptions) {
    this.tree = tree;
    this.scope = scope;
    this.log = new ParentLog(scope.session);
    this.host = host;
    this.depth = above ? above.depth + 1 : 0;
    this.#nest = nest;
    this.#above = above;
    this.root = above?.root ?? {
      get scope() {
        return tree.scope;
      },
      onExhausted(error) {
        if (!host) tree.exhausted ??= error;
      },
    };
  }

  /** Follows the parent into a run, and sets every unfinished task going. */
  async bind(scope: Scope): Promise<void> {
    if (scope.session !== this.scope.session) this.log = new ParentLog(scope.session);
    this.scope = scope;
    this.isStopped = false;
    this.isAlone = false;
    this.#isBlind = false;
    if (this.depth === 0) this.tree.bind(scope);
    scope.signal.addEventListener('abort', () => this.scope === scope && this.stop(scope.signal.reason));
    for (const [key, value] of scope.session.notes) {
      // A copy of a session has the notes of the original, whose children are not its own.
      if (!key.startsWith(`${SPEC}${scope.session.id}/`)) continue;
      const spec = value as ChildSpec;
      if (!this.#bySession.has(spec.session)) this.#add(spec);
    }
    await Promise.all([...this.#bySession.values()].map((child) => child.restore()));
  }

  /** Lets the tree work on without its root, for as long as the root's log allows. Resolves when all are at rest. */
  async workAlone(): Promise<void> {
    const { scope, tree } = this;
    this.isAlone = true;
    while (tree.working > 0 && this.scope === scope) {
      await sleep(FOLLOW_MS);
      if (tree.working > 0) await this.follow();
    }
  }

  /** Learns what another process has done with the root, and stops the work that it has ended. */
  async follow(): Promise<void> {
    if (this.#above) return this.#above.follow();
    if (!this.isAlone) return;
    const { scope } = this;
    const exists = await scope.refresh().catch(() => undefined);
    if (scope !== this.scope) return;
    this.#isBlind = exists === undefined;
    if (exists === false) this.isStopped = true;
    for (const child of this.waiting.working) child.stopIfUnwanted();
  }

  /** Whether the parent's run is under way. One that is paused is. */
  get isLive(): boolean {
    const { status } = this.scope.session;
    return !this.isStopped && (status === 'running' || status === 'paused');
  }

  /** Whether children may begin a step or a call. */
  get isActive(): boolean {
    return this.isLive && !this.#isBlind && !this.tree.exhausted && (this.#above?.isActive ?? true);
  }

  get children(): Child[] {
    return [...this.#byName.values()];
  }

  hasAbandoned(task: Task): boolean {
    return !this.host && this.log.hasAbandoned(task.at);
  }

  async tools(): Promise<readonly Tool[]> {
    return this.host?.tools ?? this.scope.offeredTools();
  }

  middlewareBelow(child: Child): Middleware[] {
    return this.depth + 1 < this.tree.config.maxDepth ? [this.#nest(child)] : [];
  }

  changed(child: Child): void {
    this.waiting.changed(child);
  }

  /** Finds a child by its name or path. */
  find(path: string): Child {
    const prefix = `${this.scope.path ?? 'root'}/`;
    const name = path.replace(/^\//, '');
    const child = this.#byName.get(name.startsWith(prefix) ? name.slice(prefix.length) : name);
    if (child) return child;
    const live = this.children.filter((one) => !one.isClosed).map((one) => one.path);
    throw new AgentError(
      'unknown_agent',
      `There is no agent "${path}". The live ones are: ${live.join(', ') || 'none'}.`,
    );
  }

  /** `key` makes the child's session id. The same key again finds the child that it made. */
  async spawn(options: SpawnOptions, key: string): Promise<Child> {
    const { config } = this.tree;
    const { name, preset, systemPrompt, task, history = this.host ? [] : this.scope.session.messages } = options;
    const session = `${this.scope.session.id}/${checkName(name)}.${key}`;
    const kind = this.#identify(options);
    const seed = forkEntries(history, checkFork(options.forkHistory ?? config.forkHistory));
    if (task !== undefined) checkText(task);
    const tools = permittedTools(await this.tools(), config).filter((tool) => fitsPreset(tool, kind, config));
    // Children in other processes may have spawned their own.
    if (config.maxDepth > 1) await this.tree.scope.refresh();

    const known = this.#bySession.get(session);
    if (known) return known;
    const namesake = this.#byName.get(name);
    if (this.isStopped) throw new AgentError('cancelled', "The parent's run has ended, so nothing can be spawned.");
    if (namesake && !namesake.isClosed) {
      throw new AgentError(
        'duplicate_name',
        `${namesake.path} is live. Give it the task, close it, or choose another name.`,
      );
    }
    const spec = { name, session, preset, systemPrompt, tools: tools.map((tool) => tool.name) };
    await this.tree.admit(session, (saveSlot) => {
      const child = this.#add(spec);
      return child.inTurn(async () => {
        const { scope, journal, tree } = this;
        try {
          if (seed.length > 0) await writeFork(scope.store, session, seed);
          saveSlot(this.depth > 0 ? tree.scope.note : journal.note);
          if (this.depth > 0) await tree.scope.commit();
          journal.note(SPEC + session, spec);
          await (task === undefined ? journal.commit() : child.mailbox.post({ text: task, isTask: true }, this));
        } catch (error) {
          this.#bySession.delete(session);
          if (this.#byName.get(name) === child) this.#byName.delete(name);
          throw error;
        }
        child.wake();
      });
    });
    return this.#bySession.get(session) as Child;
  }

  /** Passes the parent's answers down, and its children's new questions up. Gives whether the parent must pause. */
  relay(ask: StepContext['ask']): boolean {
    let asked = false;
    for (const child of [...this.waiting.paused]) {
      const { pause } = child;
      if (pause && !this.log.hasAnswer(pause) && this.log.relay(pause, ask)) asked = true;
      else child.wake();
    }
    return asked;
  }

  /** Stops all work below the parent. Sessions and unfinished tasks remain. */
  async stop(cause?: AgentError): Promise<void> {
    this.isStopped = true;
    // After a lost lease the run goes on elsewhere, so the children's logs must not say that they were cancelled.
    const reason = cause?.code === 'lease_lost' ? cause : undefined;
    await Promise.all([...this.#bySession.values()].map((child) => child.interrupt(reason)));
    this.waiting.checkAll();
  }

  async closeAll(): Promise<void> {
    this.isStopped = true;
    await Promise.all([...this.#bySession.values()].map((child) => child.close()));
  }

  #add(spec: ChildSpec): Child {
    const child = new Child(this, spec);
    this.#bySession.set(spec.session, child);
    this.#byName.set(spec.name, child);
    return child;
  }

  #identify({ preset, systemPrompt }: SpawnOptions): Partial<AgentPreset> {
    const { presets } = this.tree.config;
    const found = preset === undefined ? systemPrompt?.trim() && {} : presets.get(preset);
    if (found) return found;
    const problem =
      preset === undefined ? 'An agent needs a system prompt or a preset' : `There is no preset "${preset}"`;
    throw new AgentError('invalid_input', `${problem}. The presets are: ${[...presets.keys()].join(', ')}.`);
  }
}
