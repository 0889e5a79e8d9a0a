import { type JsonObject, serialize, type Tool, type ToolResult, toolResult, validate } from '@x/agent-base';
import { nearestName } from '@x/agent-base/kit';
import { type EvalCase, ownField, type RecordedCall } from './case.js';
import { asJson, fits } from './pattern.js';

/** The recorded calls of a case, and which of them one trial has made. */
export class RecordedCalls {
  readonly #all = new Map<string, RecordedCall[]>();
  readonly #unused = new Map<string, Set<RecordedCall>>();
  readonly #filled = new Map<RecordedCall, JsonObject>();
  readonly #varying: EvalCase['varying'];

  constructor({ recorded = [], varying }: EvalCase) {
    this.#varying = varying;
    // Copies, since one object may stand in the list twice.
    const add = ({ ...call }: RecordedCall): RecordedCall => {
      if (!this.#all.has(call.tool)) {
        this.#all.set(call.tool, []);
        this.#unused.set(call.tool, new Set());
      }
      this.#all.get(call.tool)?.push(call);
      this.#unused.get(call.tool)?.add(call);
      return Object.assign(call, { calls: call.calls?.map((inner) => add({ path: call.path, ...inner })) });
    };
    for (const call of recorded) add(call);
  }

  get unused(): RecordedCall[] {
    return [...this.#unused.values()].flatMap((calls) => [...calls]);
  }

  /** Uses up the first recorded call with these arguments. */
  async take(tool: Tool, args: JsonObject): Promise<RecordedCall | undefined> {
    const unused = this.#unused.get(tool.name) ?? new Set();
    if (!this.#first(unused, args)) await this.#fillDefaults(tool);
    const same = this.#first(unused, args);
    if (same) unused.delete(same);
    return same;
  }

  /** Uses up a call that failed before its tool ran, if that is the next with these arguments. */
  takeRefusal(tool: string, args: JsonObject): RecordedCall | undefined {
    const unused = this.#unused.get(tool);
    const next = this.#first(unused ?? [], args);
    return next?.ran === false && next.status === 'error' && unused?.delete(next) ? next : undefined;
  }

  /** Counts the calls inside a call as made, when that call is answered without running. */
  skipInside({ calls = [] }: RecordedCall): void {
    for (const inner of calls) {
      this.#unused.get(inner.tool)?.delete(inner);
      this.skipInside(inner);
    }
  }

  /** The last recorded call with these arguments, used or not. */
  last(tool: string, args: JsonObject): RecordedCall | undefined {
    return this.#all.get(tool)?.findLast((call) => this.#isSame(call, args));
  }

  /** The call of this tool, or of the most similar one, that shares the most arguments. */
  nearest(tool: string, args: JsonObject): RecordedCall | undefined {
    const name = this.#all.has(tool) ? tool : nearestName(tool, this.#all.keys());
    const calls = (name && this.#all.get(name)) || [...this.#all.values()].flat();
    let best: { call: RecordedCall; score: number } | undefined;
    for (const call of calls) {
      const shared = Object.entries(call.args).filter(([key, value]) => fits(value, ownField(args, key), true)).length;
      const score = shared + (this.#unused.get(call.tool)?.has(call) ? 0.5 : 0);
      if (!best || score > best.score) best = { call, score };
    }
    return best?.call;
  }

  /** A record may lack a default that the schema now fills in. */
  async #fillDefaults(tool: Tool): Promise<void> {
    for (const call of this.#all.get(tool.name) ?? []) {
      if (this.#filled.has(call)) continue;
      const read = await validate(tool.input, call.args).catch(() => undefined);
      this.#filled.set(call, read && !read.issues ? asJson(read.value) : call.args);
    }
  }

  #first(calls: Iterable<RecordedCall>, args: JsonObject): RecordedCall | undefined {
    for (const call of calls) if (this.#isSame(call, args)) return call;
  }

  #isSame(call: RecordedCall, args: JsonObject): boolean {
    const varying = ownField(this.#varying, call.tool);
    const sent = steadyArgs(args, varying);
    return [call.args, this.#filled.get(call)].some((one) => one && fits(steadyArgs(one, varying), sent, true));
  }
}

/** Arguments without those that vary. */
export function steadyArgs(args: object, varying: readonly string[] | undefined): object {
  return varying ? Object.fromEntries(Object.entries(args).filter(([key]) => !varying.includes(key))) : args;
}

/** The result as it was recorded. A tool's `toModelOutput` has shaped it already, and is not applied again. */
export function recordedResult({ result, status, threw }: RecordedCall): ToolResult {
  return toolResult(serialize(result), { status, threw, value: threw ? new Error(serialize(result)) : result });
}
