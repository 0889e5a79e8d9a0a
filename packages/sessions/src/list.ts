import {
  AgentError,
  type Approval,
  type ListOptions,
  readSession,
  type Session,
  type SessionStore,
  textOf,
  type Usage,
} from '@x/agent-base';
import { checkCount } from './errors.js';

/** A session at a glance. Times are in epoch milliseconds. */
export interface SessionSummary {
  readonly id: string;
  readonly status: Session['status'];
  /** The user's first message, on one line and cut short. */
  readonly title: string;
  readonly createdAt: number;
  readonly updatedAt: number;
  readonly entries: number;
  readonly usage: Usage;
  readonly approvals: readonly Approval[];
}

/** One page of sessions, in order of id. */
export interface SessionPage {
  readonly sessions: readonly SessionSummary[];
  /** The ids on this page whose logs a newer version wrote. */
  readonly newer: readonly string[];
  /** Pass it as `after` for the next page. The last page has none. */
  readonly next?: string;
}

/** An approval, with the session that waits for it. */
export type PendingApproval = Approval & { readonly session: string };

const TITLE_LENGTH = 100;
const READS_AT_ONCE = 8;
const SCAN_PAGE = 5000;

/** Summarises a page of sessions, reading each. For ids alone, `store.list` is far cheaper. */
export async function listSessions(store: SessionStore, options: ListOptions = {}): Promise<SessionPage> {
  const { after, limit = 100 } = options;
  checkCount('limit', limit, 1);
  const found = await store.list({ after, limit: limit + 1 });
  const ids = found.slice(0, limit);
  const sessions: SessionSummary[] = [];
  const newer: string[] = [];
  for (let start = 0; start < ids.length; start += READS_AT_ONCE) {
    const read = await Promise.all(ids.slice(start, start + READS_AT_ONCE).map((id) => summarise(store, id)));
    for (const one of read) {
      if (typeof one === 'string') newer.push(one);
      // Without entries, it was deleted after it was listed.
      else if (one.entries > 0) sessions.push(one);
    }
  }
  return { sessions, newer, ...(found.length > limit && { next: ids.at(-1) }) };
}

/** Gives only the id for a newer log, which during a rolling deploy must not hide the others. */
async function summarise(store: SessionStore, id: string): Promise<SessionSummary | string> {
  try {
    const { status, entries, usage, approvals } = await readSession(store, id);
    const first = entries.find((entry) => entry.type === 'input' && entry.source === 'user');
    const said = first?.type === 'input' ? textOf(first.content) : '';
    const title = titleOf(said);
    const [createdAt, updatedAt] = [entries.find(({ at }) => at)?.at ?? 0, entries.findLast(({ at }) => at)?.at ?? 0];
    return { id, status, title, createdAt, updatedAt, entries: entries.length, usage, approvals };
  } catch (thrown) {
    if (thrown instanceof AgentError && thrown.code === 'newer_format') return id;
    throw thrown;
  }
}

function titleOf(text: string): string {
  const characters = [
    ...text
      .trimStart()
      .slice(0, TITLE_LENGTH * 10)
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim(),
  ];
  return characters.length > TITLE_LENGTH ? `${characters.slice(0, TITLE_LENGTH - 1).join('')}…` : characters.join('');
}

/** Every approval that waits in a store, in order of session. It reads every session. */
export async function pendingApprovals(store: SessionStore): Promise<PendingApproval[]> {
  const pending: PendingApproval[] = [];
  let after: string | undefined;
  do {
    const { sessions, newer, next } = await listSessions(store, { after, limit: SCAN_PAGE });
    for (const { id, approvals } of sessions) pending.push(...approvals.map((one) => ({ ...one, session: id })));
    if (newer.length > 0) {
      const left = `${newer.length} sessions of a newer format were left out, such as ${JSON.stringify(newer[0])}`;
      process.emitWarning(`${left}. Upgrade to see their approvals.`, { code: 'SESSION_NEWER_FORMAT' });
    }
    after = next;
  } while (after !== undefined);
  return pending;
}
