import { AgentError, type Scope } from '@x/agent-base';
import { type Cursor, lastRead, MAIL, type Mail, READ, rosterOf, type Task } from './roster.js';
import type { TaskResult } from './task.js';

/** A message or a task. `key` is set when a tool call posts it, so that running the call again posts nothing. */
export interface MailItem {
  readonly text: string;
  readonly isTask: boolean;
  readonly key?: string;
}

/** Whoever reads a result: the parent's run, or one of its calls. */
export type Reader = Pick<Scope, 'note'>;

/** The parent, whose `scope` is that of its newest run. */
type ParentRef = { readonly scope: Scope };

const EMPTY: Mail = { messages: [], tasks: [], lastTask: 0, keys: [] };

/** One child's messages and tasks, kept in its parent's notes. The results are in the child's own log. */
export class Mailbox {
  /** The results that are known in this process, by task. */
  readonly results = new Map<number, TaskResult>();
  readonly #parent: ParentRef;
  readonly #mailKey: string;
  readonly #cursorKey: string;
  /** The last task whose result was read in this process. The log records that only with the reading call's result. */
  #taken = 0;

  constructor(parent: ParentRef, session: string) {
    this.#parent = parent;
    this.#mailKey = MAIL + session;
    this.#cursorKey = READ + session;
  }

  /** The tasks whose result nobody has read. */
  get tasks(): Task[] {
    return this.#mail().tasks.filter((task) => task.id > this.#taken);
  }

  /** The oldest task that has no result. */
  get next(): Task | undefined {
    return this.tasks.find((task) => !this.results.has(task.id));
  }

  get hasResult(): boolean {
    return this.results.size > 0 && this.results.has(this.tasks[0]?.id ?? 0);
  }

  /** Adds a message or task, and gives the number of the newest task. Commit it before the next change. */
  add({ text, isTask, key }: MailItem, size: number): number {
    const { messages, tasks, lastTask, keys } = this.#mail();
    if (key !== undefined && keys.includes(key)) return lastTask;
    if ((isTask ? this.tasks : messages).length >= size) {
      const advice = isTask ? 'tasks. Wait for a result first' : 'messages. Give it a task, which delivers them';
      throw new AgentError('mailbox_full', `This agent's mailbox already holds ${size} ${advice}.`);
    }
    const { scope } = this.#parent;
    const input = [...messages, text];
    const task = { id: lastTask + 1, input, at: scope.session.length };
    const recent = key === undefined ? keys : [...keys, key].slice(-2 * size);
    const mail: Mail = isTask
      ? { messages: [], tasks: [...tasks, task], lastTask: task.id, keys: recent }
      : { messages: input, tasks, lastTask, keys: recent };
    scope.note(this.#mailKey, mail);
    return mail.lastTask;
  }

  /** Notes that the tasks without a result will never have one. */
  dropUnfinished(): void {
    const mail = this.#mail();
    const tasks = mail.tasks.filter(({ id }) => id <= this.#taken || this.results.has(id));
    if (tasks.length < mail.tasks.length) this.#parent.scope.note(this.#mailKey, { ...mail, tasks });
  }

  /** Takes up to `most` results, oldest first. */
  take(reader: Reader, most: number): (TaskResult & { readonly task: number })[] {
    const taken = [];
    for (const { id } of this.tasks.slice(0, most)) {
      const result = this.results.get(id);
      if (!result) break;
      this.results.delete(id);
      this.#taken = id;
      taken.push({ ...result, task: id });
    }
    if (taken.length > 0) reader.note(this.#cursorKey, { taken: this.#taken } satisfies Cursor);
    return taken;
  }

  /** The mail in the log, less the tasks that the log says were read. */
  #mail(): Mail {
    const { notes } = this.#parent.scope.session;
    const mail = (notes.get(this.#mailKey) as Mail | undefined) ?? EMPTY;
    const cursor = notes.get(this.#cursorKey) as Cursor | undefined;
    if (!cursor) return mail;
    const read = lastRead(rosterOf(this.#parent.scope), cursor);
    return { ...mail, tasks: mail.tasks.filter((task) => task.id > read) };
  }
}

/** Refuses a task or message that is blank. */
export function checkText(text: string): void {
  if (typeof text !== 'string' || text.trim() === '')
    throw new AgentError('invalid_input', 'A task or message needs some text.');
}
