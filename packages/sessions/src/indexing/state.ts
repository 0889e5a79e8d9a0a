import {
  type Approval,
  addUsage,
  callsOf,
  type Entry,
  type EntryOf,
  FORMAT_VERSION,
  isRecord,
  NO_USAGE,
  type Question,
  type Session,
  textOf,
  type Usage,
} from '@x/agent-base';
import { Agenda, dueWork, Identity } from '@x/agent-base/kit';
import { type Activity, countActivity } from './activity.js';
import { oneLine } from './one-line.js';

/** Raise it when `IndexState`, its reducer or the entries' format changes. An index of another version is not read. */
export const INDEX_VERSION = 1;
/** The note by which a fork names the session that it was copied from. */
export const FORK_NOTE = 'sessions.fork';

const TITLE_LENGTH = 100;
const MESSAGE_LENGTH = 200;

/** A call with no result. `path` holds the ids from the model's own call down to this one. */
interface OpenCall {
  readonly path: readonly string[];
  readonly serial?: boolean;
  hasNested?: boolean;
}

/** A question with no answer. `path` is its call's, and is empty if the whole run waits. */
interface OpenQuestion extends Pick<Question, 'id' | 'expiresAt' | 'event' | 'lasts'> {
  readonly path: readonly string[];
  readonly approval?: Approval;
}

/** What an index keeps of a session. It is plain JSON, so that any process can go on from it with the newer entries. */
export interface IndexState {
  readonly id: string;
  length: number;
  /** Whether a newer version wrote the log. The other fields then mean nothing. */
  isNewer?: true;
  status: Session['status'];
  owner?: string;
  parent?: string;
  agent?: string;
  forkOf?: string;
  title?: string;
  /** Stands in for the title until input is delivered, since middleware may yet change or drop it. */
  queuedTitle?: string;
  error?: { readonly code: string; readonly message: string };
  activity: Activity[];
  createdAt: number;
  updatedAt: number;
  /** The time of the last entry that updates an index, by which the newest sessions are found. */
  movedAt: number;
  /** The time of the newest run's start, and the last agent that named itself in one. */
  startedAt?: number;
  lastAgent?: string;
  dueAt?: number;
  /** Whether the newest run waits for nothing but a driver. */
  canGoOn?: boolean;
  /** The keys of these three records come from `keyOf`. */
  usage: Record<string, Usage>;
  calls: Record<string, OpenCall>;
  questions: Record<string, OpenQuestion>;
  /** The positions of queued input. */
  inbox: number[];
  /** Queued runs, and events that no question has taken. */
  agenda: { readonly entry: Entry; readonly position: number }[];
}

/** An object would put a key such as `7` first, and would not hold `__proto__`. */
const keyOf = (name: string): string => `#${name}`;

export function emptyState(id: string): IndexState {
  const times = { createdAt: 0, updatedAt: 0, movedAt: 0 };
  const open = { calls: {}, questions: {}, inbox: [], agenda: [] };
  return { id, length: 0, status: 'new', ...times, usage: {}, activity: [], ...open };
}

const MOVING = new Set<Entry['type']>([
  'start',
  'resume',
  'stop',
  'halt',
  'queued',
  'queued-run',
  'dropped',
  'event',
  'question',
  'answer',
]);

/** Whether an entry can change which queries find its session. Those of a plain step cannot. */
function moves(entry: Entry): boolean {
  return MOVING.has(entry.type) || (entry.type === 'input' && entry.source === 'user') || entry.v > FORMAT_VERSION;
}

/** Whether an append must update the index. */
export function updatesIndex(entries: readonly Entry[], at: number): boolean {
  return at === 0 ? entries.length > 0 : entries.some(moves);
}

/** Applies the entries that follow the state's last, in place. */
export function advance(state: IndexState, entries: readonly Entry[]): IndexState {
  // Only the kernel knows how format 1 marked a child.
  let legacy: Identity | undefined;
  let agenda: Agenda | undefined;
  for (const entry of entries) {
    const position = state.length++;
    if (entry.v > FORMAT_VERSION) state.isNewer = true;
    if (state.isNewer) continue;
    apply(state, entry, position);
    if (entry.v === 1 && entry.type === 'note') {
      legacy ??= new Identity(state.id);
      legacy.apply(entry, position);
      state.parent ??= legacy.parent;
    }
    state.createdAt ||= entry.at;
    state.updatedAt = entry.at || state.updatedAt;
    if (position > 0 && !moves(entry)) continue;
    state.movedAt = state.updatedAt;
    agenda ??= agendaOf(state);
    agenda.apply(entry, position);
  }
  if (agenda) settle(state, agenda);
  return state;
}

function apply(state: IndexState, entry: Entry, position: number): void {
  switch (entry.type) {
    case 'start':
      state.parent ??= entry.parent;
      state.owner ??= entry.owner;
      Object.assign(state, { status: 'running', startedAt: entry.at, lastAgent: entry.agent ?? state.lastAgent });
      state.error = undefined;
      break;
    case 'queued-run':
      state.owner ??= entry.owner;
      if (entry.content?.length) state.queuedTitle ??= state.title ?? oneLine(textOf(entry.content), TITLE_LENGTH);
      break;
    case 'resume':
      state.status = 'running';
      break;
    case 'stop':
      state.status = entry.outcome;
      state.error = entry.code
        ? { code: entry.code, message: oneLine(entry.message ?? '', MESSAGE_LENGTH) }
        : undefined;
      if (entry.outcome === 'failed' || entry.outcome === 'out-of-steps') countActivity(state.activity, entry);
      break;
    case 'queued':
      state.inbox.push(position);
      state.queuedTitle ??= state.title ?? oneLine(textOf(entry.content), TITLE_LENGTH);
      break;
    case 'input':
      if (entry.queued !== undefined) state.inbox = state.inbox.filter((queued) => queued !== entry.queued);
      if (entry.source !== 'user') break;
      if (entry.content.length > 0) state.title ??= oneLine(textOf(entry.content), TITLE_LENGTH);
      state.queuedTitle = undefined;
      break;
    case 'request':
      state.usage[keyOf(entry.model)] = addUsage(state.usage[keyOf(entry.model)] ?? NO_USAGE, entry.usage);
      countActivity(state.activity, entry);
      break;
    case 'note':
      if (entry.key !== FORK_NOTE || !isRecord(entry.value)) break;
      state.forkOf = String(entry.value.session);
      state.activity = [];
      break;
    case 'reply':
      openCalls(state, entry);
      break;
    case 'call': {
      const parent = state.calls[keyOf(entry.parentCall)];
      if (!parent) break;
      parent.hasNested = true;
      state.calls[keyOf(entry.call.id)] = { path: [...parent.path, entry.call.id] };
      break;
    }
    case 'tool-result':
      endCall(state, entry.callId);
      break;
    case 'question':
      ask(state, entry);
      break;
    case 'answer':
      delete state.questions[keyOf(entry.id)];
  }
}

function openCalls(state: IndexState, { content, serial }: EntryOf<'reply'>): void {
  // Only a damaged log has a reply while calls are open.
  for (const key in state.calls) endCall(state, key.slice(1));
  const alone = new Set(serial);
  state.calls = {};
  for (const { id } of callsOf(content)) state.calls[keyOf(id)] = { path: [id], serial: alone.has(id) };
}

function endCall({ calls, questions }: IndexState, id: string): void {
  const call = calls[keyOf(id)];
  if (!call) return;
  delete calls[keyOf(id)];
  const inner: Record<string, OpenCall | OpenQuestion>[] = call.hasNested ? [questions, calls] : [questions];
  for (const open of inner) for (const key in open) if (open[key]?.path.includes(id)) delete open[key];
}

function ask({ calls, questions }: IndexState, { question }: EntryOf<'question'>): void {
  const { id, kind, payload, callId, expiresAt, event, lasts } = question;
  const path = callId === undefined ? [] : calls[keyOf(callId)]?.path;
  if (!path) return;
  const approval = { id, ...(payload as object), ...(expiresAt !== undefined && { expiresAt }) } as Approval;
  questions[keyOf(id)] = { id, path, expiresAt, event, lasts, approval: kind === 'approval' ? approval : undefined };
}

function agendaOf(state: IndexState): Agenda {
  const agenda = new Agenda();
  for (const { entry, position } of state.agenda) agenda.apply(entry, position);
  return agenda;
}

/** Keeps what is left on the agenda, without its contents, and asks the kernel when the session is due. */
function settle(state: IndexState, agenda: Agenda): void {
  const runs = [...agenda.runs.values()].map(({ entry, position }) => ({
    entry: { ...entry, content: entry.content && [], wait: entry.wait && { ...entry.wait, payload: null } },
    position,
  }));
  const events = [...agenda.events].map(([position, entry]) => ({ entry: { ...entry, data: null }, position }));
  state.agenda = [...runs, ...events];

  const { status, startedAt = 0 } = state;
  const questions = Object.values(state.questions);
  const waiting = new Set(questions.map(({ path }) => path[0]));
  const own = Object.values(state.calls).filter(({ path }) => path.length === 1);
  // As much of the kernel's own state as `dueWork` reads. A property test holds the two together.
  const progress = {
    status,
    agenda,
    run: { startedAt },
    inbox: new Set(state.inbox),
    pending: new Map(questions.map((one) => [one.id, { ...one, callId: one.path.at(-1) }])),
    calls: new Map(own.map(({ path: [id], serial }) => [id, { serial, waitsFor: { size: Number(waiting.has(id)) } }])),
  };
  const due = dueWork(progress as unknown as Parameters<typeof dueWork>[0], -Infinity);
  state.dueAt = due?.at;
  state.canGoOn = due !== undefined && !due.run && due.at <= Math.max(startedAt, state.movedAt);
  state.agent = due?.run?.agent ?? state.lastAgent;
}

/** The entries from a position on, or nothing if only a read from the start can tell. */
type ReadFrom = (position: number) => Promise<readonly Entry[] | undefined> | readonly Entry[] | undefined;

/** Brings a saved state up to date with its log. It begins again if the log does not continue the state. */
export async function catchUp(id: string, saved: IndexState | undefined, read: ReadFrom): Promise<IndexState> {
  const tail = saved?.length ? await read(saved.length - 1) : undefined;
  if (saved && tail?.[0]?.at === saved.updatedAt) return advance(saved, tail.slice(1));
  return advance(emptyState(id), (await read(0)) ?? []);
}
