import { callsOf, type Delta, type Entry, type EntryOf, textOf } from '@x/agent-base';
import type { UIMessageChunk } from 'ai';
import { CallChunks } from './calls.js';
import { uiParts } from './turns.js';

type Kind = 'reasoning' | 'text';

/** A reply that is streaming, and not yet in the log. */
export interface Draft {
  /** The length of the log when it began. */
  readonly position: number;
  readonly deltas: Delta[];
}

/** Turns the entries of one turn, and the draft that follows them, into the chunks of one assistant message. */
export class Projection {
  readonly #kinds: readonly Kind[];
  readonly #calls = new CallChunks();
  #chunks: UIMessageChunk[] = [];
  #stepIsEmpty = false;
  #lastReply = -1;
  /** The draft on screen, how many of its deltas were sent, and what they add up to. */
  #shown: { draft: Draft; count: number; texts: Map<Kind, string> } | undefined;

  /** `earlier` ends where the turn begins: a call that was approved before it may run after. */
  constructor(sendReasoning: boolean, earlier?: EntryOf<'reply'>) {
    this.#kinds = sendReasoning ? ['reasoning', 'text'] : ['text'];
    for (const call of callsOf(earlier?.content ?? [])) this.#calls.expect(call);
  }

  /** The chunks since the last time. */
  take(): UIMessageChunk[] {
    const chunks = this.#chunks;
    this.#chunks = [];
    return chunks;
  }

  /** For a client that has what came so far, and some of a further step, which is sent again from its start. */
  rewind(): void {
    this.#chunks = [{ type: 'reset-step' }];
    this.#stepIsEmpty = true;
  }

  entry(entry: Entry, position: number): void {
    if (entry.type === 'reply') this.#reply(entry, position);
    else if (entry.type === 'tool-start') this.#add(this.#calls.started(entry.callId));
    else if (entry.type === 'tool-result') this.#add(this.#calls.ended(entry));
    else if (entry.type === 'question') this.#add(this.#calls.asked(entry.question));
    else if (entry.type === 'answer') this.#add(this.#calls.answered(entry));
    else if (entry.type === 'input' && entry.source === 'user' && entry.content.length > 0)
      this.#add([{ type: 'steering-message', id: `input-${position}`, parts: uiParts(entry.content) }]);
  }

  /** Shows what is new in a draft, and takes any other draft off the screen. */
  draft(given: Draft | undefined): void {
    const draft = given && given.position > this.#lastReply ? given : undefined;
    if (this.#shown?.draft !== draft) this.#discard();
    if (!draft) return;
    if (!this.#shown) this.#beginStep(draft.position);
    this.#shown ??= { draft, count: 0, texts: new Map() };
    const fresh = draft.deltas.slice(this.#shown.count);
    this.#shown.count = draft.deltas.length;
    for (const kind of this.#kinds) {
      let text = '';
      for (const delta of fresh) if (delta.type === `${kind}-delta`) text += delta.text;
      this.#write(this.#shown.texts, kind, text);
    }
  }

  #reply({ content }: EntryOf<'reply'>, position: number): void {
    this.#lastReply = position;
    const continues = [...(this.#shown?.texts ?? [])].every(([kind, text]) => textOf(content, kind).startsWith(text));
    if (!continues || content.length === 0) this.#discard();
    if (content.length === 0) return;
    if (!this.#shown) this.#beginStep(position);
    const texts = this.#shown?.texts ?? new Map<Kind, string>();
    for (const kind of this.#kinds) {
      this.#write(texts, kind, textOf(content, kind).slice(texts.get(kind)?.length));
      if (texts.has(kind)) this.#chunks.push({ type: `${kind}-end`, id: kind });
    }
    this.#shown = undefined;
    this.#stepIsEmpty = false;
    for (const call of callsOf(content)) this.#calls.expect(call);
  }

  #write(texts: Map<Kind, string>, kind: Kind, delta: string): void {
    if (!delta) return;
    if (!texts.has(kind)) this.#chunks.push({ type: `${kind}-start`, id: kind });
    texts.set(kind, (texts.get(kind) ?? '') + delta);
    this.#chunks.push({ type: `${kind}-delta`, id: kind, delta });
  }

  /** The client sends `position` back with its answers, which tells how much of the message it has. */
  #beginStep(position: number): void {
    if (this.#stepIsEmpty) return;
    this.#chunks.push({ type: 'start-step' }, { type: 'message-metadata', messageMetadata: { position } });
    this.#stepIsEmpty = true;
  }

  #discard(): void {
    if (this.#shown) this.#chunks.push({ type: 'reset-step' });
    this.#shown = undefined;
  }

  #add(chunks: UIMessageChunk[]): void {
    if (chunks.length === 0) return;
    this.#discard();
    this.#chunks.push(...chunks);
    this.#stepIsEmpty = false;
  }
}

/** A projection for the turn whose input is at `position`. */
export function projectionAt(entries: readonly Entry[], position: number, sendReasoning: boolean): Projection {
  for (let at = position - 1; at >= 0; at--) {
    const entry = entries[at];
    if (entry?.type === 'reply') return new Projection(sendReasoning, entry);
    if (entry?.type === 'stop' && entry.outcome === 'completed') break;
  }
  return new Projection(sendReasoning);
}
