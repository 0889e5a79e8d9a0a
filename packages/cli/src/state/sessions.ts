import { randomBytes } from 'node:crypto';
import { AgentError, readSession, type Session, type SessionStore } from '@x/agent-base';
import { listSessions, type SessionSummary } from '@x/sessions';
import { columnsOf, plural } from '../terminal/text.js';

const SUFFIX = /-[\da-f]{8}$/;

/** An id names its agent, so that a session can be resumed from its id alone. */
export function newSessionId(agent: string): string {
  return `${agent}-${randomBytes(4).toString('hex')}`;
}

export function agentOf(session: string): string {
  return session.replace(SUFFIX, '');
}

/** One page holds every session of a folder. Children are not listed. */
const ALL = { limit: 1_000_000 };

/** The newest comes first. With `agent`, only that agent's. */
export async function summariesIn(store: SessionStore, agent?: string): Promise<SessionSummary[]> {
  const { sessions } = await listSessions(store, ALL);
  return sessions
    .filter(({ id }) => agent === undefined || agentOf(id) === agent)
    .sort((a, b) => b.updatedAt - a.updatedAt);
}

/** The session with this id, or the only one whose random part begins so. */
export async function findSession(store: SessionStore, given: string, agent?: string): Promise<string> {
  const { sessions, newer } = await listSessions(store, ALL);
  const ids = [...sessions.map(({ id }) => id), ...newer];
  const wanted = given.toLowerCase();
  const near = ids.filter((id) => wanted.length >= 4 && SUFFIX.exec(id)?.[0].startsWith(`-${wanted}`));
  const [id, ...others] = ids.includes(given) ? [given] : near;
  if (id === undefined) {
    throw new AgentError(
      'unknown_session',
      `There is no session "${given}" here. \`agent-works sessions\` lists them.`,
    );
  }
  if (others.length > 0)
    throw new AgentError('unknown_session', `"${given}" could be ${near.join(' or ')}. Type more.`);
  if (agent !== undefined && agentOf(id) !== agent) {
    const fix = `agent-works ${agentOf(id)} --load-session ${id}`;
    throw new AgentError('unknown_session', `${id} belongs to another agent. Open it with: ${fix}`);
  }
  return id;
}

function age(time: number): string {
  const minutes = Math.max(0, Math.floor((Date.now() - time) / 60_000));
  if (minutes < 60) return `${minutes}m`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)}h` : `${Math.floor(minutes / (24 * 60))}d`;
}

export function sessionTable(
  sessions: readonly SessionSummary[],
  markOf: (id: string, index: number) => string,
  columns: number,
): string {
  if (sessions.length === 0) return 'No sessions yet.';
  const rows = sessions.map(({ id, status, title, updatedAt }, index) => [
    `${markOf(id, index)} ${id}`,
    age(updatedAt),
    status === 'completed' ? title : `[${status}] ${title}`,
  ]);
  return columnsOf(rows, columns);
}

export async function sessionInfo(store: SessionStore, id: string): Promise<string> {
  const [{ activeAgent }, { usageLine }] = await Promise.all([
    import('@x/multi-agent'),
    import('../terminal/usage.js'),
  ]);
  const session: Session = await readSession(store, id);
  const { entries, status, messages, tokens, approvals } = session;
  const rows = [
    ['Session', id],
    ['Status', status],
    ['Agent', activeAgent(session)],
    ['Model', entries.findLast((entry) => entry.type === 'request')?.model],
    ['Started', entries[0] && new Date(entries[0].at).toLocaleString()],
    ['Context', `${plural(messages.length, 'message')}, about ${plural(tokens, 'token')}`],
    ['Spent', entries.length > 0 ? await usageLine(entries) : undefined],
    ...approvals.map(({ id, tool }) => ['Waiting', `${tool} (${id})`]),
  ];
  return columnsOf(
    rows.filter((row): row is string[] => row[1] !== undefined),
    200,
  );
}
