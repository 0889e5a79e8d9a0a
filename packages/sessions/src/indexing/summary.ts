import { type Approval, addUsage, NO_USAGE, type Session, type Usage } from '@x/agent-base';
import { isRecordId, isTemporary } from '@x/agent-base/kit';
import type { Activity } from './activity.js';
import type { IndexState } from './state.js';

/** A session at a glance. Times are in epoch milliseconds. */
export interface SessionSummary {
  readonly id: string;
  /** The session's status, except that a paused run which has the answers to go on counts as `running`. */
  readonly status: Session['status'];
  readonly owner?: string;
  /** The id of the parent's session, if this is a child's. */
  readonly parent?: string;
  /** The name of the agent that last began a run in it, or whose queued run is next. */
  readonly agent?: string;
  /** The id of the session that it was forked from. */
  readonly forkOf?: string;
  /** The user's first message, even one that is still queued, on one line and cut short. */
  readonly title: string;
  readonly createdAt: number;
  readonly updatedAt: number;
  /** From when a resume has work to do. A child has none, since its root drives it. */
  readonly dueAt?: number;
  readonly entries: number;
  readonly usage: Usage;
  /** `usage` by the id of each model, from which a cost can be worked out. */
  readonly usageByModel: Readonly<Record<string, Usage>>;
  /** Requests, cost and failures by hour and model. A fork has only its own. */
  readonly activity: readonly Activity[];
  /** Why the last run ended, if it did not complete. The message is cut short. */
  readonly error?: { readonly code: string; readonly message: string };
  readonly approvals: readonly Approval[];
  /** How many other questions wait for a person. Timers and waits for an event are not among them. */
  readonly questions: number;
}

export function statusOf({ status, canGoOn }: IndexState): Session['status'] {
  return status === 'paused' && canGoOn ? 'running' : status;
}

/** A child is driven by its root, and a run with no session by its caller, so neither is ever due. */
export function dueAtOf({ id, isNewer, parent, dueAt }: IndexState): number | undefined {
  if (isNewer || parent !== undefined || dueAt === undefined || isTemporary(id)) return undefined;
  return dueAt > Number.MAX_SAFE_INTEGER ? undefined : Math.max(0, Math.ceil(dueAt));
}

/** Whether the log holds an add-on's record, such as a budget or a schedule, and no conversation. */
export function isAddOnRecord({ id }: IndexState): boolean {
  return isRecordId(id);
}

/** Whether `pendingApprovals` must look at the session. A newer log may hold approvals, and gets a warning. */
export function mayHaveApprovals({ isNewer, parent, questions }: IndexState): boolean {
  return isNewer ?? (parent === undefined && Object.values(questions).some(({ approval }) => approval));
}

export function tokensOf({ usage }: IndexState): number {
  return Object.values(usage).reduce((sum, { input, output }) => sum + input + output, 0);
}

export function summaryOf(state: IndexState): SessionSummary {
  const { id, owner, parent, agent, forkOf, createdAt, updatedAt, length: entries } = state;
  const optional = Object.entries({
    owner,
    parent,
    agent,
    forkOf,
    dueAt: dueAtOf(state),
    error: state.error && { ...state.error },
  });
  const now = Date.now();
  const approvals = Object.values(state.questions).flatMap(({ approval, expiresAt = Infinity }) =>
    // A copy, so that whoever shows it cannot change a log in memory.
    approval && expiresAt > now ? structuredClone(approval) : [],
  );
  return {
    id,
    status: statusOf(state),
    ...Object.fromEntries(optional.filter(([, value]) => value !== undefined)),
    title: state.title ?? state.queuedTitle ?? '',
    createdAt,
    updatedAt,
    entries,
    usage: Object.values(state.usage).reduce((sum, one) => addUsage(sum, one), NO_USAGE),
    usageByModel: Object.fromEntries(Object.entries(state.usage).map(([key, usage]) => [key.slice(1), usage])),
    activity: state.activity.map((row) => ({ ...row, usage: { ...row.usage } })),
    approvals,
    questions: Object.values(state.questions).filter(({ approval, event, lasts }) => !(approval || event || lasts))
      .length,
  };
}
