import type { Json } from '../json.js';
import { callsOf, type Part, textOf } from '../model/message.js';
import type { Finish, ReplyMeta, Usage } from '../model/provider.js';
import { addUsage, NO_USAGE } from '../model/usage.js';
import { Agenda } from './agenda.js';
import {
  APPROVAL_KEY,
  type ApprovalAnswer,
  type ApprovalPayload,
  answerOf,
  approvalOf,
  grantKey,
  isApproval,
} from './approval.js';
import { type EndedCall, type LoggedCall, loggedCall, nestedCalls, settles } from './calls.js';
import type { Entry, EntryOf, Outcome, Question } from './entry.js';

/** Answers by the key of their question. An expired question has the answer `null`. */
export type Answers = ReadonlyMap<string, Json>;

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

/** The reducer that gives what happens next. */
export class Progress {
  status: Outcome | 'new' | 'running' = 'new';
  run = newRun(0, 0);
  usage = NO_USAGE;
  /** Whether the model has yet to respond to the newest input or results. */
  owesReply = false;
  /** The user's newest input, and the answer to it so far. */
  input: readonly Part[] = [];
  text = '';
  /** Whether the last reply was cut, so that the next one continues its text. */
  textGoesOn = false;
  lastFinish: Finish | undefined;
  /** What the server said about the newest step's reply. */
  meta: ReplyMeta | undefined;
  halt: EntryOf<'halt'> | undefined;
  lastStop: EntryOf<'stop'> | undefined;
  /** The model's calls that have no result yet. */
  readonly calls = new Map<string, LoggedCall>();
  /** This run's calls that have one, in the order that they ended. */
  ended: EndedCall[] = [];
  /** Calls whose outcome is unknown, until a repeat of them has ended. */
  unknown: EndedCall[] = [];
  /** In a damaged log, a call with effects that began and whose name and arguments are lost. Any call may repeat it. */
  lostCall: string | undefined;
  readonly pending = new Map<string, Question>();
  readonly answered = new Map<string, { readonly isApproval: boolean; readonly entry: EntryOf<'answer'> }>();
  /** Answers for the next model step. */
  readonly answers = new Map<string, Json>();
  readonly grants = new Map<string, ApprovalAnswer>();
  /** Steering and follow-ups that the model has not seen, by position. */
  readonly inbox = new Map<number, EntryOf<'queued'>>();
  readonly agenda = new Agenda();
  readonly notes = new Map<string, Json>();
  /** Every call with no result, nested ones too. */
  readonly #open = new Map<string, LoggedCall>();
  readonly #seen = new Set<string>();
  #wasReleased = false;

  /** Whether a run has begun and not ended. One that is paused, or whose process has died, has not ended. */
  get isUnderWay(): boolean {
    return this.status === 'running' || this.status === 'paused';
  }

  apply(entry: Entry, position: number): void {
    this.agenda.apply(entry, position);
    switch (entry.type) {
      case 'start':
        this.run = newRun(position, entry.at);
        this.halt = undefined;
        this.status = 'running';
        this.ended = [];
        this.meta = undefined;
        this.#wasReleased = false;
        this.#seen.clear();
        break;
      case 'resume':
        if (this.status === 'running' && !this.#wasReleased) this.run.crashes++;
        this.status = 'running';
        this.#wasReleased = false;
        break;
      case 'release':
        this.#wasReleased = true;
        // A call that a deploy cut short is no suspect for killing the process.
        for (const open of this.#open.values()) open.starts = Math.min(open.starts, 1);
        break;
      case 'queued':
        this.inbox.set(position, entry);
        break;
      case 'input':
        this.#input(entry);
        break;
      case 'request':
        if (entry.purpose === 'step' && entry.path === undefined) this.meta = entry.meta;
        this.usage = addUsage(this.usage, entry.usage);
        this.run.usage = addUsage(this.run.usage, entry.usage);
        break;
      case 'reply':
        this.#reply(entry);
        break;
      case 'call':
        this.#nest(entry);
        break;
      case 'tool-start':
        this.#begin(entry);
        break;
      case 'damaged':
        this.#assumeBegun();
        break;
      case 'tool-result':
        this.#result(entry, position);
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
        // Between runs, it is only a message to the holder of the lease.
        if (this.status === 'new' || this.status === 'completed') break;
        // The first stop counts, but a cancellation must still abort the calls that a stop lets finish.
        if (!this.halt || entry.code === 'cancelled') this.halt = entry;
        break;
      case 'stop':
        this.status = entry.outcome;
        this.lastStop = entry;
        if (entry.outcome === 'completed') this.lostCall = undefined;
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
    const alone = serial && new Set(serial);
    for (const call of callsOf(content)) {
      const open = loggedCall(call, at, alone?.has(call.id) ?? false);
      this.calls.set(call.id, open);
      this.#open.set(call.id, open);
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

  #nest({ call, parentCall, at }: EntryOf<'call'>): void {
    const parent = this.#open.get(parentCall);
    if (!parent) return;
    const open = loggedCall(call, at, false, parent);
    parent.nested = (parent.nested ?? new Map()).set(call.id, open);
    this.#open.set(call.id, open);
  }

  #begin({ callId, repeatable, args }: EntryOf<'tool-start'>): void {
    const open = this.#open.get(callId);
    if (open) {
      open.starts++;
      open.repeatable = repeatable;
      open.args = args;
      if (open.decided) open.decided = undefined;
    } else {
      this.#assumeBegun();
      if (!repeatable) this.lostCall = callId;
    }
  }

  /** A record that is lost or garbled may have been the start of any call that does not wait for an answer. */
  #assumeBegun(): void {
    for (const open of this.#open.values()) {
      if (open.waitsFor.size === 0 || open.nested) Object.assign(open, { starts: open.starts + 1, repeatable: false });
    }
  }

  #result(entry: EntryOf<'tool-result'>, position: number): void {
    const { callId, status, digest } = entry;
    // The model is told how it ended.
    if (callId === this.lostCall && status !== 'unknown') this.lostCall = undefined;
    const open = this.#open.get(callId);
    if (!open) return;
    this.#end(open);
    const ended = { call: open.call, args: open.args, entry };
    this.ended.push(ended);
    this.run.toolCalls++;
    if (status === 'unknown') this.unknown.push(ended);
    if (status === 'ok' || status === 'error') this.run.crashes = 0;
    if (status === 'ok' && this.unknown.length > 0) this.unknown = this.unknown.filter((one) => !settles(open, one));
    if (open.parent) {
      open.result = { entry, position };
      this.#progressed(open);
      return;
    }
    if (digest === undefined || !this.#seen.has(digest)) this.run.staleSteps = 0;
    if (digest !== undefined) this.#seen.add(digest);
  }

  /** The calls round a nested one that got further may be entered again, however often they have begun. */
  #progressed({ parent }: LoggedCall): void {
    for (let outer = parent; outer; outer = outer.parent) outer.starts = 1;
  }

  #end(open: LoggedCall): void {
    this.calls.delete(open.call.id);
    this.#open.delete(open.call.id);
    if (open.nested) for (const { call } of nestedCalls(open)) this.#open.delete(call.id);
    for (const id of open.waitsFor) this.#settle(id, open);
  }

  #settle(id: string, asker: LoggedCall | undefined): void {
    this.pending.delete(id);
    for (let open = asker; open; open = open.parent) open.waitsFor.delete(id);
  }

  #question({ question, reenters }: EntryOf<'question'>): void {
    const asker = question.callId === undefined ? undefined : this.#open.get(question.callId);
    if (question.callId !== undefined && !asker) return;
    this.pending.set(question.id, question);
    if (!asker) return;
    for (let open: LoggedCall | undefined = asker; open; open = open.parent) open.waitsFor.add(question.id);
    asker.decided = undefined;
    this.#progressed(asker);
    // A tool that returns a question expects to be entered again.
    if (reenters) asker.starts = 0;
    else if (asker.nested) asker.starts = 1;
  }

  #answer(entry: EntryOf<'answer'>): void {
    const question = this.pending.get(entry.id);
    if (!question) return;
    const asker = question.callId === undefined ? undefined : this.#open.get(question.callId);
    this.#settle(entry.id, asker);
    this.answered.set(entry.id, { isApproval: isApproval(question), entry });
    (asker ?? this).answers.set(question.key, entry.answer);
    if (!isApproval(question)) return;
    const asked = question.payload as ApprovalPayload;
    const answer = answerOf(entry);
    if (asker) asker.decided = [...(asker.decided ?? []), { approval: approvalOf(question), answer }];
    if (asker && question.key.startsWith(APPROVAL_KEY))
      asker.approvals = [...(asker.approvals ?? []), { asked, answer }];
    if (answer?.decision === 'allow-always') {
      this.grants.set(grantKey(asked.tool, asked.scope), { decision: answer.decision, by: answer.by });
    }
  }
}
