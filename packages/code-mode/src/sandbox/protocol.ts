// What passes between a script and its host. A script is a function of its inputs, so they can rebuild it anywhere.

/** Starts a script. `now` is what its clock shows, in epoch milliseconds. */
export interface Start {
  readonly type: 'start';
  readonly now: number;
  readonly code: string;
  readonly tools: readonly string[];
  /** Four 32-bit words for `Math.random`. */
  readonly seed: readonly number[];
  readonly maxCpuMs: number;
  readonly maxMemoryMb: number;
  readonly maxCalls: number;
  readonly maxOutput: number;
}

/** Ends a call or a timer. `text` is the value as JSON if `status` is `ok`, and else the error's message. */
export interface Settle {
  readonly type: 'settle';
  readonly now: number;
  readonly id: number;
  readonly status: string;
  readonly text: string;
}

/** Asks for the outcome of a script that has nothing left to wait for. */
interface Finish {
  readonly type: 'finish';
}

export type Input = Start | Settle | Finish;

export interface CallRequest {
  readonly id: number;
  readonly tool: string;
  /** As JSON. */
  readonly args: string;
}

/** How a script ended. `text` is what it returned, or why it failed. */
export interface Ending {
  readonly ok: boolean;
  readonly text: string;
  readonly line?: number;
}

/** What a script did from one input until it had to wait. */
export interface Turn {
  readonly calls: CallRequest[];
  readonly timers: { readonly id: number; readonly ms: number }[];
  /** The ids of timers that it cleared. */
  readonly cleared: number[];
  readonly logs: string[];
  /** Whether its function has returned. Calls that it did not await may still be open. */
  hasReturned: boolean;
  /** How long it has computed in all. */
  cpuMs: number;
  ending?: Ending;
}

/** A message to a thread. With several inputs, the answer is the last one's turn. With none, the script is dropped. */
export interface Job {
  readonly script: number;
  readonly inputs: readonly Input[];
}

/** The `workerData` of a sandbox thread. */
export const THREAD_MARK = 'code-mode';

export function emptyTurn(ending?: Ending): Turn {
  return { calls: [], timers: [], cleared: [], logs: [], hasReturned: false, cpuMs: 0, ending };
}

export function outOfTime(maxCpuMs: number): string {
  return `The script computed for more than ${maxCpuMs} ms. Look for an endless loop, or do less in one script.`;
}
