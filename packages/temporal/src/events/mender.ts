import type { AgentEvent, RunResult } from '@x/agent-base';

type Source = Pick<AgentEvent, 'session' | 'path'>;

/** Keeps the kernel's promise across lost events: a step's deltas, less those discarded, add up to its reply. */
export class Mender {
  readonly #session: string;
  readonly #emit: (event: AgentEvent) => void;
  /** The unfinished replies of the run and its children, by session. */
  readonly #shown = new Map<string, Source & { text: string }>();
  /** The run's last reply, once anything has been heard. */
  #answer: string | undefined;

  constructor(session: string, emit: (event: AgentEvent) => void) {
    this.#session = session;
    this.#emit = emit;
  }

  pass(event: AgentEvent): void {
    const { session, path } = event;
    const shown = this.#shown.get(session)?.text ?? '';
    this.#answer ??= '';
    if (event.type === 'text-delta' || event.type === 'reasoning-delta') {
      this.#shown.set(session, { session, path, text: shown + (event.type === 'text-delta' ? event.text : '') });
    } else if (event.type === 'reply') {
      if (event.text !== shown.toWellFormed()) this.#replace({ session, path }, event.text);
      if (session === this.#session) this.#answer = event.text;
      this.#shown.delete(session);
    } else if (event.type === 'attempt-discarded') {
      // A reader that came late has seen only part of it.
      if (this.#shown.delete(session)) event = { ...event, text: shown };
    }
    this.#emit(event);
  }

  /** Takes back what a worker had half said. */
  gap(): void {
    for (const source of [...this.#shown.values()]) this.#replace(source, '');
    const message = 'The run moved to another worker, or events were lost. The session has the whole record.';
    this.#emit({ type: 'warning', code: 'events_missed', message, session: this.#session });
  }

  /** Shows an answer that a worker recorded, but did not live to send. */
  finish({ text }: RunResult): void {
    if (text === undefined || this.#answer === undefined) return;
    const isShown = !this.#shown.has(this.#session) && this.#answer !== '' && text.endsWith(this.#answer);
    if (!isShown) this.#replace({ session: this.#session }, text);
  }

  #replace({ session, path }: Source, text: string): void {
    const shown = this.#shown.get(session);
    this.#shown.delete(session);
    if (shown)
      this.#emit({ type: 'attempt-discarded', text: shown.text, reason: 'Events were missed.', session, path });
    if (text) this.#emit({ type: 'text-delta', text, session, path });
  }
}
