import { type Entry, type EntryOf, headOf } from '@x/agent-base';
import { type RebuiltMessage, type RebuiltRequest, rebuildStep } from './rebuild.js';
import { type Step, stepAt, stepRequests } from './steps.js';
import type { SharedTools } from './tools.js';

/** A difference between two requests, other than new messages at the end. `detail` is a sentence for people. */
export interface RequestChange {
  readonly part: 'model' | 'tools' | 'instructions' | 'settings' | 'messages';
  readonly detail: string;
}

/** How a step's request differs from the one before. A `reason` is an edit's, such as `compaction`. */
export interface RequestDiff {
  readonly request: RebuiltRequest;
  /** The last earlier request that was answered. The first step has none, and all its messages are `added`. */
  readonly previous?: RebuiltRequest;
  /** In the order in which providers read the parts. */
  readonly changes: readonly RequestChange[];
  readonly hidden: readonly { readonly message: RebuiltMessage; readonly reason: string }[];
  readonly rewritten: readonly {
    readonly before: RebuiltMessage;
    readonly after: RebuiltMessage;
    readonly reason: string;
  }[];
  readonly added: readonly RebuiltMessage[];
  /** How many messages at the start are the same in both. */
  readonly keptMessages: number;
  /** The first change that keeps this request from beginning with the previous one, which a prompt cache needs. */
  readonly cacheBreak?: RequestChange;
}

const EXCERPT = 60;
const MAX_NAMES = 10;
/** Settings that vendors render into the prompt. */
const PROMPT_SETTINGS = ['reasoning', 'toolChoice', 'output'] as const;

/** Compares a step's request with the last one that was answered. It takes the arguments of `rebuildRequest`. */
export function explainRequest(
  entries: readonly Entry[],
  position: number,
  shared: SharedTools = {},
): RequestDiff | undefined {
  const step = stepAt(entries, position);
  if (!step) return undefined;
  const request = rebuildStep(entries, step, shared);
  const isAnswered = (at: number) => at < step.position && (entries[at] as EntryOf<'request'>).error === undefined;
  const last = stepAt(entries, stepRequests(entries).findLast(isAnswered) ?? -1);
  if (!last) return { request, changes: [], hidden: [], rewritten: [], added: request.messages, keptMessages: 0 };

  const previous = rebuildStep(entries, last, shared);
  const { detail, ...messages } = compareMessages(previous, request, reasons(entries, last, step));
  const areSettingsKnown = last.entry.sent && step.entry.sent;
  const details = {
    model: previous.model === request.model ? undefined : `The model ${previous.model} became ${request.model}.`,
    tools: toolChange(previous, request) ?? unseenToolChange(entries, last, step),
    instructions: textChange(previous.instructions, request.instructions),
    settings: areSettingsKnown && settingsChange(previous, request),
    messages: detail,
  };
  const changes = Object.entries(details).flatMap(([part, detail]) =>
    detail ? ({ part, detail } as RequestChange) : [],
  );
  const changesPrompt = PROMPT_SETTINGS.some((name) => !same(previous.settings[name], request.settings[name]));
  const cacheBreak = changes.find(({ part }) => part !== 'settings' || changesPrompt);
  return { request, previous, changes, ...messages, cacheBreak };
}

function same(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

function sameMessage(a: RebuiltMessage, b: RebuiltMessage | undefined): boolean {
  return a.role === b?.role && a.mark === b.mark && same(a.content, b.content);
}

/** Gives the reason why a message of the earlier step is gone or different in the later one. */
function reasons(entries: readonly Entry[], earlier: Step, later: Step): (message: RebuiltMessage) => string {
  const between = entries.slice(earlier.from, later.from);
  const edits = between.flatMap((entry) => (entry.type === 'edit' ? entry.edit : []));
  const named = new Map<number | undefined, string>();
  for (const { reason, hide = [], rewrite = [] } of edits) {
    for (const { id } of rewrite) named.set(id, reason);
    if (hide !== 'all') for (const id of hide) named.set(id, reason);
  }
  const ofAll = edits.find(({ hide }) => hide === 'all')?.reason;
  const byMiddleware = earlier.entry.sent?.messages ?? later.entry.sent?.messages;
  return (message) => {
    if (message.mark) return 'an ephemeral message ended or moved';
    if (message.id === undefined) return 'middleware';
    const isBound = message.content.some((part) => part.type === 'reasoning' || 'replay' in part);
    const hasNewPrefix = edits.length > 0 || between.some(({ type }) => type === 'setup');
    const other = isBound && hasNewPrefix ? 'reasoning was bound to the old prefix' : byMiddleware && 'middleware';
    return named.get(message.id) ?? ofAll ?? other ?? 'a resumed run';
  };
}

function compareMessages(
  { messages: before }: RebuiltRequest,
  { messages: now }: RebuiltRequest,
  reasonFor: (message: RebuiltMessage) => string,
) {
  const parted = before.findIndex((message, index) => !sameMessage(message, now[index]));
  const keptMessages = parted === -1 ? before.length : parted;
  const keyOf = (message: RebuiltMessage) => message.id ?? message.mark ?? JSON.stringify(message);
  const later = new Map(now.slice(keptMessages).map((message) => [keyOf(message), message]));
  const matched = new Set<RebuiltMessage>();
  const hidden: RequestDiff['hidden'][number][] = [];
  const rewritten: RequestDiff['rewritten'][number][] = [];
  for (const message of before.slice(keptMessages)) {
    const after = later.get(keyOf(message));
    if (after) matched.add(after);
    if (!after) hidden.push({ message, reason: reasonFor(message) });
    else if (!sameMessage(message, after)) rewritten.push({ before: message, after, reason: reasonFor(message) });
  }
  const added = now.slice(keptMessages).filter((message) => !matched.has(message));

  const why = [...new Set([...hidden, ...rewritten].map(({ reason }) => reason))].join('; ');
  const what = why ? `${hidden.length} hidden and ${rewritten.length} rewritten (${why})` : 'one was put in or moved';
  const detail = parted === -1 ? undefined : `The messages differ from number ${parted + 1} on: ${what}.`;
  return { hidden, rewritten, added, keptMessages, detail };
}

function toolChange({ tools: before }: RebuiltRequest, { tools: now }: RebuiltRequest): string | undefined {
  const [old, current] = [new Map(before.map((tool) => [tool.name, tool])), new Set(now.map(({ name }) => name))];
  const redefined = now.filter(
    (tool) => tool.parameters && old.get(tool.name)?.parameters && !same(tool, old.get(tool.name)),
  );
  const changes = [
    ...list(
      'added',
      now.filter(({ name }) => !old.has(name)),
    ),
    ...list(
      'removed',
      before.filter(({ name }) => !current.has(name)),
    ),
    ...list('redefined', redefined),
  ];
  if (changes.length > 0) return `The tools changed: ${changes.join('; ')}.`;
  const moved = now.find(({ name }, index) => name !== before[index]?.name);
  return moved && `The order of the tools changed at ${moved.name}.`;
}

function list(verb: string, tools: RebuiltRequest['tools']): string[] {
  const names = tools.slice(0, MAX_NAMES).map(({ name }) => name);
  const rest = tools.length > MAX_NAMES ? ` and ${tools.length - MAX_NAMES} more` : '';
  return tools.length > 0 ? [`${verb} ${names.join(', ')}${rest}`] : [];
}

/** Where the log lacks the definitions, their digest still tells that one changed. */
function unseenToolChange(entries: readonly Entry[], ...steps: [Step, Step]): string | undefined {
  if (steps.some(({ entry }) => entry.sent?.tools)) return undefined;
  const [before, now] = steps.map(({ from }) => entries.slice(0, from).findLast((entry) => entry.type === 'setup'));
  return before?.digest === now?.digest ? undefined : "A tool's description or schema changed.";
}

function textChange(before: string, now: string): string | undefined {
  if (before === now) return undefined;
  let at = 0;
  while (before[at] === now[at]) at++;
  const excerpt = (text: string) =>
    JSON.stringify(text.slice(Math.max(0, at - EXCERPT / 3), at + EXCERPT).toWellFormed());
  return `The instructions changed at character ${at}: ${excerpt(before)} became ${excerpt(now)}.`;
}

function settingsChange({ settings: before }: RebuiltRequest, { settings: now }: RebuiltRequest): string | undefined {
  const names = Object.keys({ ...before, ...now }) as (keyof typeof now)[];
  const shown = (value: unknown) => headOf(JSON.stringify(value) ?? 'unset', EXCERPT);
  const changes = names.flatMap((name) =>
    same(before[name], now[name]) ? [] : `${name} ${shown(before[name])} became ${shown(now[name])}`,
  );
  return changes.length > 0 ? `The settings changed: ${changes.join('; ')}.` : undefined;
}
