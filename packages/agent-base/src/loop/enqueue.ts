import { AgentError } from '../error.js';
import { copy, type Json } from '../json.js';
import type { EntryBody } from '../log/entry.js';
import { deleteHeldInput, holdInput } from '../log/held-input.js';
import type { Log } from '../log/log.js';
import type { Part } from '../model/message.js';
import { checkName, type OpenOptions } from './config.js';
import { type Input, toContent } from './input.js';
import { checkOwner } from './open.js';

/** Options of `agent.enqueue`. */
export interface EnqueueOptions extends Pick<OpenOptions, 'key' | 'owner' | 'agent'> {
  /** Keeps the input out of the log until a worker's `wrapInput` has seen it. Default: whether this agent has one. */
  readonly hold?: boolean | undefined;
}

const MAX_QUEUED_RUNS = 1000;
const MAX_KEPT_EVENTS = 1000;
const MAX_EVENT_CHARACTERS = 1_000_000;

/** Records a run for a worker to begin, and gives its key. With no input, it asks for a failed run to be tried again. */
export async function enqueueRun(log: Log, input: Input | undefined, options: EnqueueOptions) {
  const { owner, agent, hold, key = crypto.randomUUID() } = options;
  const content = input === undefined ? undefined : toContent(input);
  checkOwner(log, owner);
  const held = (hold && content && !log.hasKey(key)) || undefined;
  if (held) await holdInput(log, key, content as Part[], owner);
  let isNew = false;
  const entries = (): EntryBody[] => {
    isNew = false;
    checkOwner(log, owner);
    const { agenda, status, isUnderWay } = log.progress;
    if (content ? log.hasKey(key) : log.findRun(key)) return [];
    if (!content) {
      if (options.key !== undefined) {
        throw new AgentError('unknown_session', `No run of session "${log.id}" has the key "${key}".`);
      }
      const goesOn = isUnderWay || log.queuedRuns.some(({ wait }) => !wait);
      if (goesOn || status === 'completed' || status === 'new') return [];
    }
    isNew = agenda.runs.size < MAX_QUEUED_RUNS;
    if (isNew) return [{ type: 'queued-run', key, content: held ? [] : content, owner, agent, held }];
    throw new AgentError(
      'session_busy',
      `Session "${log.id}" has ${MAX_QUEUED_RUNS} queued runs. Is a worker running?`,
    );
  };
  try {
    await log.commit(entries, { durable: true });
  } finally {
    if (held && !isNew) await log.catchUp().then(() => deleteHeldInput(log, key));
  }
  return content ? key : options.key;
}

/** Records a named event, for a question that waits for it now or later. */
export async function recordEvent(log: Log, name: string, given: unknown, key: string | undefined): Promise<void> {
  checkName('name', name ?? '');
  checkName('key', key);
  const data = (copy(given) ?? null) as Json;
  if (JSON.stringify(data).length > MAX_EVENT_CHARACTERS) {
    throw new AgentError('invalid_input', `An event's data may have at most ${MAX_EVENT_CHARACTERS} characters.`);
  }
  const { events, eventKeys } = log.progress.agenda;
  const entries = (): EntryBody[] => {
    if (key !== undefined && eventKeys.has(key)) return [];
    if (events.size < MAX_KEPT_EVENTS) return [{ type: 'event', name, data, key }];
    throw new AgentError(
      'invalid_input',
      `Session "${log.id}" holds ${MAX_KEPT_EVENTS} events that nothing waited for.`,
    );
  };
  await log.commit(entries, { durable: true });
}
