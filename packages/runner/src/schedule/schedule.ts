import { type Agent, AgentError, messageOf, type Part } from '@x/agent-base';
import { checkConversationId, checkOptions, RECORDS, toContent } from '@x/agent-base/kit';
import type { Schedule } from '../runner.js';

/** A schedule that has been checked, as plain JSON. */
export type StoredSchedule = {
  readonly name: string;
  readonly cron: string;
  readonly timezone: string;
  readonly input: readonly Part[];
  readonly owner?: string | undefined;
  readonly session?: string | undefined;
};

/** Begins the id of each session that holds a schedule. */
export const SCHEDULE_PREFIX = `${RECORDS}/schedule/`;
const MAX_NAME_LENGTH = 200;

/** Throws a `config` error unless the name is well-formed text of 1 to 200 characters. */
export function checkScheduleName(name: unknown): void {
  if (typeof name === 'string' && name !== '' && name.length <= MAX_NAME_LENGTH && name.isWellFormed()) return;
  throw new AgentError('config', `A schedule's name must be well-formed text of 1 to ${MAX_NAME_LENGTH} characters.`);
}

/** Refuses a schedule that could not fire, and gives any other with its defaults. */
export async function checkSchedule(name: string, schedule: Schedule): Promise<StoredSchedule> {
  checkScheduleName(name);
  checkOptions('schedule()', schedule ?? null, ['cron', 'timezone', 'input', 'owner', 'session']);
  const { cron, timezone = 'UTC', input, owner, session } = schedule;
  const refuse = (why: string, cause?: unknown) => new AgentError('config', `Schedule "${name}" ${why}`, { cause });
  try {
    new Intl.DateTimeFormat('en', { timeZone: timezone });
  } catch (cause) {
    throw refuse(`has the unknown time zone ${JSON.stringify(timezone)}. Give a name such as "Europe/Paris".`, cause);
  }
  // croner would take text with a colon for a date, and fire once.
  if (typeof cron !== 'string' || cron.includes(':')) throw refuse('needs a `cron` line, such as "0 9 * * 1-5".');
  if (input === undefined) throw refuse('needs an `input`.');
  if (owner !== undefined && !(typeof owner === 'string' && owner)) throw refuse('needs text as its `owner`.');
  if (session !== undefined) checkConversationId(session);
  const stored = { name, cron: cron.trim(), timezone, input: toContent(input), owner, session };
  const first = await nextFiring(stored, Date.now()).catch((cause) => {
    throw refuse(`has the bad cron line ${JSON.stringify(cron)}: ${messageOf(cause)}`, cause);
  });
  if (first === undefined) throw refuse(`would never fire, with the cron line ${JSON.stringify(cron)}.`);
  return stored;
}

/** The first time after `after` at which a schedule fires. */
export async function nextFiring({ cron, timezone }: StoredSchedule, after: number): Promise<number | undefined> {
  const { Cron } = await import('croner');
  return new Cron(cron, { timezone }).nextRun(new Date(after))?.getTime();
}

/** Queues the run of one firing, and gives its session. The same `time` again begins no second run. */
export async function fireSchedule(
  agent: Pick<Agent, 'enqueue'>,
  agentName: string | undefined,
  { name, input, owner, session }: StoredSchedule,
  time: number,
): Promise<string> {
  const key = `${name}@${new Date(time).toISOString()}`;
  const id = session ?? `${encodeURIComponent(agentName ?? 'agent')}@${key}`;
  await agent.enqueue(id, input, { key, owner, agent: agentName });
  return id;
}
