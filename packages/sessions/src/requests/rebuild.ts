import {
  type Entry,
  type EntryOf,
  isRecord,
  type Message,
  type ModelSettings,
  type Usage,
  type ViewMessage,
} from '@x/agent-base';
import { insertShown, type Piece, REDACTED, REMOVED, View } from '@x/agent-base/kit';
import { type Step, stepAt } from './steps.js';
import { type RebuiltTool, type SharedTools, toolsOf } from './tools.js';

/** A message of a request. `id` is the position of its entry; one that middleware put in has none. */
export type RebuiltMessage = Message &
  Partial<Pick<ViewMessage, 'id' | 'pinned' | 'source'>> & {
    /** The log does not hold this message, and `content` only says so. */
    readonly unknown?: true;
    /** Tells one ephemeral message from another. */
    readonly mark?: string;
  };

/** A part of a request that the log cannot tell. `detail` is a sentence for people. */
export interface UnknownPart {
  readonly part: 'instructions' | 'tools' | 'settings' | 'messages' | 'middleware';
  readonly detail: string;
}

/** A step's request as the provider was given it, before the provider fitted it to its wire. */
export interface RebuiltRequest {
  /** The position of its `request` entry, and that entry's time and figures. */
  readonly position: number;
  readonly at: number;
  readonly model: string;
  readonly usage: Usage;
  readonly instructions: string;
  readonly tools: readonly RebuiltTool[];
  readonly settings: ModelSettings;
  readonly messages: readonly RebuiltMessage[];
  /** The parts that were changed after the step built them, as by `wrapRequest`. */
  readonly changedByMiddleware: readonly (typeof CHANGEABLE)[number][];
  /** Empty if the request is exact. */
  readonly unknown: readonly UnknownPart[];
}

const CHANGEABLE = ['instructions', 'tools', 'messages'] as const;
const NOT_STORED = '[This message is not stored.]';
const UNKNOWN_MESSAGE: RebuiltMessage = { role: 'user', content: [{ type: 'text', text: NOT_STORED }], unknown: true };

/**
 * Rebuilds a step's request from a session's entries. `position` is that of a step's `request` entry or of its `reply`;
 * any other gives nothing. `shared` comes from `readSharedTools`. It reads the log once, and changes nothing.
 */
export function rebuildRequest(
  entries: readonly Entry[],
  position: number,
  shared: SharedTools = {},
): RebuiltRequest | undefined {
  const step = stepAt(entries, position);
  return step && rebuildStep(entries, step, shared);
}

export function rebuildStep(entries: readonly Entry[], step: Step, shared: SharedTools): RebuiltRequest {
  const { at, model, usage, sent } = step.entry;
  const before = entries.slice(0, step.from);
  const view = new View();
  for (const [position, entry] of before.entries()) view.apply(entry, position);
  const unknown: UnknownPart[] = [];
  const values = new Map(
    entries.flatMap((entry) => (entry.type === 'request' ? Object.entries(entry.sent?.values ?? {}) : [])),
  );
  /** The value that the entry names for a part, if it names one. */
  function stored<T>(part: 'settings' | (typeof CHANGEABLE)[number]): T | undefined {
    const key = sent?.[part];
    if (key !== undefined && !values.has(key)) unknown.push({ part, detail: `The record of the ${part} is lost.` });
    return key === undefined ? undefined : (values.get(key) as T | undefined);
  }
  function changed<T>(part: 'tools' | 'messages', built: T[], lost: T): T[] {
    const item = (piece: Piece) =>
      typeof piece === 'string' ? [(values.get(piece) as T) ?? lost] : piece ? built.slice(...piece) : [lost];
    return stored<Piece[]>(part)?.flatMap(item) ?? built;
  }

  const setups = before.filter((entry) => entry.type === 'setup');
  const request = {
    instructions: stored<string>('instructions') ?? view.setup?.instructions ?? '',
    tools: changed('tools', toolsOf(setups, shared), { name: '?' }),
    settings: withRemoved(stored('settings') ?? {}) as ModelSettings,
    messages: changed('messages', withShown(view), UNKNOWN_MESSAGE),
  };
  unknown.push(...gapsOf(request, step.entry, before, view.setup));
  const changedByMiddleware = CHANGEABLE.filter((part) => sent?.[part] !== undefined);
  return { position: step.position, at, model, usage, ...request, changedByMiddleware, unknown };
}

/** The log has the place and a digest of each ephemeral message, as `index:digest`. */
function withShown({ messages, setup }: View): RebuiltMessage[] {
  const shown = (setup?.shown ?? []).map((text) => {
    const [index, mark] = text.split(':');
    return { index: Number(index), message: { ...UNKNOWN_MESSAGE, mark } };
  });
  return insertShown<RebuiltMessage>(messages, shown);
}

function withRemoved(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withRemoved);
  if (!isRecord(value)) return value === REMOVED ? undefined : value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, withRemoved(field)]));
}

function gapsOf(
  { tools, settings, messages }: Pick<RebuiltRequest, 'tools' | 'settings' | 'messages'>,
  { sent, v }: EntryOf<'request'>,
  before: readonly Entry[],
  setup: EntryOf<'setup'> | undefined,
): UnknownPart[] {
  const gaps: UnknownPart[] = [];
  const gap = (part: UnknownPart['part'], detail: string) => gaps.push({ part, detail });
  const why =
    v === 1
      ? 'This step is from an older version, which did not record'
      : 'This step ran before its session was stored, or was never sent, so the log does not have';
  if (!setup) gap('instructions', 'The record of the instructions and tools is lost.');
  if (tools.some((tool) => !tool.parameters)) {
    const isMissing = setup?.shared && `The tools are defined in the record "${setup.shared}", which was not found.`;
    const lost = sent
      ? "The record of some tools' definitions is lost."
      : `${why} the tools' descriptions and schemas.`;
    gap('tools', isMissing || lost);
  }
  if (!sent) {
    gap('settings', `${why} the settings.`);
    gap('middleware', `${why} what wrapRequest middleware changed.`);
  }
  if (JSON.stringify(settings.providerOptions ?? {}).includes(REDACTED)) {
    gap('settings', 'Keys, headers and the paths of URLs in providerOptions are never stored.');
  }
  if (messages.some((message) => message.unknown)) {
    gap('messages', 'Middleware showed the model a message that is not stored.');
  }
  if (before.some(({ type }) => type === 'damaged')) {
    gap('messages', 'An earlier entry is damaged. The request may have held something that is now lost.');
  }
  return gaps;
}
