import { abortError, onAbort } from '../abort.js';
import { AgentError, messageOf, toAgentError } from '../error.js';
import type { AgentEvent, EventBody } from '../events.js';
import { approvalOf, isApproval } from '../log/approval.js';
import type { EntryBody, EntryOf } from '../log/entry.js';
import type { Log } from '../log/log.js';
import type { Lock } from '../log/open.js';
import { TEMPORARY_LIFE_MS } from '../log/temporary.js';
import type { Parent, Scope } from '../middleware/contract.js';
import type { ModelRequest } from '../model/provider.js';
import type { Toolset } from '../tools/toolset.js';
import type { Config, OpenOptions } from './config.js';
import { Drain } from './drain.js';
import { Ephemeral } from './ephemeral.js';
import type { Transaction, Waiter } from './transaction.js';
import { type Halt, Writer } from './writer.js';

/** One run, for as long as one process drives it: its signal, its listeners and its writer. All that must last is in `log`. */
export class Run {
  readonly config: Config;
  readonly options: OpenOptions;
  readonly parent: Parent | undefined;
  readonly signal: AbortSignal;
  /** Without listeners, events that cost something to build are left out. */
  readonly hasListeners: boolean;
  /** A child counts its work in flight in its parent's. */
  readonly drain: NonNullable<Parent['drain']>;
  /** The same count, unless it is the parent's. */
  readonly ownDrain: Drain | undefined;
  readonly ephemeral = new Ephemeral();
  /** The scope of hooks that belong to no transaction. Its `context` and `model` are filled in as they are found. */
  scope!: { -readonly [Name in keyof Scope]: Scope[Name] };
  log!: Log;
  writer!: Writer;
  lock: Lock | undefined;
  /** The queued run that this one is about to begin. */
  queued: EntryOf<'queued-run'> | undefined;
  /** The same for all requests of the session. */
  cacheKey: string | undefined;
  /** The last step's request, if `wrapRequest` changed it. */
  changedRequest: ModelRequest | undefined;
  /** The tools that the last step found. */
  toolset: Toolset | undefined;
  /** Set from the run's start or resume to its end, and through a pause. A stop counts only then. */
  isUnderWay = false;
  /** As `signal.aborted`, which costs too much to ask for each delta. */
  isAborted = false;
  isAttached = false;
  hasAskedModel = false;
  /** That warning is sent once a run. */
  hasWarnedOfTruncation = false;
  /** What `close` calls. */
  readonly cleanUps: (() => void)[] = [];
  readonly #controller = new AbortController();

  constructor(config: Config, options: OpenOptions) {
    this.config = config;
    this.options = options;
    this.parent = options.parent;
    this.signal = this.#controller.signal;
    if (options.parent?.drain) this.drain = options.parent.drain;
    else this.drain = this.ownDrain = new Drain();
    this.hasListeners = Boolean(options.onEvent || options.parent || config.hooks.onEvent.length > 0);
    this.follow(options.signal);
    this.follow(options.parent?.signal);
  }

  useLog(log: Log): void {
    this.log = log;
    this.writer = new Writer(log, this.lock?.lease, () => this.mayStart);
  }

  follow(signal: AbortSignal | undefined): void {
    if (signal) this.cleanUps.push(onAbort(signal, () => this.abort(abortError(signal))));
  }

  abort(reason: AgentError): void {
    this.isAborted = true;
    this.#controller.abort(reason);
  }

  throwIfAborted(): void {
    if (this.isAborted) throw abortError(this.signal);
  }

  /** The stop that has been decided, here or in a parent, whether or not it is in the log yet. */
  get stop(): Pick<Halt, 'code' | 'message'> | undefined {
    if (!this.isUnderWay) return undefined;
    const { stops } = this.writer;
    return this.log.progress.halt ?? (stops.size > 0 ? stops.values().next().value : this.parent?.stopped?.());
  }

  throwIfStopped(): void {
    const { stop } = this;
    if (stop) throw new AgentError(stop.code, stop.message);
  }

  get mayStart(): boolean {
    return !this.isAborted && !this.drain.isDraining && !this.stop;
  }

  get questionLifeMs(): number {
    const { questionTimeoutMs } = this.config;
    return questionTimeoutMs === Number.POSITIVE_INFINITY && this.log.temporary ? TEMPORARY_LIFE_MS : questionTimeoutMs;
  }

  /** Writes an outcome with its transaction's decisions, and announces the questions among them. */
  commit(transaction: Transaction, outcome: readonly EntryBody[], waiter?: Omit<Waiter, 'lifeMs'>): Promise<void> {
    if (transaction.asked.length === 0) return this.writer.write(transaction.commit(outcome));
    const entries = transaction.commit(outcome, { ...waiter, lifeMs: this.questionLifeMs });
    return this.writer.write(entries).then(() => {
      if (!this.hasListeners) return;
      for (const { question } of entries.filter((entry) => entry.type === 'question')) {
        if (!isApproval(question)) this.emit({ type: 'question-asked', question });
        else this.emit({ type: 'approval-requested', approval: approvalOf(question), callId: question.callId });
      }
    });
  }

  /** Writes accounting, however the step ends. */
  keep(entry: EntryBody): void {
    this.writer.keep(entry)?.catch((error) => this.warn('store', messageOf(error)));
  }

  readonly warn = (code: string, message: string): void => this.emit({ type: 'warning', code, message });

  /** Takes `body` over, which saves a copy. */
  emit(body: EventBody): void {
    if (!this.hasListeners) return;
    const event: EventBody & { session?: string; path?: string } = body;
    event.session = this.log.id;
    if (this.parent) event.path = this.parent.path;
    this.forward(event as AgentEvent);
  }

  /** Passes on an event of this run or of a child. */
  forward(event: AgentEvent): void {
    try {
      for (const listener of this.config.hooks.onEvent) this.#watch(listener(event, this.scope));
      this.#watch(this.options.onEvent?.(event));
      this.parent?.emit(event);
    } catch (thrown) {
      this.#listenerFailed(thrown);
    }
  }

  #watch(returned: unknown): void {
    if (returned instanceof Promise) returned.catch((thrown) => this.#listenerFailed(thrown));
  }

  /** Aborts the run. Rethrown, the error would surface in a socket's callback, or between a tool's start and its run. */
  #listenerFailed(thrown: unknown): void {
    this.abort(toAgentError(thrown, 'unexpected', 'An event listener threw'));
  }
}
