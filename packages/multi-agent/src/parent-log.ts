import type { Approval, Entry, Json, Question, Session, StepContext } from '@x/agent-base';
import type { Pause } from './turn.js';

const KEY = 'multi-agent:';

/** What a parent's log says about its children. A fold that reads each entry once, and only when it is asked. */
export class ParentLog {
  readonly #session: Session;
  /** By the id of the child's question. `undefined` while the parent's copy is pending. */
  readonly #answers = new Map<string, Json | undefined>();
  /** The parent's pending copies, by their own id. */
  readonly #pending = new Map<string, Question>();
  readonly #finishedCalls = new Set<string>();
  #read = 0;
  #failedAt: number | undefined;
  #abandonedBefore = 0;

  constructor(session: Session) {
    this.#session = session;
  }

  /** Whether the run that had reached `position` is over for good: it completed, or failed and then got new input. */
  hasAbandoned(position: number): boolean {
    this.#catchUp();
    return position <= this.#abandonedBefore;
  }

  /** Whether the model has been given what this call returned. */
  hasFinished(callId: string): boolean {
    this.#catchUp();
    return this.#finishedCalls.has(callId);
  }

  /** What the parent's side has decided about a child's question. One that expired or was dropped is a denial. */
  answerTo(question: Approval | Question): Json | undefined {
    this.#catchUp();
    const answer = this.#answers.get(question.id);
    if (!('tool' in question)) return answer;
    if (answer === null) return 'deny';
    return answer ?? (this.#session.allows(question.tool, question.scope) ? 'allow-once' : undefined);
  }

  hasAnswer({ approvals, questions }: Pause): boolean {
    return [...approvals, ...questions].some((question) => this.answerTo(question) !== undefined);
  }

  /** Asks a child's questions as the parent's own. Gives whether any were new. */
  relay({ approvals, questions }: Pause, ask: StepContext['ask']): boolean {
    const fresh = [...approvals, ...questions].filter(
      (one) => this.answerTo(one) === undefined && !this.#answers.has(one.id),
    );
    for (const question of fresh) {
      const { id, expiresAt, ...payload } = question;
      ask(
        KEY + id,
        'tool' in payload
          ? { kind: 'approval', payload, expiresAt }
          : { kind: payload.kind, payload: payload.payload, expiresAt },
      );
    }
    return fresh.length > 0;
  }

  #catchUp(): void {
    const { entries } = this.#session;
    for (; this.#read < entries.length; this.#read++)
      this.#apply(entries[this.#read] as Entry, entries[this.#read + 1]);
  }

  #apply(entry: Entry, next: Entry | undefined): void {
    if (entry.type === 'question' && entry.question.key.startsWith(KEY)) {
      this.#pending.set(entry.question.id, entry.question);
      this.#answers.set(entry.question.key.slice(KEY.length), undefined);
    } else if (entry.type === 'answer') {
      this.#settle(this.#pending.get(entry.id), entry.answer);
    } else if (entry.type === 'tool-result') {
      if (entry.status !== 'interrupted') this.#finishedCalls.add(entry.callId);
      for (const question of this.#pending.values()) if (question.callId === entry.callId) this.#settle(question, null);
    } else if (entry.type === 'stop' && entry.outcome !== 'paused') {
      if (entry.outcome === 'completed') this.#abandonedBefore = this.#read;
      else this.#failedAt = this.#read;
    } else if (entry.type === 'start') {
      // New input is committed together with its `start`.
      const isNewInput = next?.type === 'input' && next.source === 'user' && next.queued === undefined;
      if (isNewInput) this.#abandonedBefore = this.#failedAt ?? this.#abandonedBefore;
      this.#failedAt = undefined;
    }
  }

  #settle(question: Question | undefined, answer: Json): void {
    if (!question) return;
    this.#pending.delete(question.id);
    this.#answers.set(question.key.slice(KEY.length), answer);
  }
}
