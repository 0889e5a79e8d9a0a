import type { NestedResult, Tool, ToolContext } from '@x/agent-base';
import { isSerial } from '@x/agent-base/kit';
import type { CallRequest } from '../sandbox/protocol.js';

/** A call that the kernel has been given. */
export interface MadeCall extends CallRequest {
  readonly isReadOnly: boolean;
  result?: NestedResult;
}

export type EndedCall = Required<MadeCall>;

/**
 * Whether a call may or may not have had its effect. That holds for an `idempotent` one that was cut short too: a
 * script's retry would be a new call, with another idempotency key.
 */
export function isUnknown({ result, isReadOnly }: MadeCall): boolean {
  return result?.status === 'unknown' || (result?.status === 'interrupted' && !isReadOnly);
}

/**
 * Starts a script's calls, and hands their results over in the order of the log. A call keeps its place among those
 * that run side by side until the script has its result. So what starts depends on the log alone, never on timing.
 */
export class CallQueue {
  readonly made: MadeCall[] = [];
  /** Calls that the kernel is working on. */
  inFlight = 0;
  /** Whether a call waits for an answer, or was kept from starting. */
  waits = false;
  /** What the kernel threw at a call. It fails the run with that. */
  failure: { readonly error: unknown } | undefined;
  readonly #context: ToolContext;
  readonly #tools: ReadonlyMap<string, Tool>;
  readonly #concurrency: number;
  readonly #requests: CallRequest[] = [];
  /** Results that the script has not had yet, in the order of the log. */
  readonly #ended: EndedCall[] = [];
  #open = 0;
  #holds = 0;
  #isSerialOpen = false;
  #onChange: (() => void) | undefined;

  constructor(context: ToolContext, tools: ReadonlyMap<string, Tool>, concurrency: number) {
    this.#context = context;
    this.#tools = tools;
    this.#concurrency = concurrency;
  }

  /** Calls that the script asked for and that have not started. */
  get unstarted(): number {
    return this.#requests.length - this.made.length;
  }

  get isEmpty(): boolean {
    return this.#open === 0 && this.unstarted === 0;
  }

  /**
   * Whether the script still lacks the result of a call that has effects or may wait for a person. A timer must not
   * overtake one: the script would take the call for failed, and its retry would repeat the effect.
   */
  get holdsTimers(): boolean {
    return this.#holds > 0;
  }

  /** The result that is next for the script. */
  get next(): EndedCall | undefined {
    return this.#ended[0];
  }

  add(request: CallRequest): void {
    this.#requests.push(request);
    if (this.#mayHold(request)) this.#holds++;
  }

  /** Starts what may start. Throws `diverged` if the log has another call in that place. */
  start(): void {
    while (this.unstarted > 0 && this.#open < this.#concurrency && !this.#isSerialOpen) {
      const request = this.#requests[this.made.length] as CallRequest;
      const tool = this.#tools.get(request.tool) as Tool;
      const runsAlone = isSerial(tool);
      if (runsAlone && this.#open > 0) return;
      const call: MadeCall = { ...request, isReadOnly: tool.annotations?.readOnly === true };
      const result = this.#context.callTool(tool, JSON.parse(call.args));
      this.#isSerialOpen = runsAlone;
      this.made.push(call);
      this.#open++;
      this.#follow(call, result);
    }
  }

  /** Removes the next result, and frees its place. */
  shift(): void {
    if (this.#mayHold(this.#ended.shift() as EndedCall)) this.#holds--;
    this.#open--;
    this.#isSerialOpen = false;
  }

  /** Resolves when a call in flight has ended, or has begun to wait. */
  changed(): Promise<void> {
    return new Promise((resolve) => {
      this.#onChange = resolve;
    });
  }

  #mayHold(request: CallRequest): boolean {
    const { annotations, needsApproval } = this.#tools.get(request.tool) as Tool;
    return !annotations?.readOnly || Boolean(needsApproval);
  }

  async #follow(call: MadeCall, promise: Promise<NestedResult | undefined>): Promise<void> {
    this.inFlight++;
    try {
      const result = await promise;
      if (result) {
        const before = this.#ended.findLastIndex((other) => other.result.position < result.position);
        this.#ended.splice(before + 1, 0, Object.assign(call, { result }));
      } else this.waits = true;
    } catch (error) {
      this.failure ??= { error };
    }
    this.inFlight--;
    this.#onChange?.();
  }
}
