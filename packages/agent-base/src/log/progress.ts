import type { Json } from '../json.js';
import { callsOf, type Part, type ToolCallPart, textOf } from '../model/message.js';
import type { Finish, Usage } from '../model/provider.js';
import { addUsage, NO_USAGE } from '../model/usage.js';
import { type ApprovalPayload, grantKey, isApproval } from './approval.js';
import type { Entry, EntryOf, Outcome, Question } from './entry.js';

/** Answers by the key of their question. An expired question has the answer `null`. */
export type Answers = ReadonlyMap<string, Json>;

/** A call that has no result yet. */
export interface OpenCall {
  readonly call: ToolCallPart;
  readonly serial: boolean;
  /** When its reply was recorded. */
  readonly at: number;
  readonly answers: Map<string, Json>;
  /** The ids of its unanswered questions. */
  readonly waitsFor: Set<string>;
  /** How often it has begun. Above zero outside a step, it was interrupted. */
  starts: number;
  repeatable: boolean;
}

/** The counts of one run, which go on across pauses and restarts. */
export interface RunCounts {
  /** The position of its `start` entry, and that entry's time. */
  readonly position: number;
  readonly startedAt: number;
  steps: number;
  toolCalls: number;
  /** Steps in a row that brought no new pair of call and result. */
  staleSteps: number;
  /** Times in a row that its process died with no call finished in between. */
  crashes: number;
  /** All its requests, with retries, side requests and children. */
  usage: Usage;
}

const newRun = (position: number, startedAt: number): RunCounts => ({
  position,
  startedAt,
  usage: NO_USAGE,
  steps: 0,
  toolCalls: 0,
  staleSteps: 0,
  crashes: 0,
});

/** The fold that gives what happens next. */
export class Progress {
  status: Outcome | 'new' | 'running' = 'new';
  run = newRun(0, 0);
  usage = NO_USAGE;
  /** Whether the model has yet to respond to the newest input or results. */
  owesReply = false;
  /** The user's newest input, and the answer to it so far. */
  input: readonly Part[] = [];
  text = '';
  lastFinish: Finish | undefined;
  halt: EntryOf<'halt'> | undefined;
  readonly calls = new Map<string, OpenCall>();
  readonly pending = new Map<string, Question>();
  readonly answered = new Map<string, Json>();
  /** Answers for the next model step. */
  readonly answers = new Map<string, Json>();
  readonly grants = new Set<string>();
  /** Steering and follow-ups that the model has not seen, by position. */
  readonly inbox = new Map<number, EntryOf<'queued'>>();
  readonly notes = new Map<string, Json>();
  readonly #seen = new Set<string>();
  /** Whether the last reply was cut, so that the next one continues its text. */
  textGoesOn = false;

  apply(entry: Entry, position: number): void {
    switch (entry.type) {
      case 'start':
        this.run = newRun(position, entry.at);
        this.halt = undefined;
        this.status = 'running';
        this.#seen.clear();
        break;
      case 'resume':
        if (this.status === 'running') this.run.crashes++;
        this.status = 'running';
        break;
      case 'queued':
        this.inbox.set(position, entry);
        break;
      case 'input':
        this.#input(entry);
        break;
      case 'request':
        this.usage = addUsage(this.usage, entry.usage);
        this.run.usage = addUsage(this.run.usage, entry.usage);
        break;
      case 'reply':
        this.#reply(entry);
        break;
      case 'tool-start':
        this.#begin(this.calls.get(entry.callId), entry.repeatable);
        break;
      case 'damaged':
        // The lost record may have been the start of any call that does not wait for an answer.
        for (const open of this.calls.values()) if (open.waitsFor.size === 0) this.#begin(open, false);
        break;
      case 'tool-result':
        this.#result(entry);
        break;
      case 'question':
        this.#question(entry);
        break;
      case 'answer':
        this.#answer(entry);
        break;
      case 'note':
        if (entry.value === undefined) this.notes.delete(entry.key);
        else this.notes.set(entry.key, entry.value);
        break;
      case 'halt':
        this.halt ??= entry;
        break;
      case 'stop':
        this.status = entry.outcome;
    }
  }

  #input({ source, content, queued }: EntryOf<'input'>): void {
    if (queued !== undefined) this.inbox.delete(queued);
    this.owesReply ||= content.length > 0;
    if (source !== 'user' || (queued !== undefined && content.length === 0)) return;
    this.input = content;
    this.text = '';
    this.textGoesOn = false;
    this.run.staleSteps = 0;
    this.#seen.clear();
  }

  #reply({ content, finish, serial, at }: EntryOf<'reply'>): void {
    // Only a damaged log has a reply while calls are open.
    for (const open of this.calls.values()) this.#end(open);
    for (const call of callsOf(content)) {
      const isSerial = serial?.includes(call.id) ?? false;
      this.calls.set(call.id, {
        call,
        at,
        serial: isSerial,
        starts: 0,
        repeatable: false,
        answers: new Map(),
        waitsFor: new Set(),
      });
    }
    this.run.steps++;
    this.run.staleSteps++;
    if (this.answers.size > 0) this.answers.clear();
    this.owesReply = this.calls.size > 0 || finish === 'pause';
    this.lastFinish = finish;
    // A withheld reply counts as a step, and leaves the answer as it was.
    if (content.length === 0) return;
    this.text = (this.textGoesOn ? this.text : '') + textOf(content);
    this.textGoesOn = this.calls.size === 0 && (finish === 'length' || finish === 'pause');
  }

  #begin(open: OpenCall | undefined, repeatable: boolean): void {
    if (!open) return;
    open.starts++;
    open.repeatable = repeatable;
  }

  #result({ callId, status, digest }: EntryOf<'tool-result'>): void {
    const open = this.calls.get(callId);
    if (!open) return;
    this.#end(open);
    this.run.toolCalls++;
    if (status === 'ok' || status === 'error') this.run.crashes = 0;
    if (digest === undefined || !this.#seen.has(digest)) this.run.staleSteps = 0;
    if (digest !== undefined) this.#seen.add(digest);
  }

  #end({ call, waitsFor }: OpenCall): void {
    this.calls.delete(call.id);
    for (const id of waitsFor) this.pending.delete(id);
  }

  #question({ question, reenters }: EntryOf<'question'>): void {
    const open = question.callId === undefined ? undefined : this.calls.get(question.callId);
    if (question.callId !== undefined && !open) return;
    this.pending.set(question.id, question);
    open?.waitsFor.add(question.id);
    // A tool that returns a question expects to be entered again.
    if (open && reenters) open.starts = 0;
  }

  #answer({ id, answer }: EntryOf<'answer'>): void {
    const question = this.pending.get(id);
    if (!question) return;
    this.pending.delete(id);
    this.answered.set(id, answer);
    const open = question.callId === undefined ? undefined : this.calls.get(question.callId);
    open?.waitsFor.delete(id);
    (open ?? this).answers.set(question.key, answer);
    if (isApproval(question) && answer === 'allow-always') {
      const { tool, scope } = question.payload as ApprovalPayload;
      this.grants.add(grantKey(tool, scope));
    }
  }
}
