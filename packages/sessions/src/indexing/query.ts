import type { Session } from '@x/agent-base';
import { sha256 } from '@x/node-kit';
import type { IndexState } from './state.js';
import { dueAtOf, isAddOnRecord, mayHaveApprovals, statusOf, tokensOf } from './summary.js';

/** Which sessions to find. Every condition that is given must hold. */
export interface IndexQuery {
  readonly owner?: string;
  readonly agent?: string;
  readonly status?: Session['status'];
  readonly parent?: string;
  readonly forkOf?: string;
  readonly minTokens?: number;
  readonly unownedForks?: boolean;
  readonly rootsOnly?: boolean;
  readonly conversationsOnly?: boolean;
  readonly withApprovals?: boolean;
  /** Without it, in order of id. */
  readonly newest?: boolean;
  /** The last session of the page before. */
  readonly after?: Pick<IndexState, 'id' | 'movedAt'>;
  readonly limit?: number;
}

/** Options for `dueSessions`. */
export interface DueOptions {
  /** Only this agent's sessions, or with `null`, only those of agents with no name. Default: any. */
  readonly agent?: string | null;
  /** Only sessions that are due by this time, in epoch milliseconds. Default: now. */
  readonly before?: number;
  /** Default 100. */
  readonly limit?: number;
  /** Ids to leave out, such as those that the caller is driving or has backed off from. */
  readonly skip?: readonly string[];
  /** Owners to leave out, such as those that have their share of the caller's runs. `null` stands for no owner. */
  readonly skipOwners?: readonly (string | null)[];
}

/** A root session that a resume would take further. */
export interface DueSession {
  readonly id: string;
  readonly owner: string | undefined;
  readonly agent: string | undefined;
  /** Since when it is due, in epoch milliseconds. */
  readonly dueAt: number;
}

/** The sessions that are due, longest first. */
export interface DuePage {
  readonly sessions: readonly DueSession[];
  /** When to ask again for the next timer: at its time, or earlier. Not set if there is no timer. */
  readonly next: number | undefined;
}

/** `DueOptions` with its defaults. */
export type DueQuery = DueOptions & Required<Omit<DueOptions, 'agent'>>;

/** `size` changes when a log grows, and `life` when another log takes its id. */
export interface LogMark {
  readonly life: string | number;
  readonly size: number;
}

/** Finds sessions without reading their logs. It may lag behind a log only in ways that no query can see. */
export interface SessionIndex {
  find(query: IndexQuery): Promise<IndexState[]>;
  /** One session's state, whose length is 0 if there is no such session. */
  get(id: string): Promise<IndexState>;
  /** Whether a live driver holds the session's lease. */
  isDriven(id: string): Promise<boolean>;
  /** The ids of the records in a folder. */
  records(folder: string): Promise<readonly string[]>;
  /** Those of the ids that have entries. */
  existing(ids: readonly string[]): Promise<string[]>;
  /** Gives a function that gives the present marks of an owner's sessions, without the records. */
  follow(owner: string): () => Promise<ReadonlyMap<string, LogMark>>;
  /** Deletes all these sessions at once, or none if any has a lease or a child that is not among them. Says which. */
  deleteIdle?(ids: readonly string[]): Promise<boolean>;
  due(query: DueQuery): Promise<DuePage>;
  /** Calls `listener` when a session may have become due, or got a timer. Gives a function that unsubscribes. */
  watchDue(listener: () => void): () => void;
}

/** A run needs the digests of its owner and its agent many times. */
const digests = new Map<string | null, string>();
const MAX_DIGESTS = 256;

/** Stands for an owner or another name in an index, whatever its length and characters. `null` is no name. */
export function digestOf(name: string | null): string {
  let digest = digests.get(name);
  if (digest !== undefined) return digest;
  if (digests.size === MAX_DIGESTS) digests.clear();
  digest = sha256(JSON.stringify(name)).slice(0, 32);
  digests.set(name, digest);
  return digest;
}

type Sorted = NonNullable<IndexQuery['after']>;

const byId = (a: { id: string }, b: { id: string }): number => (a.id < b.id ? -1 : a.id > b.id ? 1 : 0);
const byNewest = (a: Sorted, b: Sorted): number => b.movedAt - a.movedAt || byId(b, a);

export function isUnownedFork({ forkOf, owner }: IndexState): boolean {
  return forkOf !== undefined && owner === undefined;
}

export function matches(state: IndexState, query: IndexQuery): boolean {
  const { owner, agent, status, parent, forkOf, minTokens, after } = query;
  return (
    state.length > 0 &&
    (owner === undefined || state.owner === owner) &&
    (agent === undefined || state.agent === agent) &&
    (parent === undefined || state.parent === parent) &&
    (forkOf === undefined || state.forkOf === forkOf) &&
    (status === undefined || statusOf(state) === status) &&
    (minTokens === undefined || tokensOf(state) >= minTokens) &&
    (!query.unownedForks || isUnownedFork(state)) &&
    (!query.conversationsOnly || !isAddOnRecord(state)) &&
    (!query.rootsOnly || state.parent === undefined) &&
    (!query.withApprovals || mayHaveApprovals(state)) &&
    (after === undefined || (query.newest ? byNewest : byId)(after, state) < 0)
  );
}

/** Answers a query from states that include all its matches. */
export function select(states: Iterable<IndexState>, query: IndexQuery): IndexState[] {
  const found: IndexState[] = [];
  for (const state of states) if (matches(state, query)) found.push(state);
  return found.sort(query.newest ? byNewest : byId).slice(0, query.limit);
}

/** `select`, for the sessions that are due. */
export function selectDue(states: Iterable<IndexState>, query: DueQuery): DuePage {
  const [skip, skipOwners] = [new Set(query.skip), new Set(query.skipOwners)];
  const sessions: DueSession[] = [];
  let next: number | undefined;
  for (const state of states) {
    const { id, owner, agent } = state;
    const dueAt = dueAtOf(state);
    if (dueAt === undefined || (query.agent !== undefined && query.agent !== (agent ?? null))) continue;
    if (dueAt > query.before) next = Math.min(dueAt, next ?? dueAt);
    else if (!skip.has(id) && !skipOwners.has(owner ?? null)) sessions.push({ id, owner, agent, dueAt });
  }
  return { sessions: sessions.sort((a, b) => a.dueAt - b.dueAt || byId(a, b)).slice(0, query.limit), next };
}
