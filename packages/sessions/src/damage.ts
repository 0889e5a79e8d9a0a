import { type Entry, FORMAT_VERSION, isRecord, messageOf, type Part } from '@x/agent-base';
import { tryParseJson } from '@x/agent-base/kit';

/** What a store found when it read a damaged log. */
export interface SessionDamage {
  readonly session: string;
  /** Where entries of the type `damaged` now stand for lost ones. */
  readonly positions: readonly number[];
  /** Names the file and its lines, or the table. */
  readonly message: string;
}

/** What both stores take. */
export interface DamageOptions {
  /** Called when damage is read, once for the same damage. Default: a process warning. */
  readonly onDamage?: (damage: SessionDamage) => void;
}

/** Stands in the place of a lost entry, since edits and queued input refer to positions. */
export function damagedAfter(previous: Entry | undefined): Entry {
  return { v: FORMAT_VERSION, at: previous?.at ?? 0, type: 'damaged' };
}

const MAX_REMEMBERED = 1000;

export function damageReporter({ onDamage }: DamageOptions): (damage: SessionDamage) => void {
  const reported = new Set<string>();
  return (damage) => {
    if (reported.has(damage.message)) return;
    if (reported.size >= MAX_REMEMBERED) reported.clear();
    // It is not awaited, since the log is locked meanwhile and the listener may want to read it.
    if (onDamage) Promise.resolve(onDamage(damage)).catch((thrown) => warnOf(damage, thrown));
    else process.emitWarning(damage.message, { code: 'SESSION_DAMAGED' });
    // Only now, so that a listener that throws refuses the log every time.
    reported.add(damage.message);
  };
}

function warnOf({ message }: SessionDamage, thrown: unknown): void {
  process.emitWarning(`${message} onDamage then failed: ${messageOf(thrown)}`, { code: 'SESSION_DAMAGED' });
}

/** The first few of some numbers, for a message. */
export function someOf(numbers: readonly number[]): string {
  return numbers.slice(0, 10).join(', ') + (numbers.length > 10 ? ` and ${numbers.length - 10} more` : '');
}

const isText = (value: unknown): boolean => typeof value === 'string';
const isName = (value: unknown): boolean => isText(value) && value !== '';

/** Providers refuse a history with any other arguments, and the kernel records no other. */
const isArguments = (value: unknown): boolean => typeof value === 'string' && isRecord(tryParseJson(value));

function isPart(part: unknown): boolean {
  if (!isRecord(part)) return false;
  if (part.type === 'text' || part.type === 'reasoning') return isText(part.text);
  if (part.type === 'tool-call') return isName(part.id) && isName(part.name) && isArguments(part.arguments);
  return (part.type === 'image' || part.type === 'file') && isText(part.data);
}

const isContent = (value: unknown): value is Part[] => Array.isArray(value) && value.every(isPart);

/** Providers refuse an empty message, so one that was blanked by hand would fail every later request. */
function isSaid(content: unknown): boolean {
  return isContent(content) && content.some((part) => part.type !== 'text' || /\S/.test(part.text));
}

function isEdit({ hide = [], rewrite = [], summary = '' }: Record<string, unknown>): boolean {
  const rewrites = Array.isArray(rewrite) && rewrite.every((one) => isText(one?.text));
  return rewrites && (hide === 'all' || Array.isArray(hide)) && isText(summary);
}

/** What the reducers rely on. Checked by hand, because a schema would cost more than the parsing does. */
const SHAPES: Record<Entry['type'], (entry: Record<string, unknown>) => boolean> = {
  start: () => true,
  resume: () => true,
  release: () => true,
  damaged: () => true,
  queued: ({ when, content }) => isText(when) && isContent(content),
  'queued-run': ({ key, content = [], wait = {} }) => isText(key) && isContent(content) && isRecord(wait),
  dropped: ({ key, code }) => isText(key) && isText(code),
  event: ({ name, data }) => isText(name) && data !== undefined,
  // An empty one stands for input that middleware dropped.
  input: ({ source, content }) => isText(source) && isContent(content) && (content.length === 0 || isSaid(content)),
  setup: ({ tools, shown }) => Array.isArray(tools) && Array.isArray(shown),
  request: ({ usage }) => isRecord(usage),
  reply: ({ content }) => isContent(content),
  partial: ({ text }) => isText(text),
  call: ({ call, parentCall }) => isText(parentCall) && isPart(call),
  'tool-start': ({ callId }) => isText(callId),
  'tool-result': ({ callId, status, content }) => isText(callId) && isText(status) && isSaid(content),
  question: ({ question }) => isRecord(question) && isText(question.id) && question.payload !== undefined,
  answer: ({ id, answer }) => isText(id) && answer !== undefined,
  edit: ({ edit }) => isRecord(edit) && isEdit(edit),
  note: ({ key }) => isText(key),
  halt: ({ code }) => isText(code),
  stop: ({ outcome }) => isText(outcome),
};

const WITH_CONTENT = new Set<Entry['type']>(['queued', 'queued-run', 'input', 'reply', 'tool-result']);

/** Whether a value read back is an entry. One of a newer format passes, so that the kernel refuses it by name. */
export function isEntry(value: unknown): value is Entry {
  if (!isRecord(value) || typeof value.v !== 'number') return false;
  if (value.v > FORMAT_VERSION) return true;
  const type = value.type as Entry['type'];
  // Two lines without checksums can run together, and give any type a `content`, which readers take for parts.
  const hasStrayContent = value.content !== undefined && !WITH_CONTENT.has(type);
  return typeof value.at === 'number' && Object.hasOwn(SHAPES, type) && !hasStrayContent && SHAPES[type](value);
}
