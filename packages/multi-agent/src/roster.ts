// What a parent's log records about its children. Each note's key ends with the id of the child's session.
import type { Entry, Reducer, Scope } from '@x/agent-base';

/** Holds a `ChildSpec`. */
export const SPEC = 'multi-agent.child:';
/** Holds the child's `Mail`. */
export const MAIL = 'multi-agent.mail:';
/** Holds a `Cursor`. */
export const READ = 'multi-agent.read:';
/** In the root's log, holds `{ open }` for a child at any depth. */
export const SLOT = 'multi-agent.slot:';

/** What is fixed when a child is spawned. */
export type ChildSpec = {
  readonly name: string;
  readonly session: string;
  readonly preset?: string;
  readonly systemPrompt?: string;
  /** The most that the child may ever be offered. */
  readonly tools: readonly string[];
};

/** `at` is the length of the parent's log when the task was given. */
export type Task = { readonly id: number; readonly input: readonly string[]; readonly at: number };

/** Waiting messages and tasks. `keys` names the calls that posted lately, since one may run again after a crash. */
export type Mail = {
  readonly messages: readonly string[];
  readonly tasks: readonly Task[];
  readonly lastTask: number;
  readonly keys: readonly string[];
};

/** The last task whose result was read. Format 1 used `before` until the call `callId` finished. */
export type Cursor = { readonly taken: number; readonly before?: number; readonly callId?: string };

/** An index of those notes, so that no run has to look at the children that were closed before it. */
export interface Roster {
  /** The session of the newest child of each name, by `/<name>`. */
  readonly named: Record<string, string>;
  /** The last task of each child that has unread tasks. */
  readonly unread: Record<string, number>;
  /** The children that are not closed, at all depths, and their number. */
  readonly open: Record<string, true>;
  openCount: number;
  /** In the current run: the spawns, and the tokens that children have used. */
  spawns: number;
  tokens: number;
  /** Tasks given up to this position belong to a run that completed, or that failed and then got new input. */
  abandonedUpTo: number;
  failedAt: number;
  /** The position of the newest `start`, and of the failure that it follows, or 0. */
  start: readonly [position: number, afterFailure: number];
  /** The calls that finished in format 1, by `#<call id>`. */
  readonly finished: Record<string, true>;
}

/** One parent's roster. A copy of a session has the original's notes, but none of its children. */
export function rosterOf(scope: Scope): Roster {
  return scope.session.reduce(rosterReducer(scope));
}

export function rosterReducer({ session, path }: Scope): Reducer<Roster> {
  return {
    name: `multi-agent.roster:${session.id}`,
    initial: () => ({
      ...{ named: {}, unread: {}, open: {}, finished: {}, start: [0, 0] },
      ...{ openCount: 0, spawns: 0, tokens: 0, abandonedUpTo: 0, failedAt: 0 },
    }),
    apply(roster, entry, position) {
      if (entry.type === 'note') {
        const split = entry.key.indexOf(':') + 1;
        if (entry.key.startsWith(`${session.id}/`, split))
          applyNote(roster, entry.key.slice(0, split), entry.key.slice(split), entry.value);
      } else if (entry.type === 'request') {
        if (entry.path !== path) roster.tokens += entry.usage.input + entry.usage.output;
      } else applyProgress(roster, entry, position);
    },
  };
}

/** The last task whose result the parent has been given. */
export function lastRead({ finished }: Roster, { taken, before = 0, callId }: Cursor = { taken: 0 }): number {
  return callId === undefined || finished[`#${callId}`] ? taken : before;
}

function applyNote(roster: Roster, kind: string, child: string, value: unknown): void {
  const { named, unread, open } = roster;
  if (kind === SPEC) named[`/${(value as ChildSpec).name}`] = child;
  else if (kind === MAIL) {
    const last = (value as Mail).tasks.at(-1);
    if (last) unread[child] = last.id;
    else delete unread[child];
  } else if (kind === READ) {
    if (lastRead(roster, value as Cursor) >= (unread[child] ?? 0)) delete unread[child];
  } else if (kind === SLOT) {
    const isOpen = (value as { open: boolean } | undefined)?.open === true;
    const change = Number(isOpen) - Number(child in open);
    roster.openCount += change;
    // A launch that fails removes its slot, and does not count as a spawn.
    if (isOpen || value === undefined) roster.spawns += change;
    if (isOpen) open[child] = true;
    else delete open[child];
  }
}

function applyProgress(roster: Roster, entry: Entry, position: number): void {
  if (entry.type === 'start') {
    Object.assign(roster, { start: [position, roster.failedAt], failedAt: 0, spawns: 0, tokens: 0 });
  } else if (entry.type === 'input' && entry.source === 'user' && entry.queued === undefined) {
    const [start, afterFailure] = roster.start;
    if (position === start + 1) roster.abandonedUpTo = afterFailure || roster.abandonedUpTo;
  } else if (entry.type === 'stop' && entry.outcome !== 'paused') {
    roster[entry.outcome === 'completed' ? 'abandonedUpTo' : 'failedAt'] = position;
  } else if (entry.type === 'tool-result' && entry.v === 1 && entry.status !== 'interrupted') {
    roster.finished[`#${entry.callId}`] = true;
  }
}
