import type { Reducer, Session } from '@x/agent-base';

/** What the log holds of a script that has not ended. */
interface ScriptRecord {
  /** When it first began, in epoch milliseconds. */
  readonly startedAt: number;
  /** How many calls it has made. */
  calls: number;
}

const openCalls: Reducer<Record<string, ScriptRecord>> = {
  name: 'code-mode.open-calls',
  initial: () => ({}),
  apply(state, entry) {
    if (entry.type === 'tool-start') state[keyOf(entry.callId)] ??= { startedAt: entry.at, calls: 0 };
    else if (entry.type === 'tool-result') delete state[keyOf(entry.callId)];
    else if (entry.type === 'call') {
      const parent = state[keyOf(entry.parentCall)];
      if (parent) parent.calls++;
    }
  },
};

/** The model chooses ids, and one may be the name of an object's own property. */
const keyOf = (callId: string) => `#${callId}`;

export async function recordOf(session: Session, callId: string): Promise<ScriptRecord> {
  await session.load({ reducers: [openCalls] });
  return { startedAt: Date.now(), calls: 0, ...session.reduce(openCalls)[keyOf(callId)] };
}
