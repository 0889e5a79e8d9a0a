import { AgentError, defineTool, type Tool } from '@x/agent-base';
import { checkInteger, checkOptions } from '@x/agent-base/kit';

/** Options of `waitTools`. */
export interface WaitToolsOptions {
  /** The only event names that the model may wait for. With an empty list it can only wait for a time. Default: any. */
  readonly events?: readonly string[];
  /** The longest wait for a time, and the longest timeout. Default 366 days. */
  readonly maxMs?: number;
}

const DAY_MS = 24 * 60 * 60_000;
const KEY = 'wait';
/** Without an offset, a time would mean whatever the worker's own time zone makes of it. */
const ISO_TIME = /^(\d{4}-\d\d-\d\d)[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)$/i;
const SHARED = { annotations: { readOnly: true }, poll: true };

/** The tools `wait` and `wait_for_event`. A waiting run holds no process, and a runner wakes it. */
export function waitTools(options: WaitToolsOptions = {}): Tool[] {
  checkOptions('waitTools()', options, ['events', 'maxMs']);
  const { events, maxMs = 366 * DAY_MS } = options;
  checkInteger({ maxMs }, 1, 36_600 * DAY_MS);
  if (events !== undefined && !(Array.isArray(events) && events.every((name) => typeof name === 'string' && name))) {
    throw new AgentError('config', '`events` must be a list of event names.');
  }
  return events?.length === 0 ? [timeTool(maxMs)] : [timeTool(maxMs), eventTool(events, maxMs)];
}

function timeTool(maxMs: number): Tool {
  return defineTool({
    ...SHARED,
    name: 'wait',
    description:
      'Waits for a number of seconds, or until a time, and then gives the time. Days of waiting cost nothing.',
    input: {
      type: 'object',
      properties: {
        seconds: { type: 'number', minimum: 0 },
        until: { type: 'string', description: 'ISO 8601 with an offset, such as 2030-01-31T09:00:00+01:00' },
      },
      additionalProperties: false,
    },
    execute(args, { answers, ask }) {
      const now = () => `It is now ${new Date().toISOString()}.`;
      if (answers.has(KEY)) return `The wait is over. ${now()}`;
      const { seconds, until } = args as { seconds?: number; until?: string };
      if ((seconds === undefined) === (until === undefined)) throw new Error('Give either `seconds` or `until`.');
      const ms = until === undefined ? (seconds as number) * 1000 : parseTime(until) - Date.now();
      if (ms <= 0) return `That time has passed, so there was no wait. ${now()}`;
      const expiresAt = until === undefined ? timeIn(ms, maxMs) : Math.min(parseTime(until), timeIn(ms, maxMs));
      return ask(KEY, { kind: 'wait', payload: { until: new Date(expiresAt).toISOString() }, expiresAt, lasts: true });
    },
  });
}

function eventTool(events: readonly string[] | undefined, maxMs: number): Tool {
  return defineTool({
    ...SHARED,
    name: 'wait_for_event',
    description: 'Waits until the application sends a named event, and gives its data. One that came earlier counts.',
    input: {
      type: 'object',
      properties: {
        name: events ? { type: 'string', enum: [...events] } : { type: 'string', minLength: 1, maxLength: 1000 },
        timeoutSeconds: { type: 'number', minimum: 0, description: 'Default: no timeout' },
      },
      required: ['name'],
      additionalProperties: false,
    },
    execute(args, { answers, ask }) {
      const { name, timeoutSeconds } = args as { name: string; timeoutSeconds?: number };
      if (answers.has(KEY)) return answers.get(KEY) ?? `The event ${JSON.stringify(name)} did not come in time.`;
      const expiresAt = timeoutSeconds === undefined ? undefined : timeIn(timeoutSeconds * 1000, maxMs);
      return ask(KEY, { kind: 'wait', payload: { event: name }, event: name, expiresAt, lasts: true });
    },
  });
}

function timeIn(ms: number, maxMs: number): number {
  if (ms <= maxMs) return Date.now() + Math.ceil(ms);
  throw new Error(`A wait may last at most ${maxMs / 1000} seconds. It is now ${new Date().toISOString()}.`);
}

function parseTime(text: string): number {
  const day = ISO_TIME.exec(text)?.[1];
  const time = Date.parse(text);
  // `Date.parse` takes 30 February for a day in March.
  if (day && !Number.isNaN(time) && new Date(day).toISOString().startsWith(day)) return time;
  throw new Error(`\`until\` must be a real time with an offset. It is now ${new Date().toISOString()}.`);
}
