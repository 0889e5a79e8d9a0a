import {
  type Agent,
  AgentError,
  type AgentOptions,
  type ApprovalAnswer,
  type Approve,
  createAgent,
  type HostedWork,
  type Json,
  type Middleware,
  NO_USAGE,
  onAbort,
  type RunOptions,
  type StepContext,
  type Tool,
  type Usage,
} from '@x/agent-base';
import { serial } from '@x/agent-base/kit';
import type { Child, ChildInfo } from './child.js';
import { type Config, type MultiAgentConfig, resolveConfig } from './config.js';
import type { Reader } from './mailbox.js';
import { endTree, nestedMiddleware } from './sub-agents.js';
import { type SpawnOptions, Team } from './team.js';
import { Tree } from './tree.js';
import type { WaitOptions, WaitResult } from './waiters.js';

/** The root's model, tools and middleware, as for `createAgent`; its run's options; and the policy for the tree. */
export interface MultiAgentRuntimeOptions<Context = unknown>
  extends MultiAgentConfig<Context>,
    Omit<AgentOptions<Context>, 'instructions' | 'context' | 'output'>,
    Omit<RunOptions<Context>, 'parent'> {}

/** What the application can do with one child. */
export interface ChildHandle {
  readonly path: string;
  /** The id of its session in the store. */
  readonly session: string;
  /** The names of the tools that it was given. */
  readonly spawnedTools: readonly string[];
  /** Leaves text that the child reads with its next task. */
  send(text: string): Promise<void>;
  /** Queues a task, and resolves to its number once it is recorded. */
  task(text: string): Promise<number>;
  /** Waits for the oldest result that has not been read. */
  wait(options?: WaitOptions): Promise<WaitResult>;
  /** Answers an approval or question from a `paused` result. The child goes on. */
  answer(id: string, answer: ApprovalAnswer | Json | object): Promise<void>;
  /** Stops the child and frees its place. Results that it had reached can still be read. */
  close(): Promise<void>;
}

const AGENT_OPTIONS = [
  ...['name', 'model', 'tools', 'use', 'store', 'approve', 'settings'],
  ...['maxSteps', 'maxStaleSteps', 'retries', 'maxToolOutput', 'questionTimeoutMs'],
];
const RUN_OPTIONS = ['session', 'key', 'owner', 'signal', 'context', 'onEvent'];

/**
 * A tree of agents that the application leads. Its root is a run with no model step that lasts until `close`,
 * so `use`, `signal` and `onEvent` cover every child. With the same `store` and `session`, it carries on.
 */
export class MultiAgentRuntime<Context = unknown> {
  readonly #config: Config;
  readonly #root: Agent;
  readonly #runOptions: RunOptions;
  /** Aborted to end the root's run: by `close`, or by a fault of the tree. */
  readonly #leading = new AbortController();
  #team: Team | undefined;
  #opening: Promise<Team> | undefined;
  #running: Promise<void> | undefined;
  #closing: Promise<void> | undefined;
  /** Why the root's run ended, once it has. */
  #ended: unknown;

  constructor(given: MultiAgentRuntimeOptions<Context>) {
    const options = given as MultiAgentRuntimeOptions;
    const pick = (names: string[]) => Object.fromEntries(Object.entries(given).filter(([key]) => names.includes(key)));
    this.#config = resolveConfig('MultiAgentRuntime', options, [...AGENT_OPTIONS, ...RUN_OPTIONS]);
    const end: Middleware = { onEnd: (_, ending) => this.#team && endTree(this.#team, ending) };
    this.#root = createAgent({ ...pick(AGENT_OPTIONS), model: options.model, use: [...(options.use ?? []), end] });
    this.#runOptions = pick(RUN_OPTIONS);
  }

  /** What all the children have spent. */
  get usage(): Usage {
    return this.#team?.scope.session.usage ?? NO_USAGE;
  }

  /** Starts a child. Rejects at a limit, for the name of a live child, and without a preset or system prompt. */
  async spawn(options: SpawnOptions): Promise<ChildHandle> {
    const team = await this.#open();
    if (this.#closing || this.#ended) throw this.#ended ?? closedError();
    return handleOf(team, await team.spawn(options, crypto.randomUUID()));
  }

  /** Finds a child by name or path, also one that an earlier process spawned. */
  async get(path: string): Promise<ChildHandle> {
    const team = await this.#open();
    return handleOf(team, await team.find(path));
  }

  /** Lists the newest child of each name. */
  async list(): Promise<ChildInfo[]> {
    return (await this.#open()).list({ live: false }).map((child) => child.info);
  }

  /** Waits for the next result of any child. */
  async wait(options: WaitOptions = {}): Promise<WaitResult> {
    return waitIn(await this.#open(), undefined, options);
  }

  /** Closes every child and releases the session. Without a `session`, nothing is left in the store. */
  close(): Promise<void> {
    this.#closing ??= (async () => {
      const team = await this.#opening?.catch(() => undefined);
      try {
        // A tree that was cancelled keeps its tasks for the next process.
        if (team && team.status !== 'stopped') await team.closeAll();
      } finally {
        this.#leading.abort();
        await this.#running;
      }
    })();
    return this.#closing;
  }

  #open(): Promise<Team> {
    this.#opening ??= new Promise((resolve, reject) => {
      if (this.#closing) return reject(closedError());
      this.#running = this.#run(resolve).then(
        () =>
          reject(new AgentError('agent_closed', "The runtime's run is over: its `key` was used, or `use` ended it.")),
        (error) => {
          this.#ended = error;
          reject(error);
        },
      );
    });
    return this.#opening;
  }

  async #run(onOpen: (team: Team) => void): Promise<void> {
    const handle = await this.#root.open(this.#runOptions);
    const { scope } = handle;
    const lead: HostedWork = async (hosted) => {
      if (!this.#team) {
        const host = { tools: await narrowedTools(hosted), approve: oneAtATime(scope.agent.approve) };
        const tree = new Tree(this.#config, scope, () => this.#leading.abort());
        this.#team = new Team({ tree, scope, nest: nestedMiddleware(this.#config), host });
        await this.#team.attach(scope);
        onOpen(this.#team);
      }
      await new Promise<void>((resolve) => onAbort(this.#leading.signal, resolve));
      if (this.#team.tree.fault) throw this.#team.tree.fault;
      return '';
    };
    try {
      await handle.begin('The application leads these agents.');
      await handle.host(lead);
    } finally {
      await handle.close();
    }
  }
}

function closedError(): AgentError {
  return new AgentError('agent_closed', 'This runtime is closed. Create a new one.');
}

/** The root has no step, but a `wrapStep` that narrows its tools must still narrow the children's. It gets no reply. */
async function narrowedTools(scope: Parameters<HostedWork>[0]): Promise<readonly Tool[]> {
  const layers = (scope.agent.use ?? []).filter((middleware) => middleware.wrapStep);
  let narrowed: readonly Tool[] = [];
  const enter = async (depth: number, step: StepContext): Promise<undefined> => {
    if (depth === layers.length) narrowed = step.tools;
    await layers[depth]?.wrapStep?.(step, (changes) => enter(depth + 1, { ...step, ...changes }));
  };
  await enter(0, { ...scope, instructions: '', settings: {}, tools: await scope.availableTools() });
  return narrowed;
}

function handleOf(team: Team, child: Child): ChildHandle {
  return {
    path: child.path,
    session: child.spec.session,
    spawnedTools: [...child.spec.tools],
    send: async (text) => void (await child.post({ text, isTask: false })),
    task: (text) => child.post({ text, isTask: true }),
    wait: (options = {}) => waitIn(team, child, options),
    answer: (id, answer) => child.answer(id, answer),
    close: () => child.close(),
  };
}

async function waitIn(team: Team, child: Child | undefined, options: WaitOptions): Promise<WaitResult> {
  const { scope, tree } = team;
  // Kept, because a result can be read after the root's run has ended.
  const reader: Reader = { note: (key, value) => scope.note(key, value, { keep: true }) };
  const result = await team.waiters.wait(child, reader, options);
  if (!('task' in result)) return tree.fault ? Promise.reject(tree.fault) : result;
  // The result is out of the mailbox by now, and must not be lost to a fault of the store.
  await scope.commit().catch((error) => scope.warn('store', error.message));
  return result;
}

/** Asks for one approval at a time, since a person may be reading them. */
function oneAtATime(approve: Approve | undefined): Approve {
  const lock = serial();
  return (request, scope) => lock(() => (scope.signal.aborted ? undefined : approve?.(request, scope)));
}
