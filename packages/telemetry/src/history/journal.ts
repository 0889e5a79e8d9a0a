import { AgentError, messageOf } from '@x/agent-base';
import { serial } from '@x/agent-base/kit';
import type { HistoryFile } from './history-file.js';

/** So many waiting lines are written at once, ahead of the timer. */
const BURST = 2000;
/** While the disk fails or hangs, the older half is given up each time that so many wait. */
const MAX_WAITING = 20_000;
const RETRY_MS = 1000;

/** Journals whose timer is set. The timer does not keep the process alive, so they are written as it ends. */
const due = new Set<Journal>();

function flushDue(): void {
  for (const journal of due) void journal.flush();
}

/** Journals with lines that are not in the file yet. `process.exit` waits for nothing, so they are written at once. */
const unwritten = new Set<Journal>();

function writeAtExit(): void {
  for (const journal of unwritten) journal.writeNow();
}

interface JournalOptions {
  /** Without it, lines are written as soon as the event loop is free. */
  readonly flushMs: number | undefined;
  readonly report: (error: AgentError) => void;
  /** Called before each write, to add the lines that are still owed. */
  readonly collect: () => void;
}

/** Lines on their way to a file. Nothing here throws or makes its caller wait for the disk. */
export class Journal {
  readonly #file: HistoryFile;
  readonly #options: JournalOptions;
  readonly #inOrder = serial();
  #waiting: string[] = [];
  #writing: string[] = [];
  #timer: NodeJS.Timeout | undefined;
  #failing = false;
  #flushes = 0;
  #dropped = 0;
  #damage = '';

  constructor(file: HistoryFile, options: JournalOptions) {
    this.#file = file;
    this.#options = options;
  }

  add(line: string): void {
    const count = this.#waiting.push(line);
    if (count === BURST && !this.#failing) void this.flush();
    if (count >= MAX_WAITING) this.#dropped += this.#waiting.splice(0, count - MAX_WAITING / 2).length;
  }

  /** Makes sure that a flush follows. */
  schedule(): void {
    if (due.has(this)) return;
    if (due.size === 0) process.on('beforeExit', flushDue);
    due.add(this);
    if (unwritten.size === 0) process.on('exit', writeAtExit);
    unwritten.add(this);
    this.#setTimer();
  }

  #setTimer(): void {
    const { flushMs = this.#failing ? RETRY_MS : 0 } = this.#options;
    this.#timer ??= setTimeout(() => this.flush(), flushMs).unref();
  }

  /** With `retry`, lines that could not be written get another try later. */
  flush(retry = true): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (due.delete(this) && due.size === 0) process.off('beforeExit', flushDue);
    const turn = ++this.#flushes;
    return this.#inOrder(async () => {
      this.#options.collect();
      this.#writing = this.#waiting.splice(0);
      try {
        if (this.#writing.length > 0) await this.#file.drain(this.#writing);
        this.#failing = false;
        if (this.#dropped > 0) this.#tell(`lacks ${this.#dropped} calls that it could not take in time.`);
        this.#dropped = 0;
        const isWritten = turn === this.#flushes && !due.has(this);
        if (isWritten && unwritten.delete(this) && unwritten.size === 0) process.off('exit', writeAtExit);
      } catch (cause) {
        this.#waiting = this.#writing.splice(0).concat(this.#waiting);
        if (!this.#failing) this.#tell(`cannot be written: ${messageOf(cause)}. Calls wait in memory.`, cause);
        this.#failing = true;
        if (retry) this.#setTimer();
      }
    });
  }

  /** For the process's last moment, in which no listener can be told of a failure. */
  writeNow(): void {
    this.#options.collect();
    try {
      this.#file.appendUnlocked([...this.#writing.splice(0), ...this.#waiting.splice(0)]);
    } catch {}
  }

  /** The last `count` lines of every process, or nothing if the file cannot be read. */
  tail(count: number): Promise<string[] | undefined> {
    return this.#inOrder(async () => {
      try {
        return (await this.#file.tail(count, (where) => this.#tellDamage(where))).concat(this.#waiting).slice(-count);
      } catch (cause) {
        this.#tell(`cannot be read: ${messageOf(cause)}`, cause);
        return undefined;
      }
    });
  }

  #tellDamage(where: string): void {
    if (where !== this.#damage) this.#tell(`is damaged. Left out: ${where}. The other calls are intact.`);
    this.#damage = where;
  }

  #tell(problem: string, cause?: unknown): void {
    this.#options.report(new AgentError('tool_history', `The tool history ${this.#file.path} ${problem}`, { cause }));
  }
}
