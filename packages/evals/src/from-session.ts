import {
  AgentError,
  callsOf,
  type Entry,
  type EntryOf,
  headOf,
  type Json,
  type JsonObject,
  type Part,
  type SessionStore,
  type ToolCallPart,
  textOf,
} from '@x/agent-base';
import { checkOptions, checkSessionId, digest, Identity, listAll, tryParseJson } from '@x/agent-base/kit';
import { CASE_VERSION, type CaseInput, type EvalCase, type RecordedCall, type ScriptedApproval } from './case.js';
import { sameEffects } from './checks.js';
import { type Hide, type RedactionOptions, redacted } from './redaction.js';

/** Options of `caseFromSession`. */
export interface CaseFromSessionOptions extends RedactionOptions {
  /** Default: the start of the first message, and a digest of the session's id. */
  readonly name?: string;
  /** Keeps the user's attachments, which are large and cannot be redacted. Default: a line of text stands for each. */
  readonly attachments?: boolean;
}

type Log = { readonly id: string; readonly entries: readonly Entry[] };
type Found = { call: ToolCallPart; start?: EntryOf<'tool-start'>; result?: EntryOf<'tool-result'>; nested: Found[] };

const MAX_NAME = 50;
/** Stands for a session's owner, who is personal data. Memory and a budget for each owner need one. */
const OWNER = 'test-owner';
/** The kernel adds this part to a result, and does so again in a trial. */
const APPROVER_REMARK = /^\n\[The approver (changed|of) /;

/**
 * Turns a stored session into a case, as plain JSON: its messages, its approvals, and its calls with their results,
 * those of its children too. Secrets are redacted. The case checks that the same calls with effects are made.
 */
export async function caseFromSession(
  store: SessionStore,
  session: string,
  options: CaseFromSessionOptions = {},
): Promise<EvalCase> {
  checkOptions('caseFromSession()', options, ['name', 'secrets', 'mask', 'attachments']);
  checkSessionId(session);
  const entries = await readWhole(store, session);
  if (entries.length === 0) throw new AgentError('unknown_session', `There is no session "${session}" in this store.`);
  const children = await childrenOf(store, session);
  const context = [entries, ...children.map((child) => child.entries)].flatMap(labelledIn);
  const made = redacted((hide) => caseOf({ id: session, entries }, children, hide, options), context, options);
  return JSON.parse(JSON.stringify(made));
}

/** What a case leaves out, and may still say that a value in it is a secret. */
function labelledIn(entries: readonly Entry[]): Json[] {
  const keys = new Map<string, string>();
  return entries.flatMap((entry): Json[] => {
    if (entry.type === 'question') keys.set(entry.question.id, entry.question.key);
    if (entry.type === 'answer') return [{ [keys.get(entry.id) ?? '']: entry.answer }];
    if (entry.type === 'setup') return [entry.instructions ?? ''];
    if (entry.type === 'reply' || entry.type === 'input') return [textOf(entry.content)];
    return [];
  });
}

function caseOf(root: Log, children: readonly Log[], hide: Hide, options: CaseFromSessionOptions): EvalCase {
  const { id: session, entries } = root;
  const inputs = entries.flatMap((entry) =>
    entry.type === 'input' && entry.source === 'user' && entry.content.length > 0
      ? [inputOf(entry.content, hide, options.attachments)]
      : [],
  );
  const [first] = inputs;
  if (!first)
    throw new AgentError('invalid_input', `Session "${session}" has no message from a user to make a case of.`);

  const recorded = recordedIn(entries, hide);
  for (const child of children) {
    // A child that began with a copy of its parent's history has results for calls that it never started.
    const own = recordedIn(child.entries, hide).filter(({ ran, status }) => ran !== false || status);
    const path = `root${child.id.slice(session.length).replace(/\.[^/]*/g, '')}`;
    for (const call of own) recorded.push({ ...call, path });
  }
  const opening = headOf((typeof first === 'string' ? first : textFor(first)).replace(/\s+/g, ' ').trim(), MAX_NAME);
  const { approvals, answers } = answersIn(entries, hide);
  return {
    version: CASE_VERSION,
    name: options.name ?? `${opening} (${digest(session).slice(0, 6)})`,
    input: inputs.length === 1 ? first : undefined,
    turns: inputs.length > 1 ? inputs.map((input) => (typeof input === 'string' ? input : { input })) : undefined,
    owner: identityOf(root).owner && OWNER,
    checks: [sameEffects()],
    approvals: approvals.length > 0 ? approvals : undefined,
    answers: answers.size > 0 ? Object.fromEntries(answers) : undefined,
    recorded,
  };
}

async function readWhole(store: SessionStore, session: string): Promise<readonly Entry[]> {
  const entries = await store.read(session);
  if (!entries.some(({ type }) => type === 'damaged')) return entries;
  throw new AgentError('invalid_input', `Session "${session}" has lost entries, so its calls cannot be known.`);
}

/** An application may name unrelated sessions `team` and `team/7`, so each log must also name its parent. */
async function childrenOf(store: SessionStore, root: string): Promise<Log[]> {
  const family = new Set([root]);
  const children = [];
  for (const id of await listAll(store, `${root}/`)) {
    const { parent } = identityOf({ id, entries: await store.read(id) });
    if (parent === undefined || !family.has(parent)) continue;
    family.add(id);
    children.push({ id, entries: await readWhole(store, id) });
  }
  return children;
}

function identityOf({ id, entries }: Log): Identity {
  const identity = new Identity(id);
  for (const [position, entry] of entries.entries()) identity.apply(entry, position);
  return identity;
}

function textFor(parts: readonly Part[]): string {
  return parts.map((part) => (part.type === 'text' ? part.text : `[${part.mediaType} content left out]`)).join('\n');
}

function inputOf(parts: readonly Part[], hide: Hide, attachments?: boolean): CaseInput {
  if (!attachments || parts.every(({ type }) => type === 'text')) return hide(textFor(parts));
  return parts.map((part) => (part.type === 'text' ? { ...part, text: hide(part.text) } : part));
}

function recordedIn(entries: readonly Entry[], hide: Hide): RecordedCall[] {
  const top: Found[] = [];
  const byId = new Map<string, Found>();
  const add = (call: ToolCallPart, list: Found[]): void => {
    const found: Found = { call, nested: [] };
    byId.set(call.id, found);
    list.push(found);
  };
  for (const entry of entries) {
    if (entry.type === 'reply') for (const call of callsOf(entry.content)) add(call, top);
    else if (entry.type === 'call') add(entry.call, byId.get(entry.parentCall)?.nested ?? top);
    else if (entry.type === 'tool-start') Object.assign(byId.get(entry.callId) ?? {}, { start: entry });
    else if (entry.type === 'tool-result') Object.assign(byId.get(entry.callId) ?? {}, { result: entry });
  }
  return top.flatMap((found) => recordedCall(found, hide));
}

/** A call that was invalid or denied is left out: the trial's own kernel and approvals answer it again. */
function recordedCall({ call, start, result, nested }: Found, hide: Hide): RecordedCall[] {
  const status = result?.status ?? 'unknown';
  if (!start && status !== 'ok' && status !== 'error') return [];
  const calls = nested.flatMap((one) => recordedCall(one, hide));
  return [
    {
      tool: call.name,
      args: hide(start?.args ?? JSON.parse(call.arguments)),
      result: result ? hide(resultValue(result)) : 'The call had not ended.',
      status: status === 'ok' ? undefined : status,
      threw: result?.threw,
      ran: start ? undefined : false,
      calls: calls.length > 0 ? calls : undefined,
    },
  ];
}

/** JSON is kept as a value, which is easier to read and to edit, where that gives the same text back. */
function resultValue({ content, json, parentCall }: EntryOf<'tool-result'>): Json {
  const isRemark = (part: Part, at: number) => at > 0 && part.type === 'text' && APPROVER_REMARK.test(part.text);
  const text = textFor(content.filter((part, at) => !isRemark(part, at)));
  if (parentCall === undefined ? !/^[{[]/.test(text) : !json) return text;
  const value = tryParseJson(text) as Json;
  return JSON.stringify(value) === text ? value : text;
}

/** A child's approvals are asked again in its parent's log, so the root's log has them all. */
function answersIn(
  entries: readonly Entry[],
  hide: Hide,
): { approvals: ScriptedApproval[]; answers: Map<string, Json> } {
  const given = new Map(entries.flatMap((entry) => (entry.type === 'answer' ? [[entry.id, entry] as const] : [])));
  const approvals: ScriptedApproval[] = [];
  const answers = new Map<string, Json>();
  for (const entry of entries) {
    if (entry.type !== 'question') continue;
    const { id, key, kind, payload, expiresAt = Number.POSITIVE_INFINITY } = entry.question;
    const { answer = null, reason, args: edit, at = 0 } = given.get(id) ?? {};
    if (kind === 'approval') {
      const { tool, args } = payload as { tool: string; args: JsonObject };
      const decision = (answer ?? (at >= expiresAt ? 'deny' : 'wait')) as ScriptedApproval['decision'];
      const shown = hide(args) as ScriptedApproval['args'];
      approvals.push({ tool, args: shown, decision, reason: reason && hide(reason), edit: edit && hide(edit) });
    } else if (answer !== null && !entry.reenters) {
      // A question that a tool asked is not asked again, since the tool's result is recorded.
      answers.set(key, Object.values(hide({ [key]: answer }))[0] ?? null);
    }
  }
  return { approvals, answers };
}
