import { AgentError, type Approval, type ListOptions, type Session, type SessionStore } from '@x/agent-base';
import { checkConversationId, checkInteger, checkOptions } from '@x/agent-base/kit';
import { checkNames } from './errors.js';
import { extrasOf } from './indexing/extras.js';
import type { IndexQuery } from './indexing/query.js';
import { type SessionSummary, summaryOf } from './indexing/summary.js';

/** Options for `listSessions`. Every filter that is given must hold. */
export interface ListSessionsOptions extends ListOptions {
  readonly owner?: string;
  readonly agent?: string;
  readonly status?: Session['status'];
  /** Only sessions that have used this many tokens, in and out. */
  readonly minTokens?: number;
  /** Lists the children of this session. */
  readonly parent?: string;
  /** Lists children beside their roots. Default: only roots, since only those can be run or answered. */
  readonly children?: boolean;
  /** `newest` goes by when a run last began, paused or ended, or got input or an answer. Default `id`. */
  readonly order?: 'id' | 'newest';
}

/** One page of sessions. */
export interface SessionPage {
  readonly sessions: readonly SessionSummary[];
  /** The ids on this page whose logs a newer version wrote. */
  readonly newer: readonly string[];
  /** Pass it as `after` for the next page. The last page has none. */
  readonly next?: string;
}

/** An approval, with the root session that waits for it. */
export type PendingApproval = Approval & { readonly session: string; readonly owner?: string };

const OPTIONS = ['after', 'limit', 'owner', 'agent', 'status', 'minTokens', 'parent', 'children', 'order'];
const STATUSES = ['new', 'running', 'paused', 'completed', 'failed', 'out-of-steps', 'cancelled'];

/** Summarises a page of sessions, from the store's index. */
export async function listSessions(store: SessionStore, options: ListSessionsOptions = {}): Promise<SessionPage> {
  checkOptions('listSessions()', options, OPTIONS);
  const { after, limit = 100, order = 'id', children, ...filters } = options;
  const { owner, agent, parent, status, minTokens } = filters;
  checkInteger({ limit }, 1, undefined, 'invalid_input');
  checkInteger({ minTokens }, 0, undefined, 'invalid_input');
  checkNames({ owner, agent, parent });
  checkChoice('order', order, ['id', 'newest']);
  if (status !== undefined) checkChoice('status', status, STATUSES);

  const newest = order === 'newest';
  const rootsOnly = !children && parent === undefined;
  const query = {
    ...filters,
    rootsOnly,
    conversationsOnly: true,
    newest,
    after: cursorOf(after, newest),
    limit: limit + 1,
  };
  const found = await extrasOf(store).index.find(query);
  const page = found.slice(0, limit);
  const last = found.length > limit ? page.at(-1) : undefined;
  return {
    sessions: page.filter(({ isNewer }) => !isNewer).map(summaryOf),
    newer: page.filter(({ isNewer }) => isNewer).map(({ id }) => id),
    ...(last && { next: newest ? `${last.movedAt}:${last.id}` : last.id }),
  };
}

/** One session's summary, from the store's index. Gives nothing if there is no such session. */
export async function summarize(store: SessionStore, session: string): Promise<SessionSummary | undefined> {
  checkConversationId(session);
  const state = await extrasOf(store).index.get(session);
  if (state.isNewer) throw new AgentError('newer_format', `A newer version wrote "${session}". Upgrade to open it.`);
  return state.length > 0 ? summaryOf(state) : undefined;
}

/** Whether a live process holds a session's lease. A `running` session without one waits to be resumed. */
export async function isDriven(store: SessionStore, session: string): Promise<boolean> {
  checkConversationId(session);
  return extrasOf(store).index.isDriven(session);
}

function checkChoice(name: string, value: string, choices: readonly string[]): void {
  if (choices.includes(value)) return;
  const message = `\`${name}\` must be one of ${choices.join(', ')}, and is ${JSON.stringify(value)}.`;
  throw new AgentError('invalid_input', message);
}

function cursorOf(after: string | undefined, newest: boolean): IndexQuery['after'] {
  if (!after) return undefined;
  if (!newest) return { id: after, movedAt: 0 };
  const [, time, id] = /^(\d{1,15}):(.+)$/s.exec(after) ?? [];
  if (id !== undefined) return { id, movedAt: Number(time) };
  throw new AgentError('invalid_input', "With the order 'newest', `after` must be the `next` of the page before.");
}

/** Every approval that waits, in order of session. A child's is listed once, at its root, where it is answered. */
export async function pendingApprovals(
  store: SessionStore,
  options: { readonly owner?: string } = {},
): Promise<PendingApproval[]> {
  checkOptions('pendingApprovals()', options, ['owner']);
  checkNames({ owner: options.owner });
  const found = await extrasOf(store).index.find({ owner: options.owner, withApprovals: true });
  const newer = found.filter(({ isNewer }) => isNewer);
  if (newer.length > 0) {
    const left = `${newer.length} sessions of a newer format were left out, such as ${JSON.stringify(newer[0]?.id)}`;
    process.emitWarning(`${left}. Upgrade to see their approvals.`, { code: 'SESSION_NEWER_FORMAT' });
  }
  return found
    .filter(({ isNewer }) => !isNewer)
    .map(summaryOf)
    .flatMap(({ id: session, owner, approvals }) =>
      approvals.map((approval) => ({ ...approval, session, ...(owner !== undefined && { owner }) })),
    );
}
