import { AgentError, type AgentOptions, createAgent, type LlmProvider } from '@x/agent-base';
import { createRunner, type Runner } from '@x/runner';
import type { SessionSummary } from '@x/sessions';
import { FORK_AGENT, forkAgent } from './forks.js';
import type { StudioOptions } from './options.js';

const NO_MODEL: LlmProvider = { id: 'none/none', generate: () => Promise.reject(new Error('No request is made.')) };

/** The studio's runners. None looks for work, so only what a person starts or answers in the page runs here. */
export class Runners {
  /** Only writes and reads logs. */
  readonly client: Runner;
  readonly chats: Runner | undefined;
  readonly forks: Runner | undefined;
  readonly #agent: StudioOptions['agent'];

  constructor({ store, agent }: StudioOptions) {
    this.#agent = agent;
    this.client = createRunner(createAgent({ model: NO_MODEL, store }));
    this.chats = agent && createRunner(createAgent({ ...(agent.options as AgentOptions), store }), { onDemand: true });
    this.forks = agent && createRunner(forkAgent(agent, store), { onDemand: true });
  }

  /** The runner that may go on with a session here. Another agent's session has none, since its tools differ. */
  of({ id, agent, parent }: SessionSummary): Runner | undefined {
    if (parent !== undefined) return undefined;
    if (agent === FORK_AGENT) return this.forks;
    return agent === this.#agent?.options.name && (this.#agent?.owns?.(id) ?? true) ? this.chats : undefined;
  }

  async stop(): Promise<void> {
    await Promise.all([this.client, this.chats, this.forks].map((runner) => runner?.stop()));
  }
}

export function needed(runner: Runner | undefined): Runner {
  if (runner) return runner;
  throw new AgentError('config', "This needs the session's agent. Start the studio with it: agent-works studio AGENT");
}
