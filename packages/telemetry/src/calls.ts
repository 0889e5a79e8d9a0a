import { type AgentEvent, callsOf, type Json, type Scope, type Session } from '@x/agent-base';

/** A call that has ended, be it one that never ran. */
export type EndedCall = {
  readonly event: Extract<AgentEvent, { type: 'tool-finished' }>;
  /** The session whose middleware heard of it. */
  readonly session: string;
  readonly at: number;
  readonly args: Json | undefined;
  /** How long the tool ran in this process. */
  readonly ms: number;
};

type Open = { readonly args: Json; readonly began?: number };

/**
 * A listener that pairs each call's arguments with its end. It works from events, since `wrapTool` misses invalid
 * calls, those that outer middleware refuses, and those of children that a tool runs.
 */
export function watchCalls(ended: (call: EndedCall) => void): (event: AgentEvent, scope: Scope) => void {
  const openBySession = new WeakMap<Session, Map<string, Open>>();
  let last: AgentEvent | undefined;

  function openIn({ session }: Scope): Map<string, Open> {
    const open = openBySession.get(session) ?? new Map();
    openBySession.set(session, open);
    return open;
  }

  return (event, scope) => {
    if (event.type === 'tool-started') {
      openIn(scope).set(keyOf(event, event.id), { args: event.args, began: performance.now() });
    } else if (event.type === 'reply' && event.path) {
      for (const { id, args } of event.toolCalls) openIn(scope).set(keyOf(event, id), { args });
    } else if (event.type === 'tool-finished') {
      const open = openIn(scope);
      const key = keyOf(event, event.id);
      const call = open.get(key);
      open.delete(key);
      // Middleware that a child shares with its parent hears each event twice.
      if (event === last) return;
      last = event;
      const args = call?.args ?? (event.session === scope.session.id ? loggedArgs(scope.session, event.id) : undefined);
      const ms = call?.began === undefined ? 0 : Math.round(performance.now() - call.began);
      ended({ event, session: scope.session.id, at: Date.now(), args, ms });
    }
  };
}

function keyOf({ path, session }: AgentEvent, id: string): string {
  return path ? `${session}\0${id}` : id;
}

function loggedArgs({ entries }: Session, id: string): Json | undefined {
  const reply = entries.findLast((entry) => entry.type === 'reply');
  const call = callsOf(reply?.content ?? []).find((one) => one.id === id);
  return call && !call.problem ? JSON.parse(call.arguments) : undefined;
}
