import { AgentError, type Delta } from '@x/agent-base';

/** What a subscriber is sent to bring its unfinished reply up to date. */
export type Correction = Delta | { readonly type: 'attempt-discarded'; readonly text: string; readonly reason: string };

/** Entries read, and then for an unfinished reply: the lengths of its reasoning and its text, and the text's hash. */
const POSITION = /^(\d{1,15})(?:-(\d{1,7})-(\d{1,7})-(\d{1,10}))?$/;
const HASH_SEED = 0x811c9dc5;

/** FNV-1a, which can go on from an earlier value. */
function hashOf(text: string, hash = HASH_SEED): number {
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193) >>> 0;
  return hash;
}

/** What a subscriber has been shown of an unfinished reply. A position holds enough of it to go on in another process. */
export class Shown {
  /** After a reconnect, the part from before it is not known. */
  #text = '';
  #length = 0;
  #reasoningLength = 0;
  #hash = HASH_SEED;

  /** Reads a position, and gives the number of entries before it with what had been shown after them. */
  static parse(position: unknown = 0): [number, Shown] {
    const isPlain = typeof position === 'string' || typeof position === 'number';
    const [, entries, reasoning = 0, length = 0, hash = HASH_SEED] = (isPlain && POSITION.exec(`${position}`)) || [];
    if (entries === undefined) {
      throw new AgentError('invalid_input', '`after` must be the `position` of an event, or a number of log entries.');
    }
    const shown = new Shown();
    [shown.#reasoningLength, shown.#length, shown.#hash] = [Number(reasoning), Number(length), Number(hash)];
    return [Number(entries), shown];
  }

  get isEmpty(): boolean {
    return this.#length + this.#reasoningLength === 0;
  }

  position(entries: number): string {
    return this.isEmpty ? `${entries}` : `${entries}-${this.#reasoningLength}-${this.#length}-${this.#hash}`;
  }

  add<Given extends Delta>(delta: Given): Given {
    if (delta.type === 'reasoning-delta') this.#reasoningLength += delta.text.length;
    else {
      this.#text += delta.text;
      this.#length += delta.text.length;
      this.#hash = hashOf(delta.text, this.#hash);
    }
    return delta;
  }

  /** Whether more has been shown than this, as after a reconnect to a process that has received less. */
  isAheadOf(text: string, reasoning: string): boolean {
    return text.length < this.#length || (text === '' && reasoning.length < this.#reasoningLength);
  }

  /** Sends what is missing of a reply, after taking back any text that the reply does not begin with. */
  *moveTo(text: string, reasoning: string): Generator<Correction> {
    if (hashOf(text.slice(0, this.#length)) !== this.#hash) yield* this.discard('The reply was begun again.');
    const [moreReasoning, moreText] = [reasoning.slice(this.#reasoningLength), text.slice(this.#length)];
    this.#text = text.slice(0, this.#length);
    if (moreReasoning) yield this.add({ type: 'reasoning-delta', text: moreReasoning });
    if (moreText) yield this.add({ type: 'text-delta', text: moreText });
  }

  *discard(reason: string): Generator<Correction> {
    if (this.isEmpty) return;
    const text = this.#text.padStart(this.#length, '\ufffd');
    this.clear();
    yield { type: 'attempt-discarded', text, reason };
  }

  /** The reply is whole, and the next one begins. */
  clear(): void {
    [this.#text, this.#length, this.#reasoningLength, this.#hash] = ['', 0, 0, HASH_SEED];
  }
}
