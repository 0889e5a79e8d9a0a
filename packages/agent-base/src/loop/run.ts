import { abortable, abortError, onAbort } from '../abort.js';
import { messageOf, toAgentError } from '../error.js';
import type { AgentEvent, EventBody } from '../events.js';
import type { EntryBody } from '../log/entry.js';
import { type Change, Log } from '../log/log.js';
import { openLog, type Turn, takeTurn } from '../log/open.js';
import { TEMPORARY_LIFE_MS, temporaryId } from '../log/temporary.js';
import type { Parent, Scope } from '../middleware/scope.js';
import type { Toolset } from '../tools/toolset.js';
import type { Config, RunOptions } from './config.js';
import { Draft } from './draft.js';
import { Ephemeral } from './ephemeral.js';

/** One process's hold on one run: its lease, its signal and its listeners. All that must last is in `log`. */
export class Run {
  readonly config: Config;
  readonly parent: Parent | undefined;
  readonly signal: AbortSignal;
  /** Whether anyone hears events, so that those that cost something to build can be left out. */
  readonly isHeard: boolean;
  readonly ephemeral = new Ephemeral();
  log: Log;
  context: unknown;
  /** The tools that the last step found. */
  toolset: Toolset | undefined;
  /** That warning is sent once a run. */
  hasWarnedOfTruncation = false;
  isAttached = false;
  /** Once set, nothing that ends late may write as an outsider does. */
  hasLostLease = false;
  readonly #options: RunOptions;
  readonly #controller = new AbortController();
  readonly #unsubscribe: (() => void)[] = [];
  /** Entries that belong to no one step, such as usage. They go out with the next commit. */
  #loose: EntryBody[] = [];
  #turn: Turn | undefined;
  #scope: Scope | undefined;
  #closed = false;

  constructor(config: Config, options: RunOptions) {
    this.config = config;
    this.parent = options.parent;
    this.context = options.context;
    this.signal = this.#controller.signal;
    this.log = new Log(options.session ?? temporaryId());
    this.isHeard = Boolean(options.onEvent || options.parent || config.hooks.onEvent.length > 0);
    this.#options = options;
    this.#follow(options.signal);
    this.#follow(options.parent?.signal);
  }

  /** Waits for the session's lease, and reads its log. */
  async open(): Promise<void> {
    const { session } = this.#options;
    this.throwIfAborted();
    if (session !== undefined) {
      this.#turn = await takeTurn(this.config.store, session, this.signal);
      this.#follow(this.#turn.lease.signal);
      this.log = await openLog(this.config.store, session);
    }
    if (this.context === undefined && this.config.context)
      this.context = await abortable(this.config.context(this.log.id), this.signal);
  }

  async attach(): Promise<void> {
    this.isAttached = true;
    for (const onAttach of this.config.hooks.onAttach) await abortable(onAttach(this.scope), this.signal);
  }

  async close(): Promise<void> {
    if (this.#closed) return;
    this.#closed = true;
    for (const unsubscribe of this.#unsubscribe) unsubscribe();
    const { onDetach } = this.config.hooks;
    if (this.isAttached && onDetach.length > 0) {
      try {
        for (const hook of onDetach) hook(this.scope);
        // Children's usage may be staged, or on its way into the log under the lease.
        await this.commit([]);
      } catch (thrown) {
        this.scope.warn('cleanup', `Letting go of the run failed: ${messageOf(thrown)}`);
      }
    }
    await this.#turn?.end();
  }

  #follow(signal: AbortSignal | undefined): void {
    if (signal) this.#unsubscribe.push(onAbort(signal, () => this.#controller.abort(abortError(signal))));
  }

  throwIfAborted(): void {
    if (this.signal.aborted) throw abortError(this.signal);
  }

  /** The scope for hooks that belong to no one step. */
  get scope(): Scope {
    this.#scope ??= new Draft(this).close().scope();
    return this.#scope;
  }

  get questionLifeMs(): number {
    const { questionTimeoutMs } = this.config;
    return questionTimeoutMs === Number.POSITIVE_INFINITY && this.log.temporary ? TEMPORARY_LIFE_MS : questionTimeoutMs;
  }

  stage(entry: EntryBody): void {
    // A child or a late tool can outlive the run, and then only its accounts may reach another driver's log.
    if (this.#closed && (this.hasLostLease || (entry.type !== 'note' && entry.type !== 'request'))) return;
    this.#loose.push(entry);
    if (this.#closed) this.commit([]).catch((error) => this.scope.warn('store', error.message));
  }

  /** Appends a change, after any loose entries. */
  commit(change: Change, durable = false): Promise<void> {
    const loose = this.#loose;
    this.#loose = [];
    const whole = typeof change === 'function' ? () => loose.concat(change()) : loose.concat(change);
    return this.log.commit(whole, {
      lease: this.#closed && !this.hasLostLease ? undefined : this.#turn?.lease,
      durable,
    });
  }

  /** Takes `body` over, which saves a copy. */
  emit(body: EventBody): void {
    const event: EventBody & { session?: string; path?: string } = body;
    event.session = this.log.id;
    if (this.parent) event.path = this.parent.path;
    this.forward(event as AgentEvent);
  }

  /** Passes on an event of this run or of a child. */
  forward(event: AgentEvent): void {
    try {
      for (const listener of this.config.hooks.onEvent) this.#watch(listener(event, this.scope));
      this.#watch(this.#options.onEvent?.(event));
      this.parent?.emit(event);
    } catch (thrown) {
      this.#listenerFailed(thrown);
    }
  }

  #watch(returned: unknown): void {
    if (returned instanceof Promise) returned.catch((thrown) => this.#listenerFailed(thrown));
  }

  /** Thrown on, it would surface in a socket's callback or between a tool's start and its run. */
  #listenerFailed(thrown: unknown): void {
    this.#controller.abort(toAgentError(thrown, 'unexpected', 'An event listener threw'));
  }
}
