import {
  AgentError,
  type AgentOptions,
  createAgent,
  type Json,
  type Middleware,
  NO_USAGE,
  type RunOptions,
  type Scope,
  type Usage,
} from '@x/agent-base';
import type { Child, ChildInfo } from './child.js';
import { type MultiAgentConfig, resolveConfig } from './config.js';
import { nesting } from './sub-agents.js';
import { type SpawnOptions, Team } from './team.js';
import { tidy } from './tidy.js';
import { Tree } from './tree.js';
import type { WaitOptions, WaitResult } from './waiting.js';

/** The root's model, tools and middleware, as for `createAgent`; its run's options; and the policy for the tree. */
export interface MultiAgentRuntimeOptions<Context = unknown>
  extends MultiAgentConfig<Context>,
    Omit<AgentOptions<Context>, 'instructions' | 'context'>,
    Omit<RunOptions<Context>, 'parent'> {}

/** The application's hold on one child. */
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
  answer(id: string, answer: Json): Promise<void>;
  /** Stops the child and frees its place. Results that it had reached can still be read. */
  close(): Promise<void>;
}

/**
 * A tree of agents that the application leads. Its root is an ordinary run that lasts until `close` and never asks
 * a model, so `use`, `signal` and `onEvent` cover every child. With the same `store` and `session`, it carries on.
 */
export class MultiAgentRuntime<Context = unknown> {
  readonly #start: () => Promise<Team>;
  #team: Promise<Team> | undefined;
  #scope: Scope | undefined;
  #run: Promise<unknown> | undefined;
  #finish = (): void => {};
  #ended: unknown;
  #closing: Promise<void> | undefined;

  constructor(given: MultiAgentRuntimeOptions<Context>) {
    const { session, signal, context, onEvent, ...options } = given as MultiAgentRuntimeOptions;
    const config = resolveConfig(options);
    let team: Team | undefined;
    let opened = (_: Team): void => {};
    const finished = new Promise<void>((resolve) => {
      this.#finish = resolve;
    });
    const host: Middleware = {
      onStart: (scope) => {
        this.#scope = scope;
      },
      wrapStep: async ({ tools }) => {
        const scope = this.#scope as Scope;
        if (!team) {
          const approve = options.approve && oneAtATime(options.approve);
          team = new Team({ tree: new Tree(config, scope), scope, nest: nesting(config), host: { tools, approve } });
          await team.bind(scope);
          opened(team);
        }
        await finished;
        return { content: [{ type: 'text', text: 'Every agent is closed.' }], finish: 'stop', usage: NO_USAGE };
      },
      async onEnd(scope, end) {
        await team?.stop();
        await tidy(scope, end, team?.tree.sessions ?? []);
      },
    };
    const own = Object.entries(options).filter(([name]) => !Object.hasOwn(config, name) && name !== 'autonomy');
    const root = createAgent({ ...Object.fromEntries(own), model: options.model, use: [...(options.use ?? []), host] });
    this.#start = () =>
      new Promise((resolve, reject) => {
        opened = resolve;
        this.#run = root.run('The application leads these agents.', { session, signal, context, onEvent }).then(
          () => reject(new AgentError('config', "A middleware in `use` paused or ended the runtime's own run.")),
          (error) => {
            this.#ended = error;
            reject(error);
          },
        );
      });
  }

  /** What all the children have spent. */
  get usage(): Usage {
    return this.#scope?.session.usage ?? NO_USAGE;
  }

  /** Starts a child. Rejects at a limit, for the name of a live child, and without a preset or system prompt. */
  async spawn(options: SpawnOptions): Promise<ChildHandle> {
    const team = await this.#open();
    if (this.#closing || this.#ended) throw this.#ended ?? closedError();
    return handleOf(await team.spawn(options, crypto.randomUUID()));
  }

  /** Finds a child by name or path, also one that an earlier process spawned. */
  async get(path: string): Promise<ChildHandle> {
    return handleOf((await this.#open()).find(path));
  }

  async list(): Promise<ChildInfo[]> {
    return (await this.#open()).children.map((child) => child.info);
  }

  /** Waits for the next result of any child. */
  async wait(options: WaitOptions = {}): Promise<WaitResult> {
    return waitIn(await this.#open(), undefined, options);
  }

  /** Closes every child and releases the session. Without a `session`, nothing is left in the store. */
  close(): Promise<void> {
    this.#closing ??= (async () => {
      const team = await this.#team?.catch(() => undefined);
      try {
        // A tree that was cancelled keeps its tasks for the next process.
        if (team && !team.isStopped) await team.closeAll();
      } finally {
        this.#finish();
        await this.#run;
      }
    })();
    return this.#closing;
  }

  #open(): Promise<Team> {
    this.#team ??= this.#closing ? Promise.reject(closedError()) : this.#start();
    return this.#team;
  }
}

function closedError(): AgentError {
  return new AgentError('agent_closed', 'This runtime is closed. Create a new one.');
}

function handleOf(child: Child): ChildHandle {
  return {
    path: child.path,
    session: child.spec.session,
    spawnedTools: [...child.spec.tools],
    send: async (text) => void (await child.post({ text, isTask: false })),
    task: (text) => child.post({ text, isTask: true }),
    wait: (options = {}) => waitIn(child.team, child, options),
    answer: (id, answer) => child.answer(id, answer),
    close: () => child.close(),
  };
}

async function waitIn(team: Team, child: Child | undefined, options: WaitOptions): Promise<WaitResult> {
  const { scope } = team;
  const result = await team.waiting.wait(child, scope, options);
  // The result is out of the mailbox by now, and must not be lost to a fault of the store.
  await scope.commit().catch((error) => scope.warn('store', error.message));
  return result;
}

/** A person may be reading the requests. */
function oneAtATime(approve: NonNullable<AgentOptions['approve']>): NonNullable<AgentOptions['approve']> {
  let last: Promise<unknown> = Promise.resolve();
  return (request, scope) => {
    const decision = last.then(() => (scope.signal.aborted ? undefined : approve(request, scope)));
    last = decision.catch(() => {});
    return decision;
  };
}
