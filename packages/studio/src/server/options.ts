import type { AgentOptions, LlmProvider, SessionStore } from '@x/agent-base';
import type { Mask } from '../redact.js';
import type { Fact } from '../view/shapes.js';

/** The agent that the studio chats with, and runs forks with. An `Agent` fits. */
export interface StudioAgent {
  /** What `createAgent` takes. The studio's store takes the place of its own. */
  readonly options: Omit<AgentOptions<never>, 'context'> & Pick<AgentOptions, 'context'>;
  /** Shown in the page. Default: the name in `options`. */
  readonly label?: string;
  /** Whether the agent may go on with a session that bears its name. Default: it may. */
  owns?(session: string): boolean;
  /** Gives the id for a new chat. Default: a random one. */
  newSession?(): string;
  /** Gives the model that a person has named for a fork, or throws. Without it, a fork keeps the agent's model. */
  resolveModel?(name: string): LlmProvider;
}

/** The part of `createMemory` that the studio uses. */
export interface StudioMemory {
  facts(owner: string): Promise<readonly Fact[]>;
  setFact(owner: string, topic: string, text: string): Promise<unknown>;
  deleteFact(owner: string, topic: string): Promise<unknown>;
}

/** Options of `startStudio`. */
export interface StudioOptions {
  readonly store: SessionStore;
  /** A port on 127.0.0.1. Default: a free one. */
  readonly port?: number | undefined;
  /** Says in the page where the sessions are. */
  readonly place?: string | undefined;
  /** Who the log says gave an approval. Default `studio`. */
  readonly by?: string | undefined;
  /** Hides known secrets in a text. Whatever looks like a secret is hidden in any case. */
  readonly mask?: Mask | undefined;
  readonly agent?: StudioAgent | undefined;
  readonly memory?: StudioMemory | undefined;
  /** Makes a test case of a session, with no secrets in it, as `caseFromSession` does. */
  readonly toCase?: ((store: SessionStore, session: string, options: { mask?: Mask }) => Promise<unknown>) | undefined;
}
