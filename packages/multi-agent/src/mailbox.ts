import { AgentError, type Scope } from '@x/agent-base';
import type { Journal } from './journal.js';
import type { ParentLog } from './parent-log.js';
import type { TurnResult } from './turn.js';

/** `at` is the length of the parent's log when the task was given. */
export type Task = { readonly id: number; readonly input: readonly string[]; readonly at: number };

/** A message or a task. `key` is set when a tool call posts it, since a crash may enter that call again. */
export interface Letter {
  readonly text: string;
  readonly isTask: boolean;
  readonly key?: string;
}

type Contents = {
  readonly messages: readonly string[];
  readonly tasks: readonly Task[];
  readonly lastTask: number;
  readonly keys: readonly string[];
};

/** How far the results have been read. If the call that read them never finished, `before` still holds. */
type Cursor = { readonly taken: number; readonly before: number; readonly callId?: string };

/** Whoever reads a result: the parent's run, or one of its calls. */
export type Reader = Pick<Scope, 'note'> & { readonly callId?: string };

const EMPTY: Contents = { messages: [], tasks: [], lastTask: 0, keys: [] };

/** One child's messages and tasks, kept in its parent's notes. The results are in the child's own log. */
export class Mailbox {
  readonly #contentsKey: string;
  readonly #cursorKey: string;
  readonly #size: number;
  readonly #results = new Map<number, TurnResult>();
  #contents = EMPTY;
  #taken = 0;

  constructor(session: string, size: number) {
    this.#contentsKey = `multi-agent.mail:${session}`;
    this.#cursorKey = `multi-agent.read:${session}`;
    this.#size = size;
  }

  load({ session: { notes } }: Scope, log: ParentLog): void {
    this.#contents = (notes.get(this.#contentsKey) as Contents | undefined) ?? EMPTY;
    const { taken = 0, before = 0, callId } = (notes.get(this.#cursorKey) ?? {}) as Partial<Cursor>;
    this.#taken = callId === undefined || log.hasFinished(callId) ? taken : before;
  }

  /** The tasks whose result nobody has read. */
  get tasks(): Task[] {
    return this.#contents.tasks.filter((task) => task.id > this.#taken);
  }

  /** The oldest task that has no result. */
  get next(): Task | undefined {
    return this.#contents.tasks.find((task) => task.id > this.#taken && !this.#results.has(task.id));
  }

  get hasResult(): boolean {
    return this.#results.has(this.tasks[0]?.id ?? 0);
  }

  /** Records a letter before anyone can act on it, and gives the number of the newest task. One post at a time. */
  async post({ text, isTask, key }: Letter, { scope, journal }: { scope: Scope; journal: Journal }): Promise<number> {
    const { messages, lastTask, keys } = this.#contents;
    if (key !== undefined && keys.includes(key)) return lastTask;
    const { tasks } = this;
    if ((isTask ? tasks : messages).length >= this.#size) {
      const advice = isTask ? 'tasks. Wait for a result first' : 'messages. Give it a task, which delivers them';
      throw new AgentError('mailbox_full', `This agent's mailbox already holds ${this.#size} ${advice}.`);
    }
    const input = [...messages, text];
    const task = { id: lastTask + 1, input, at: scope.session.entries.length };
    const recent = key === undefined ? keys : [...keys, key].slice(-2 * this.#size);
    const contents: Contents = isTask
      ? { messages: [], tasks: [...tasks, task], lastTask: task.id, keys: recent }
      : { messages: input, tasks, lastTask, keys: recent };
    journal.note(this.#contentsKey, contents);
    await journal.commit();
    this.#contents = contents;
    return contents.lastTask;
  }

  settle({ id }: Task, result: TurnResult): void {
    this.#results.set(id, result);
  }

  /** Forgets a task that will never have a result. */
  drop({ id }: Task, scope: Scope): void {
    this.#contents = { ...this.#contents, tasks: this.tasks.filter((task) => task.id !== id) };
    scope.note(this.#contentsKey, this.#contents);
  }

  /** Takes up to `most` results, oldest first. The reader's note commits together with what it makes of them. */
  take({ note, callId }: Reader, most: number): (TurnResult & { readonly task: number })[] {
    const before = this.#taken;
    const taken = [];
    for (const { id } of this.tasks.slice(0, most)) {
      const result = this.#results.get(id);
      if (!result) break;
      this.#results.delete(id);
      this.#taken = id;
      taken.push({ ...result, task: id });
    }
    if (taken.length > 0) note(this.#cursorKey, { taken: this.#taken, before, callId });
    return taken;
  }
}
