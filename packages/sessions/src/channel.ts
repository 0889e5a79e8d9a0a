import { Listeners } from './listeners.js';

/** Carries text, such as a run's live deltas, in the order published. It may lose messages, and need keep none. */
export interface EventChannel {
  publish(session: string, message: string): Promise<void>;
  /** Resolves, once messages will arrive, to a function that unsubscribes. */
  subscribe(session: string, listener: (message: string) => void): Promise<() => void>;
}

/** A channel within this process. */
export function localChannel(): EventChannel {
  const listeners = new Listeners<string>();
  return {
    publish: async (session, message) => listeners.tell(session, message),
    subscribe: async (session, listener) => listeners.add(session, listener),
  };
}
