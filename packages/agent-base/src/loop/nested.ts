import { abortError } from '../abort.js';
import { AgentError } from '../error.js';
import type { LoggedCall } from '../log/calls.js';
import { sameJson } from '../log/same-json.js';
import type { Tool } from '../middleware/contract.js';
import type { ToolCallPart } from '../model/message.js';
import { repairedCall } from '../model/single-call.js';
import { type NestedResult, type ToolResult, toolResult } from '../tools/result.js';
import { isRepeatable, isSerial } from '../tools/tool.js';
import { recordedValue } from './nested-value.js';
import type { Run } from './run.js';

export type RunCall = (run: Run, open: LoggedCall, tool: Tool, signal: AbortSignal) => Promise<ToolResult | undefined>;

const MAX_DEPTH = 16;

/** The calls that one entry into a tool makes. Their ids count up, so the next entry finds each one's record. */
export class NestedCalls {
  /** Whether one of them waits for an answer, or was kept from starting. */
  waits = false;
  readonly #run: Run;
  readonly #outer: LoggedCall;
  readonly #signal: AbortSignal;
  readonly #runCall: RunCall;
  readonly #inFlight = new Set<Promise<unknown>>();
  /** Whether the newest serial call, and all calls since, have their results. */
  #lastSerial: Promise<boolean> = Promise.resolve(true);
  #sinceSerial: Promise<boolean>[] = [];
  #count = 0;
  #isClosed = false;
  #failure: { readonly error: unknown } | undefined;

  constructor(run: Run, outer: LoggedCall, tool: Tool, signal: AbortSignal, runCall: RunCall) {
    if (!isRepeatable(tool)) {
      const why = 'its code runs again after a pause or a crash, so each of its effects must be a nested call';
      throw new AgentError('config', `"${tool.name}" must be annotated \`idempotent\` to use callTool(): ${why}.`);
    }
    let depth = 0;
    for (let above = outer.parent; above; above = above.parent) depth++;
    if (depth >= MAX_DEPTH) throw new AgentError('config', `Calls nest more than ${MAX_DEPTH} levels deep.`);
    this.#run = run;
    this.#outer = outer;
    this.#signal = signal;
    this.#runCall = runCall;
  }

  call(tool: Tool, args: unknown): Promise<NestedResult | undefined> {
    if (this.#isClosed) throw new AgentError('config', 'callTool() was called after its tool had returned.');
    const call = repairedCall(`${this.#outer.call.id}.${this.#count + 1}`, tool.name, args);
    const recorded = this.#outer.nested?.get(call.id)?.call;
    if (
      recorded &&
      (recorded.name !== call.name || !sameJson(JSON.parse(recorded.arguments), JSON.parse(call.arguments)))
    ) {
      const found = `Nested call ${this.#count + 1} was "${recorded.name}" with other arguments the first time`;
      throw new AgentError('diverged', `${found}. A tool that is entered again must make the same calls in order.`);
    }
    this.#count++;

    // As in a reply, a serial call waits for all before it, and all after it wait for it.
    const alone = isSerial(tool);
    const earlier = alone ? Promise.all([this.#lastSerial, ...this.#sinceSerial.splice(0)]) : this.#lastSerial;
    const result = earlier.then((done) => this.#perform(call, tool, [done].flat().every(Boolean)));
    const done = result.then(Boolean, (error) => {
      if (!this.#signal.aborted) this.#failure ??= { error };
      return false;
    });
    if (alone) this.#lastSerial = done;
    else this.#sinceSerial.push(done);
    this.#inFlight.add(done);
    done.then(() => this.#inFlight.delete(done));
    return result;
  }

  async settled(): Promise<void> {
    while (this.#inFlight.size > 0) await Promise.all(this.#inFlight);
  }

  /** Waits for the calls in flight. A failure of middleware or the store fails the run, even if the tool caught it. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.settled();
    if (this.#failure) throw this.#failure.error;
  }

  async #perform(call: ToolCallPart, tool: Tool, isDue: boolean): Promise<NestedResult | undefined> {
    const [run, outer] = [this.#run, this.#outer];
    if (this.#failure) throw this.#failure.error;
    if (this.#signal.aborted) throw abortError(this.#signal);
    if (isDue && !outer.nested?.has(call.id))
      await run.writer.write([{ type: 'call', call, parentCall: outer.call.id }]);
    const open = outer.nested?.get(call.id);
    if (isDue && open && !open.result && open.waitsFor.size === 0) await this.#runCall(run, open, tool, this.#signal);
    this.waits ||= !open?.result;
    return open && recordedResult(open);
  }
}

/** Always from the record, so that a first entry and a later one get the same, and both get what middleware let through. */
function recordedResult({ call, result }: LoggedCall): NestedResult | undefined {
  if (!result) return undefined;
  const { status, content, threw, at } = result.entry;
  const value = recordedValue(result.entry);
  return { ...toolResult(content, { status, threw, value }), id: call.id, position: result.position, at };
}
