import { JSException, type JSValueHandle, MAX_STACK_SIZE, QuickJS } from 'quickjs-wasi';
import { engine, extensionsFor } from './engine.js';
import { installIntl, NEEDS_INTL } from './intl.js';
import { PRELUDE } from './prelude.js';
import { type Ending, emptyTurn, type Input, outOfTime, type Start, type Turn } from './protocol.js';
import { asFunction } from './source.js';
import { stopwatch } from './stopwatch.js';

const FILE = 'script';
const LINE = new RegExp(`\\b${FILE}:(\\d+)`);
/** Characters of arguments and results in one script. The host and the log keep them all. */
const MAX_TRAFFIC = 100_000_000;
const MAX_TIMERS = 100_000;
/** Far more than a script may sleep. A timer that is left over moves the clock, which must stay finite. */
const MAX_DELAY_MS = 2 ** 31;
const MAX_ERROR = 2000;

/** The functions by which the host drives a script. */
type Prelude = Record<'start' | 'settle' | 'fail' | 'finish', JSValueHandle>;

let preludeBytecode: Uint8Array | undefined;

/** One script in a QuickJS instance of its own. */
export class Machine {
  readonly #start: Start;
  readonly #used = { calls: 0, timers: 0, output: 0, traffic: 0 };
  /** The reasons of rejected promises that have no handler yet, by promise. */
  readonly #unhandled = new Map<number, JSValueHandle[]>();
  #vm!: QuickJS;
  #prelude!: Prelude;
  #turn = emptyTurn();
  #now: number;
  #cpuMs = (): number => 0;
  /** The script as a function, or why it could not be read. */
  #source!: string | Error;

  private constructor(start: Start) {
    this.#start = start;
    this.#now = start.now;
  }

  static async create(start: Start): Promise<Machine> {
    const machine = new Machine(start);
    await machine.#boot();
    return machine;
  }

  async #boot(): Promise<void> {
    const { code } = this.#start;
    this.#source = await asFunction(code).catch((error: Error) => error);
    const vm = await QuickJS.create({
      wasm: engine(),
      extensions: extensionsFor(code),
      memoryLimit: this.#start.maxMemoryMb * 2 ** 20,
      maxStackSize: MAX_STACK_SIZE,
      timezoneOffset: 0,
      interruptHandler: () => this.#turn.ending !== undefined || this.#cpuMs() > this.#start.maxCpuMs,
      onUnhandledRejection: this.#trackRejection.bind(this),
      wasi: (memory: { buffer: ArrayBuffer }) => ({
        clock_time_get: (_clock: number, _precision: bigint, pointer: number) => {
          new DataView(memory.buffer).setBigUint64(pointer, BigInt(this.#now) * 1_000_000n, true);
          return 0;
        },
      }),
    });
    this.#vm = vm;
    const send = vm.newFunction('send', (kind, id, first, second) => {
      if (!this.#turn.ending) this.#receive(String(kind), id?.toNumber() ?? 0, first, second);
      return vm.undefined;
    });
    const setup = vm.newString(JSON.stringify({ names: this.#start.tools, seed: this.#start.seed }));
    preludeBytecode ??= vm.compile(PRELUDE, 'prelude');
    const prelude = vm.callFunction(vm.evalBytecode(preludeBytecode), vm.undefined, send, setup);
    const get = (name: keyof Prelude) => prelude.getProp(name);
    this.#prelude = { start: get('start'), settle: get('settle'), fail: get('fail'), finish: get('finish') };
    if (NEEDS_INTL.test(code)) installIntl(vm);
  }

  /** Gives the script one input, and runs it until it must wait. */
  step(input: Input): Turn {
    const { hasReturned, cpuMs } = this.#turn;
    const turn: Turn = Object.assign(emptyTurn(), { hasReturned });
    this.#turn = turn;
    const spent = stopwatch();
    this.#cpuMs = () => cpuMs + spent();
    try {
      this.#apply(input);
      this.#vm.executePendingJobs();
    } catch (error) {
      this.#fail(describe(error), error instanceof Error ? error.stack : '');
    }
    turn.cpuMs = this.#cpuMs();
    if (turn.cpuMs > this.#start.maxCpuMs) this.#end({ ok: false, text: outOfTime(this.#start.maxCpuMs) });
    return turn;
  }

  dispose(): void {
    this.#vm.dispose();
  }

  #apply(input: Input): void {
    const vm = this.#vm;
    if (input.type === 'start') {
      if (typeof this.#source !== 'string') throw this.#source;
      this.#call('start', vm.evalCode(this.#source, FILE));
    } else if (input.type === 'settle') {
      this.#now = input.now;
      if (this.#countTraffic(input.text.length)) {
        this.#call('settle', vm.newNumber(input.id), vm.newString(input.status), vm.newString(input.text));
      }
    } else {
      // Only now, because a script may await a call some time after the call has failed.
      const [, reason] = this.#unhandled.values().next().value ?? [];
      if (reason) this.#call('fail', reason);
      else if (this.#turn.hasReturned) this.#call('finish');
      else this.#end({ ok: false, text: 'The script awaits a promise that nothing will resolve.' });
    }
  }

  #call(name: keyof Prelude, ...args: JSValueHandle[]): void {
    this.#vm.callFunction(this.#prelude[name], this.#vm.undefined, ...args).dispose();
    for (const handle of args) handle.dispose();
  }

  #receive(kind: string, id: number, first?: JSValueHandle, second?: JSValueHandle): void {
    const [turn, used] = [this.#turn, this.#used];
    const { maxCalls, maxOutput } = this.#start;
    if (kind === 'call') {
      const args = String(second);
      if (++used.calls > maxCalls) {
        this.#end({ ok: false, text: `The script asked for more than ${maxCalls} tool calls. Split the work up.` });
      } else if (this.#countTraffic(args.length)) turn.calls.push({ id, tool: String(first), args });
    } else if (kind === 'timer') {
      if (++used.timers > MAX_TIMERS) this.#end({ ok: false, text: `The script set more than ${MAX_TIMERS} timers.` });
      turn.timers.push({ id, ms: Math.min(Math.max(1, Math.ceil(first?.toNumber() || 0)), MAX_DELAY_MS) });
    } else if (kind === 'clear') {
      if (turn.cleared.length < MAX_TIMERS) turn.cleared.push(id);
    } else if (kind === 'return') {
      turn.hasReturned = true;
    } else if (kind === 'fail') {
      this.#fail(String(first), String(second));
    } else {
      const text = String(first);
      used.output += text.length + (kind === 'log' ? 1 : 0);
      if (used.output > maxOutput) {
        const advice = `Return a count, a summary or one page. The last piece began:\n${text.slice(0, 500)}`;
        this.#end({ ok: false, text: `The script's output is over ${maxOutput} characters. ${advice}` });
      } else if (kind === 'log') turn.logs.push(text);
      else this.#end({ ok: true, text });
    }
  }

  #countTraffic(length: number): boolean {
    this.#used.traffic += length;
    if (this.#used.traffic <= MAX_TRAFFIC) return true;
    const found = `The arguments and results of the script's calls are over ${MAX_TRAFFIC} characters`;
    this.#end({ ok: false, text: `${found}. Ask for less data.` });
    return false;
  }

  #trackRejection(promise: JSValueHandle, reason: JSValueHandle, isHandled: boolean): void {
    for (const handle of this.#unhandled.get(promise.identity) ?? []) handle.dispose();
    if (isHandled) this.#unhandled.delete(promise.identity);
    // The promise is kept, so that no other gets its identity.
    else this.#unhandled.set(promise.identity, [promise.dup(), reason.dup()]);
  }

  #fail(message: string, stack = ''): void {
    const { maxCpuMs, maxMemoryMb } = this.#start;
    // An interrupted script's stack has a stale line.
    if (this.#cpuMs() > maxCpuMs) this.#end({ ok: false, text: outOfTime(maxCpuMs) });
    // The parsers put the position at the end of their messages.
    const [, syntaxError, syntaxLine] = /^(SyntaxError: .*) \((\d+):\d+\)$/.exec(message) ?? [];
    let text = (syntaxError ?? message).slice(0, MAX_ERROR);
    if (text.startsWith('InternalError: out of memory')) {
      text = `The script needed more than ${maxMemoryMb} MB of memory. Keep less data at a time.`;
    } else if (text.startsWith('RangeError: Maximum call stack'))
      text += '. Look for endless recursion, or use a loop.';
    this.#end({ ok: false, text, line: Number(LINE.exec(stack)?.[1] ?? syntaxLine) || undefined });
  }

  /** The first ending counts. From then on the script is interrupted, and what it sends is ignored. */
  #end(ending: Ending): void {
    this.#turn.ending ??= ending;
  }
}

function describe(error: unknown): string {
  return error instanceof JSException ? `${error.name}: ${error.message}` : String(error);
}
