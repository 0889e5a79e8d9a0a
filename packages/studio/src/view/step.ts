import { type Entry, type EntryOf, isRecord, type Json, serialize } from '@x/agent-base';
import { ROOT } from './family.js';
import type { Content, Field, StepKind } from './shapes.js';

/** Something that an agent did or waited for. */
export interface Step {
  readonly kind: StepKind;
  readonly title: string;
  readonly path: string;
  /** The index of its log in the family, the position of its entry, and for a reply's call, the call's index. */
  readonly log: number;
  readonly position: number;
  readonly part?: number;
  start: number;
  end: number;
  /** When a call waited for an answer, its own or a nested call's. A wait with no end lasts as long as the call. */
  waits?: { readonly start: number; end?: number }[];
  status?: string;
  isProblem?: boolean;
  /** What was said, for the transcript. */
  content?: Content;
  /** A call's arguments, as JSON text. */
  readonly args?: string;
  readonly fields: Field[];
  /** What went wrong, in the words of the server or the tool. */
  failure?: Content;
  readonly request?: EntryOf<'request'>;
  /** The call that made this one. */
  readonly script?: Step;
  /** The steps whose messages an edit hid or rewrote. */
  readonly hid?: readonly Step[];
  readonly rewrote?: readonly Step[];
}

export const FORK_NOTE = 'sessions.fork';

export function keyOf({ log, position, part }: Step): string {
  return part === undefined ? `${log}-${position}` : `${log}-${position}-${part}`;
}

/** Whether a step is work, as opposed to an instant or a wait for a person. */
export function isWork({ kind }: Pick<Step, 'kind'>): boolean {
  return kind === 'model' || kind === 'tool';
}

/** The stretches of a step between its waits. */
export function stretchesOf({ start, end, waits = [] }: Step): { start: number; end: number }[] {
  const starts = [start, ...waits.flatMap((wait) => wait.end ?? [])];
  return starts.map((from, index) => ({ start: from, end: Math.max(from, waits[index]?.start ?? end) }));
}

/** The calls that a call is nested in, from the nearest out. */
export function scriptsOf({ script }: Step): Step[] {
  return script ? [script, ...scriptsOf(script)] : [];
}

export function requestStep(request: EntryOf<'request'>, log: number, position: number): Step {
  const { path = ROOT, model, purpose, error, message, at, ms } = request;
  const title = purpose === 'step' ? model : `${model} (${purpose})`;
  const failure = error && (message ?? "This log does not hold the server's message.");
  const outcome = { status: error, isProblem: error !== undefined, failure };
  return { kind: 'model', path, title, log, position, start: at - ms, end: at, fields: [], request, ...outcome };
}

/** Arguments for reading. A text of several lines, such as a script's code, stands alone with its line breaks. */
export function argumentFields(args: Json, label = 'Arguments'): Field[] {
  if (!isRecord(args)) return [{ label, value: serialize(args) }];
  const isBlock = ([name, value]: [string, unknown]): boolean =>
    typeof value === 'string' && (name === 'code' || value.includes('\n'));
  const blocks = Object.entries(args).filter(isBlock);
  const rest = Object.entries(args).filter((entry) => !isBlock(entry));
  const json = { label, value: JSON.stringify(Object.fromEntries(rest), null, 2) };
  return [
    ...(rest.length > 0 || blocks.length === 0 ? [json] : []),
    ...blocks.map(([name, value]) => ({ label: `${label}: ${name}`, value: value as string })),
  ];
}

/** The row for an entry that stands alone. */
export function eventOf(entry: Entry): (Partial<Step> & Pick<Step, 'title'>) | undefined {
  switch (entry.type) {
    case 'input':
      return entry.content.length > 0 ? { kind: 'input', title: entry.source, content: entry.content } : undefined;
    case 'partial':
      return { kind: 'model', title: 'stopped reply', status: 'stopped', content: entry.text };
    case 'setup': {
      const tools = { label: 'Tools', value: entry.tools.join(', ') };
      return { title: 'setup', fields: [{ label: 'Instructions', value: entry.instructions }, tools] };
    }
    case 'stop': {
      const { outcome, code, message = '' } = entry;
      const isProblem = code !== undefined && outcome !== 'cancelled';
      const why = isProblem ? { failure: message } : { fields: [{ label: 'Reason', value: message }] };
      return { title: outcome, status: code === outcome ? undefined : code, isProblem, ...why };
    }
    case 'queued': {
      const title = entry.when === 'step' ? 'steering queued' : 'follow-up queued';
      return { title, fields: [{ label: 'Text', value: entry.content }] };
    }
    case 'dropped':
      return {
        title: 'run dropped',
        status: entry.code,
        isProblem: entry.code !== 'cancelled',
        failure: entry.message,
      };
    case 'event':
      return { title: `event ${entry.name}`, fields: [{ label: 'Data', value: serialize(entry.data) }] };
    case 'note':
      return entry.key === FORK_NOTE ? { title: 'forked here' } : undefined;
    case 'damaged':
      return { title: 'an entry of the log is lost', status: 'damaged', isProblem: true };
    default:
      return undefined;
  }
}
