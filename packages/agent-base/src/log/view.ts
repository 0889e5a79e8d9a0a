import { callsOf, type ReplyPart, type ToolCallPart, textOf } from '../model/message.js';
import { isBlank } from '../model/reply.js';
import { messageTokens } from '../model/usage.js';
import { applyEdit, editMessage, type ViewMessage } from './edit.js';
import type { Entry, EntryOf } from './entry.js';
import type { FromRef, ToRef } from './references.js';

/** A reply whose results are not all in. Input and edits that arrive meanwhile wait behind it. */
interface OpenExchange {
  readonly reply: ViewMessage;
  readonly calls: ReadonlyMap<string, ToolCallPart>;
  readonly results: Map<string, ViewMessage>;
  readonly held: [Entry, number][];
}

const CONTINUE = 'Continue.';
const STOPPED = '[This reply was stopped before it was finished.]';
const LOST = 'The result of this call was lost, so its outcome is unknown.';

/** The reducer that gives what the model sees. After any entry, `messages` is a valid history. */
export class View {
  messages: ViewMessage[] = [];
  setup: EntryOf<'setup'> | undefined;
  /** How many edits have changed the messages. */
  edits = 0;
  readonly callIds = new Set<string>();
  #open: OpenExchange | undefined;
  #messageTokens = 0;
  #hasReasoning = false;
  /** The last reply, if the model paused in it and expects to be sent it again. */
  #paused: number | undefined;
  /** The newest stopped reply, and the position of the `start` that took it out of the messages. */
  #stopped: { readonly message: ViewMessage; removedAt?: number } | undefined;
  /** The last trusted count, beside the estimate for the same request. */
  #measured = { estimated: 0, reported: 0 };

  /** The size of the next request by the rough count alone. */
  get roughTokens(): number {
    return this.#messageTokens + (this.setup?.tokens ?? 0);
  }

  /** The size of the next request, corrected by what the provider last reported. */
  get tokens(): number {
    const { estimated, reported } = this.#measured;
    const now = this.roughTokens;
    return now >= estimated ? reported + now - estimated : Math.ceil((now * reported) / estimated);
  }

  /** Whether no reply waits for its results. Only then can the view be saved. */
  get isAtRest(): boolean {
    return !this.#open;
  }

  save(toRef: ToRef) {
    const { setup, edits } = this;
    const messages = this.messages.map((message) => ({ ...message, content: toRef(message.content) }));
    const stopped = this.#stopped && { ...this.#stopped, isLast: this.#stopped.message === this.messages.at(-1) };
    const callIds = [...this.callIds];
    return { messages, setup, edits, callIds, stopped, paused: this.#paused, measured: this.#measured };
  }

  restore({ messages, setup, edits, callIds, stopped, paused, measured }: ReturnType<View['save']>, fromRef: FromRef) {
    for (const message of messages) this.#push({ ...message, content: fromRef(message.content) } as ViewMessage);
    for (const id of callIds) this.callIds.add(id);
    this.setup = setup;
    this.edits = edits;
    this.#stopped = stopped?.isLast ? { message: this.messages.at(-1) as ViewMessage } : stopped;
    this.#paused = paused;
    this.#measured = measured;
  }

  apply(entry: Entry, id: number): void {
    if (this.#open && (entry.type === 'input' || entry.type === 'edit')) {
      this.#open.held.push([entry, id]);
    } else if (entry.type === 'input' && entry.content.length > 0) {
      if (entry.source === 'user' && this.#stopped?.removedAt === id - 1) this.#push(this.#stopped.message);
      this.#push({ role: 'user', content: entry.content, id, source: entry.source, pinned: entry.pinned });
    } else if (entry.type === 'reply') {
      this.#reply(entry, id);
    } else if (entry.type === 'partial' && !this.#open && this.messages.length > 0) {
      const text = `${entry.text}\n\n${STOPPED}`;
      this.#stopped = { message: { role: 'assistant', content: [{ type: 'text', text }], id } };
      this.#push(this.#stopped.message);
    } else if (entry.type === 'start' || entry.type === 'resume') {
      this.#removeStopped(id);
    } else if (entry.type === 'tool-result' && entry.parentCall === undefined) {
      this.#result(entry, id);
    } else if (entry.type === 'setup') {
      if (this.#hasReasoning && this.setup && !extendsSetup(entry, this.setup)) this.#replace(this.messages, id);
      this.setup = entry;
    } else if (entry.type === 'edit') {
      const edited = applyEdit(this.messages, entry.edit, id);
      if (edited === this.messages) return;
      this.#replace(edited, id);
      this.edits++;
    }
  }

  /** A resumed run asks for the whole reply again. New input, which directly follows its `start`, puts this one back. */
  #removeStopped(id: number): void {
    if (!this.#stopped || this.messages.at(-1) !== this.#stopped.message) return;
    this.messages = this.messages.slice(0, -1);
    this.#messageTokens -= messageTokens(this.#stopped.message);
    this.#stopped.removedAt = id;
  }

  #reply(entry: EntryOf<'reply'>, id: number): void {
    // Only a damaged log has a reply while calls are open, or before any input.
    if (this.#open) this.#close(this.#open);
    if (entry.tokens) this.#measured = { estimated: this.roughTokens, reported: entry.tokens };
    if (entry.content.length === 0 || (isBlank(entry) && entry.finish !== 'pause')) return;
    this.#paused = entry.finish === 'pause' ? id : undefined;
    if (this.messages.length === 0) this.#push(editMessage(-id));
    const reply: ViewMessage = { role: 'assistant', content: entry.content, model: entry.model, id };
    const calls = new Map(callsOf(entry.content).map((call) => [call.id, call]));
    for (const callId of calls.keys()) this.callIds.add(callId);
    if (calls.size > 0) this.#open = { reply, calls, results: new Map(), held: [] };
    else this.#push(reply);
  }

  #result({ v, at, callId, content, status, pinned }: EntryOf<'tool-result'>, id: number): void {
    if (!this.callIds.has(callId)) {
      // Only a damaged log has a result without its call, and the model must not take the call for never made.
      const text = `The record of one of your tool calls was lost. It ended as "${status}", with: ${textOf(content)}`;
      this.apply({ v, at, type: 'input', source: 'nudge', content: [{ type: 'text', text }] }, id);
    }
    const open = this.#open;
    const name = open?.calls.get(callId)?.name;
    if (!open || name === undefined || open.results.has(callId)) return;
    open.results.set(callId, { role: 'tool', callId, name, content, isError: status !== 'ok', id, pinned });
    if (open.results.size === open.calls.size) this.#close(open);
  }

  #close({ reply, calls, results, held }: OpenExchange): void {
    this.#open = undefined;
    this.#push(reply);
    for (const { id: callId, name } of calls.values()) {
      this.#push(
        results.get(callId) ?? { role: 'tool', callId, name, content: [{ type: 'text', text: LOST }], id: reply.id },
      );
    }
    for (const [entry, id] of held) this.apply(entry, id);
  }

  #push(message: ViewMessage): void {
    this.messages.push(message);
    this.#messageTokens += messageTokens(message);
    this.#hasReasoning ||= message.role === 'assistant' && message.content.some(isBound);
  }

  /** The prefix has changed, and providers refuse reasoning that was bound to the old one. */
  #replace(messages: readonly ViewMessage[], id: number): void {
    this.messages = [];
    this.#messageTokens = 0;
    this.#hasReasoning = false;
    for (const message of messages) {
      if (message.role !== 'assistant' || !message.content.some(isBound)) {
        this.#push(message);
        continue;
      }
      const content = message.content
        .filter((part) => part.type === 'tool-call' || (part.type === 'text' && part.text !== ''))
        .map(({ replay: _, ...part }) => part);
      if (!isBlank({ content })) this.#push({ ...message, content });
    }
    // A paused reply has lost the block that it would go on from, and what is left would be refused as a prefill.
    if (this.#paused !== undefined && this.messages.at(-1)?.id === this.#paused) this.#push(editMessage(id, CONTINUE));
  }
}

function isBound(part: ReplyPart): boolean {
  return part.type === 'reasoning' || part.replay !== undefined;
}

type Setup = Pick<EntryOf<'setup'>, 'instructions' | 'digest' | 'shown'>;

/** Whether a request made under `next` can still begin with the one made under `last`. */
export function extendsSetup(next: Setup, last: Setup): boolean {
  const sameHead = next.instructions === last.instructions && next.digest === last.digest;
  return sameHead && last.shown.every((mark, index) => next.shown[index] === mark);
}
