import { isRecord } from '../json.js';
import type { Entry } from './entry.js';

/** Where a keyed run lies in the log. It has no end while it is the newest. */
interface Span {
  readonly from: number;
  to?: number;
}

/** The reducer that says whose session this is, and which key began each run. */
export class Identity {
  owner: string | undefined;
  parent: string | undefined;
  agent: string | undefined;
  /** The key of the newest run. Resuming a failed run keeps it. */
  key: string | undefined;
  readonly spans = new Map<string, Span>();
  /** The keys by the position at which their runs began. */
  readonly keys = new Map<number, string>();
  readonly #session: string;
  #start: number | undefined;
  /** In format 1, the key that was noted ahead of the next run. */
  #noted: string | undefined;

  constructor(session: string) {
    this.#session = session;
  }

  apply(entry: Entry, position: number): void {
    if (entry.type === 'start') {
      // Every start repeats the parent, so a damaged first one does not make a child a root.
      this.parent ??= entry.parent;
      this.#start = position;
      this.owner ??= entry.owner;
      this.agent = entry.agent ?? this.agent;
      if (entry.v > 1) this.#setKey(entry.key);
    } else if (entry.type === 'queued-run') this.owner ??= entry.owner;
    else if (entry.v === 1) this.#migrate(entry, position);
  }

  save() {
    const { owner, parent, agent, key } = this;
    const spans = [...this.spans].map(([name, { from, to }]) => [name, from, to] as const);
    return { owner, parent, agent, key, spans, start: this.#start, noted: this.#noted };
  }

  restore({ spans, start, noted, ...names }: ReturnType<Identity['save']>): void {
    Object.assign(this, names);
    this.#start = start;
    this.#noted = noted;
    for (const [key, from, to] of spans) {
      this.spans.set(key, { from, to: to ?? undefined });
      this.keys.set(from, key);
    }
  }

  #setKey(key: string | undefined): void {
    if (key === this.key) return;
    const last = this.key === undefined ? undefined : this.spans.get(this.key);
    if (last) last.to = this.#start;
    this.key = key;
    if (key === undefined) return;
    this.spans.set(key, { from: this.#start ?? 0 });
    this.keys.set(this.#start ?? 0, key);
  }

  /** Format 1 had no key or parent. Three add-ons kept them in notes, written together with a run's input. */
  #migrate(entry: Entry, position: number): void {
    if (
      entry.type === 'input' &&
      position - 1 === this.#start &&
      entry.source === 'user' &&
      entry.queued === undefined
    ) {
      this.#setKey(this.#noted);
      this.#noted = undefined;
    }
    if (entry.type !== 'note') return;
    const { key, value } = entry;
    if (key === 'ai-sdk.message-id') this.#noted = String(value);
    if (key === 'temporal:input' && isRecord(value)) this.#noted = String(value.parcel);
    // A copy of a child has its notes, under an id that names no parent.
    if (key === 'multi-agent.turn' && isRecord(value) && this.#session.includes('/')) {
      this.parent = this.#session.slice(0, this.#session.lastIndexOf('/'));
      this.#setKey(`task:${value.id}`);
    }
  }
}
