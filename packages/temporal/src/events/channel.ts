import type { AgentEvent, ErrorDetails } from '@x/agent-base';

/** Carries text from workers to clients, in the order published. It may lose messages, and need keep none. */
export interface EventChannel {
  publish(session: string, message: string): Promise<void>;
  /** Resolves, once messages will arrive, to a function that unsubscribes. */
  subscribe(session: string, listener: (message: string) => void): Promise<() => void>;
}

/** An event as JSON holds it. */
export type WireEvent = Omit<AgentEvent, 'error'> & { error?: ErrorDetails & { code: string; message: string } };

/** One message on a channel. */
export interface Batch {
  readonly v: number;
  /** Together, these show a reader that it has missed something. */
  readonly sender: string;
  readonly number: number;
  /** The stored input that the run began with, which tells it from the run before. */
  readonly input?: string;
  readonly events: readonly WireEvent[];
}

/** How long a run's end waits for a channel that does not answer. */
export const CHANNEL_PATIENCE_MS = 2000;
