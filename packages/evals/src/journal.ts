import { isRecord, type Tool, type ToolContext, type ToolResult, toolResult } from '@x/agent-base';
import type { Checkpoint } from '@x/node-kit';
import { asJson } from './pattern.js';

/** A reply, a score or a real tool's result, and how long it took. */
type Paid = { readonly value: unknown; readonly ms: number };

/** The file of an evaluation's paid work. */
export type PaidWork = Checkpoint<Paid>;

/** One entry into a call that really runs. */
interface JournalledCall {
  execute(args: never, context: ToolContext): unknown;
  /** What else must change in the tool for a call with these arguments. */
  changes(args: unknown): Partial<Tool>;
  save(result: ToolResult): void;
}

export async function openPaidWork(path: string): Promise<PaidWork> {
  const { openCheckpoint } = await import('@x/node-kit');
  const isWhole = (record: Record<string, unknown>) => isRecord(record.value) && typeof record.ms === 'number';
  return openCheckpoint(path, { name: 'evals', version: 1, isWhole }, 'evals');
}

/**
 * One trial's part of the checkpoint. A restart runs the trial again, and finds each reply by its request. So a trial
 * that was cut short loses nothing, and a changed prompt or check never gets an old verdict.
 */
export class Journal {
  /** How long the restored work took when it was done. */
  restoredMs = 0;
  readonly #file: PaidWork | undefined;
  readonly #trial: unknown;
  readonly #counts = new Map<string, number>();
  /** By agent path, the key of the newest request, which stands for the conversation so far. */
  readonly #newest = new Map<string | undefined, string>();

  constructor(file: PaidWork | undefined, trial: unknown) {
    this.#file = file;
    this.#trial = trial;
  }

  /** Does `work`, unless the checkpoint has its result. `asked` is called only if there is a checkpoint. */
  async once<T extends object>(asked: () => unknown, work: () => Promise<T>, path?: string): Promise<T> {
    if (!this.#file) return work();
    const key = this.#keyOf(this.#file, asked());
    this.#newest.set(path, key);
    const paid = this.#restore(key);
    if (paid) return paid as T;
    const began = Date.now();
    const value = await work().catch((thrown) => {
      // A retry takes the place of the attempt that failed.
      this.#giveBack(this.#file as PaidWork, asked());
      throw thrown;
    });
    this.#file.add(key, { value, ms: Date.now() - began });
    return value;
  }

  /** Keeps a real tool from running again after a restart, so long as the conversation before it is the same. */
  call(tool: Tool, path: string | undefined): JournalledCall | undefined {
    const file = this.#file;
    if (!file) return undefined;
    const asked = (args: unknown) => [this.#newest.get(path), tool.name, asJson(args)];
    let running: { key: string; began: number } | undefined;
    return {
      execute: (args, context) => {
        const key = this.#keyOf(file, asked(args));
        const saved = this.#restore(key) as ToolResult | undefined;
        if (saved) return toolResult(saved.content, saved);
        running = { key, began: Date.now() };
        // A tool that delegates must run again, or the checks would not see the calls inside it.
        const delegating =
          <Args extends unknown[], T>(use: (...given: Args) => T) =>
          (...given: Args): T => {
            running = undefined;
            return use(...given);
          };
        return tool.execute(args, {
          ...context,
          callTool: delegating(context.callTool),
          child: delegating(context.child),
        });
      },
      // The world that `check` looks at has been changed by the call itself.
      changes: (args) => (file.find(this.#nextKey(file, asked(args)).key) ? { check: undefined } : {}),
      save({ status, content, threw, pinned, value }) {
        if (!running || status === 'interrupted') return;
        const result = asJson({ status, content, threw, pinned, value });
        file.add(running.key, { value: result, ms: Date.now() - running.began });
      },
    };
  }

  #restore(key: string): unknown {
    const paid = this.#file?.find(key);
    this.restoredMs += paid?.ms ?? 0;
    return paid?.value;
  }

  /** The same thing may be asked twice in a trial, and each time has its own answer. */
  #nextKey(file: PaidWork, asked: unknown): { base: string; count: number; key: string } {
    const base = file.keyOf([this.#trial, asked]);
    const count = this.#counts.get(base) ?? 0;
    return { base, count, key: count === 0 ? base : file.keyOf([base, count]) };
  }

  #keyOf(file: PaidWork, asked: unknown): string {
    const { base, count, key } = this.#nextKey(file, asked);
    this.#counts.set(base, count + 1);
    return key;
  }

  #giveBack(file: PaidWork, asked: unknown): void {
    const { base, count } = this.#nextKey(file, asked);
    this.#counts.set(base, count - 1);
  }
}
