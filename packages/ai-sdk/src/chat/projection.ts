import { callsOf, type Entry, type ReplyPart, type Session, textOf } from '@x/agent-base';
import type { Turn } from '@x/server/kit';
import type { UIMessageChunk } from 'ai';
import { CallChunks, uiParts } from './calls.js';

type Kind = 'reasoning' | 'text';

/** Turns the entries and deltas of one turn into the chunks of one assistant message. */
export class Projection {
  readonly #kinds: readonly Kind[];
  readonly #calls = new CallChunks();
  #chunks: UIMessageChunk[] = [];
  #stepIsEmpty = false;
  /** How much of each kind is on screen, of the reply that is streaming. */
  readonly #lengths = new Map<Kind, number>();
  /** Whether the last step is a stopped reply, which a resumed run replaces. */
  #isStopped = false;

  /** Begins with the turn's entries before the position `end`. */
  constructor(session: Session, turn: Turn, end: number, sendReasoning: boolean) {
    this.#kinds = sendReasoning ? ['reasoning', 'text'] : ['text'];
    // A call that was approved before the turn may run in it.
    const [earlier] = session.slice(turn.from, turn.from + 1);
    if (earlier?.type === 'reply') for (const call of callsOf(earlier.content)) this.#calls.expect(call);
    const first = turn.position + 1;
    for (const [offset, entry] of session.slice(first, end).entries()) this.entry(entry, first + offset);
  }

  /** The chunks since the last time. */
  take(): UIMessageChunk[] {
    return this.#chunks.splice(0);
  }

  /** For a client that has what came so far, and some of a further step, which is sent again from its start. */
  rewind(): void {
    this.#chunks = [{ type: 'reset-step' }];
    this.#stepIsEmpty = true;
  }

  entry(entry: Entry, position: number): void {
    if (entry.type === 'reply' && entry.content.length > 0) this.#reply(entry.content, position);
    else if (entry.type === 'call') this.#calls.nest(entry);
    else if (entry.type === 'tool-start') this.#add(this.#calls.started(entry.callId, entry.args));
    else if (entry.type === 'tool-result') this.#add(this.#calls.ended(entry));
    else if (entry.type === 'question') this.#add(this.#calls.asked(entry.question));
    else if (entry.type === 'answer') this.#add(this.#calls.answered(entry));
    else if (entry.type === 'input' && entry.source === 'user' && entry.content.length > 0)
      this.#add([{ type: 'steering-message', id: `input-${position}`, parts: uiParts(entry.content) }]);
    else if (entry.type === 'partial') {
      this.#reply([{ type: 'text', text: entry.text }], position);
      this.#chunks.push({ type: 'data-stopped', id: `stopped-${position}`, data: {} });
      this.#isStopped = true;
    }
  }

  /** Shows more of the reply that will stand at `position` or later. */
  write(kind: Kind, delta: string, position: number): void {
    if (!delta || !this.#kinds.includes(kind)) return;
    this.#beginStep(position);
    if (!this.#lengths.has(kind)) this.#chunks.push({ type: `${kind}-start`, id: kind });
    this.#lengths.set(kind, (this.#lengths.get(kind) ?? 0) + delta.length);
    this.#chunks.push({ type: `${kind}-delta`, id: kind, delta });
  }

  /** Takes the reply that is streaming off the screen. */
  discard(): void {
    if (this.#lengths.size > 0) this.#chunks.push({ type: 'reset-step' });
    this.#lengths.clear();
  }

  #reply(content: readonly ReplyPart[], position: number): void {
    this.#beginStep(position);
    for (const kind of this.#kinds) {
      this.write(kind, textOf(content, kind).slice(this.#lengths.get(kind)), position);
      if (this.#lengths.delete(kind)) this.#chunks.push({ type: `${kind}-end`, id: kind });
    }
    this.#stepIsEmpty = false;
    for (const call of callsOf(content)) this.#calls.expect(call);
  }

  /** The client sends `position` back with its answers, which tells how much of the message it has. */
  #beginStep(position: number): void {
    if (this.#stepIsEmpty) return;
    const type = this.#isStopped ? 'reset-step' : 'start-step';
    this.#chunks.push({ type }, { type: 'message-metadata', messageMetadata: { position } });
    this.#stepIsEmpty = true;
    this.#isStopped = false;
  }

  #add(chunks: UIMessageChunk[]): void {
    if (chunks.length === 0) return;
    this.#chunks.push(...chunks);
    this.#stepIsEmpty = false;
    this.#isStopped = false;
  }
}
