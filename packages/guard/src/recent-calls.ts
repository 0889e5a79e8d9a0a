import { callsOf, cutText, type Reducer, type Session, type ToolStatus, textOf } from '@x/agent-base';

/** A call of the model's, or a nested one. It has no `status` until it has ended. */
export interface RecentCall {
  readonly name: string;
  readonly arguments: string;
  readonly isNested: boolean;
  status?: ToolStatus;
  /** The start of the error, if the tool threw. */
  thrown?: string;
}

interface RecentCalls {
  hasCalled: boolean;
  /** The calls of each step of the run, oldest first. */
  steps: RecentCall[][];
  /** The place of each call within the last step, by its id after a `#`, since an id may be `__proto__`. */
  places: Record<string, number>;
}

const MAX_ERROR = 500;

export const RECENT_CALLS: Reducer<RecentCalls> = {
  name: 'guard.recent-calls',
  initial: () => ({ hasCalled: false, steps: [], places: {} }),
  apply(state, entry) {
    if (entry.type === 'start') Object.assign(state, { steps: [], places: {} });
    if (entry.type === 'reply') {
      state.steps.push([]);
      state.places = {};
    }
    state.hasCalled ||= entry.type === 'tool-result';
    const step = state.steps.at(-1);
    if (!step) return;
    const calls = entry.type === 'reply' ? callsOf(entry.content) : entry.type === 'call' ? [entry.call] : [];
    for (const { id, name, arguments: args } of calls) {
      state.places[`#${id}`] = step.push({ name, arguments: args, isNested: entry.type === 'call' }) - 1;
    }
    if (entry.type !== 'tool-result') return;
    const call = step[state.places[`#${entry.callId}`] ?? -1];
    if (!call) return;
    call.status = entry.status;
    if (entry.threw) call.thrown = cutText(textOf(entry.content), MAX_ERROR);
  },
};

/** The calls of each step of this run, newest step first. Nested calls are left out, unless asked for. */
export function* recentCalls(session: Session, withNested = false): Generator<RecentCall[], undefined> {
  const { steps } = session.reduce(RECENT_CALLS);
  for (let step = steps.length - 1; step >= 0; step--) {
    yield (steps[step] ?? []).filter(({ isNested }) => withNested || !isNested);
  }
}

/** Whether any run of the session has had a call end. */
export function hasCalledTools(session: Session): boolean {
  return session.reduce(RECENT_CALLS).hasCalled;
}
