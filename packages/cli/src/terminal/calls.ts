import { type AgentEvent, isRecord, textOf } from '@x/agent-base';
import { outcomeOf, subjectOf } from './describe.js';
import { type CliOutput, isScreen, type Paint, painter, type Style } from './output.js';
import { Screen } from './screen.js';
import { oneLine, plainLines, plural } from './text.js';

type EventOf<Type> = Extract<AgentEvent, { type: Type }>;

/** Writes one line, cut to fit. `exact` keeps its spaces. */
export type WriteLine = (path: string | undefined, lead: string, text: string, style?: Style, exact?: boolean) => void;

const MAX_OUTPUT_LINES = 6;
const MAX_CODE_LINES = 12;
const MAX_NESTED_CALLS = 10;

/** What is remembered of a call until it ends. */
interface OpenCall {
  /** The last lines of its output, and how many there were. */
  tail: string[];
  lines: number;
  nested: number;
}

/** Shows tool calls: their start, their output as it comes, the calls that they make, and their end. */
export class CallLines {
  readonly #line: WriteLine;
  readonly #paint: Paint;
  /** Where output can be shown while it runs, and then replaced. */
  readonly #screen: Screen | undefined;
  readonly #hint: string;
  readonly #open = new Map<string, OpenCall>();
  /** The call whose start is the last line, so that its result needs no name. */
  last: string | undefined;

  constructor(output: CliOutput, line: WriteLine, expandHint?: string) {
    this.#line = line;
    this.#paint = painter(output);
    this.#screen = output instanceof Screen && isScreen(output) ? output : undefined;
    this.#hint = expandHint ? ` (${expandHint})` : '';
  }

  started({ path, id, name, args, parentCall }: EventOf<'tool-started'>): void {
    const key = `${path} ${id}`;
    // A script starts again after each approval of a call that it makes.
    if (this.#open.has(key)) return;
    this.#open.set(key, { tail: [], lines: 0, nested: 0 });
    if (parentCall) return;
    const code = name === 'run_code' && typeof args.code === 'string' ? plainLines(args.code) : undefined;
    const lead = `${this.#paint('cyan', '●')} ${this.#paint('bold', oneLine(name, 64))} `;
    this.#line(path, lead, code ? '' : subjectOf(args));
    if (code) this.#block(path, code.slice(0, MAX_CODE_LINES));
    if (code && code.length > MAX_CODE_LINES) {
      this.#block(path, [`… ${plural(code.length - MAX_CODE_LINES, 'more line')}${this.#hint}`]);
    }
    this.last = key;
  }

  progress({ path, id, progress }: EventOf<'tool-progress'>): void {
    const call = this.#open.get(`${path} ${id}`);
    if (!call || !isRecord(progress) || typeof progress.output !== 'string') return;
    const lines = plainLines(progress.output);
    if (!this.#screen) {
      this.#block(path, lines);
      return;
    }
    call.lines += lines.length;
    call.tail = [...call.tail, ...lines].slice(-MAX_OUTPUT_LINES);
    this.#screen.output(call.tail);
  }

  finished(event: EventOf<'tool-finished'>): void {
    const { path, id, name, status, parentCall } = event;
    const key = `${path} ${id}`;
    const { tail = [], lines = 0, nested = 0 } = this.#open.get(key) ?? {};
    this.#open.delete(key);
    this.#screen?.output([]);
    const outcome = outcomeOf(name, status, textOf(event.content), lines > 0);
    const hasFailed = status !== 'ok' || /^(?:exit code [1-9]|killed)/.test(outcome);
    const style = hasFailed ? 'red' : 'dim';
    if (parentCall) {
      const parent = this.#open.get(`${path} ${parentCall}`);
      if (parent && ++parent.nested > MAX_NESTED_CALLS && !hasFailed) return;
      const subject = oneLine(subjectOf(event.args ?? {}), 40);
      this.#line(path, this.#paint('dim', '  ├ '), `${name} ${subject}: ${outcome}`, style);
      if (hasFailed) this.#block(path, tail);
      return;
    }
    const label = this.last === key ? '' : `${name}: `;
    const earlier = lines - tail.length;
    this.#block(path, [...(earlier > 0 ? [`… ${plural(earlier, 'earlier line')}${this.#hint}`] : []), ...tail]);
    if (nested > MAX_NESTED_CALLS)
      this.#line(path, this.#paint('dim', '  ├ '), `${plural(nested, 'call')} in all`, 'dim');
    this.#line(path, this.#paint('dim', '  └ '), label + outcome, style);
  }

  #block(path: string | undefined, lines: readonly string[]): void {
    const { last } = this;
    for (const line of lines) this.#line(path, this.#paint('dim', '  │ '), line, 'dim', true);
    this.last = last;
  }
}
