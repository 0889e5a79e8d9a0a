import { AgentError } from '../error.js';
import { copy, isRecord } from '../json.js';
import type { EntryBody, Question } from '../log/entry.js';
import type { Ask } from '../middleware/parts.js';
import type { Halt, Writer } from './writer.js';

/** A question that is not in the log yet. */
interface Asked extends Ask {
  readonly key: string;
}

/** Whom a transaction's questions hold up, and for how long at most. Without a `callId`, it is the whole run. */
export interface Waiter {
  readonly lifeMs: number;
  readonly callId?: string;
  readonly reenters?: boolean;
}

/** The decisions made during one input, step or call. They are committed with its outcome, or not at all. */
export class Transaction {
  // The verdict is set when a decision is made. Writing the decision does not clear it.
  stopped = false;
  nudged = false;
  readonly asked: Asked[] = [];
  readonly #writer: Writer;
  #entries: EntryBody[] = [];
  #state: 'open' | 'committed' | 'aborted' = 'open';

  constructor(writer: Writer) {
    this.#writer = writer;
  }

  /** Whether it holds a nudge or an edit, which the next request must have. */
  get changesView(): boolean {
    return this.#entries.some(({ type }) => type === 'input' || type === 'edit');
  }

  add(entry: EntryBody): void {
    // Work that a hook or tool left running decides from outside any transaction.
    if (this.#state === 'committed') this.#writer.queue(entry);
    if (this.#state !== 'open') return;
    this.#entries.push(entry);
    this.nudged ||= entry.type === 'input';
    if (entry.type !== 'halt') return;
    this.stopped = true;
    this.#writer.stops.add(entry);
  }

  readonly ask = (key: string, question: Ask = {}): undefined => {
    const { kind, payload } = question;
    if (kind === 'approval' && !(isRecord(payload) && typeof payload.tool === 'string' && isRecord(payload.args))) {
      throw new AgentError('config', 'A question of the kind "approval" needs the payload { tool, args }.');
    }
    this.asked.push({ ...question, key });
  };

  /** Writes the decisions so far, but for a nudge or a stop that must follow an outcome. */
  flush(durable: boolean): Promise<void> {
    const waits = ({ type }: EntryBody) => this.#writer.awaitsOutcome && (type === 'input' || type === 'halt');
    const ready = this.#entries.filter((entry) => !waits(entry));
    this.#entries = this.#entries.filter(waits);
    return this.#writer.write(ready, durable);
  }

  /** Ends the transaction, and gives `outcome` followed by its decisions and questions, to be written together. */
  commit(outcome: readonly EntryBody[], waiter?: Waiter): readonly EntryBody[] {
    this.#state = 'committed';
    if (this.#entries.length + this.asked.length === 0) return outcome;
    const questions = waiter ? this.asked.map((asked) => questionEntry(asked, waiter)) : [];
    return outcome.concat(this.#entries.splice(0), questions);
  }

  /** Drops the decisions that are not written yet. */
  drop(): void {
    for (const entry of this.#entries.splice(0)) {
      if (this.#writer.stops.delete(entry as Halt)) this.stopped = false;
    }
    this.asked.length = 0;
  }

  /** Ends the transaction and drops its decisions, unless it has been committed. */
  abort(): void {
    if (this.#state !== 'open') return;
    this.#state = 'aborted';
    this.drop();
  }
}

function questionEntry(asked: Asked, { lifeMs, callId, reenters }: Waiter): EntryBody {
  const { key, kind = 'question', payload = null, event, lasts } = asked;
  // The limit is for questions that people leave unanswered, and must not end a wait early.
  const limit = lasts ? Number.POSITIVE_INFINITY : Date.now() + lifeMs;
  const latest = Math.min(asked.expiresAt ?? Number.POSITIVE_INFINITY, limit);
  const expiresAt = Number.isFinite(latest) ? latest : undefined;
  const question: Question = copy({ id: crypto.randomUUID(), key, kind, payload, callId, expiresAt, event, lasts });
  return { type: 'question', question, reenters };
}

export function nudgeEntry(text: string, pinned?: boolean): EntryBody {
  if (text.trim() === '') throw new AgentError('config', 'A nudge needs some text.');
  return { type: 'input', source: 'nudge', content: [{ type: 'text', text: text.toWellFormed() }], pinned };
}
