import type { AgentEvent, Citation } from '@x/agent-base';
import { CallLines } from './calls.js';
import { discardOf, noticeOf } from './describe.js';
import { MarkdownStream } from './markdown.js';
import { type CliOutput, columnsIn, isScreen, type Paint, painter, type Style } from './output.js';
import { fitted, neutralise, oneLine, widthOf, wrap } from './text.js';

/** Options of `CliEventPrinter`. */
export interface CliEventPrinterOptions {
  /** Whether the model's text is written as it streams. Default true. */
  readonly text?: boolean;
  /** Shown where output is cut, to say how to see the rest. */
  readonly expandHint?: string;
}

/** Writes a run's events for a person to read, as they happen. A terminal also gets colour and rendered Markdown. */
export class CliEventPrinter {
  readonly #output: CliOutput;
  readonly #paint: Paint;
  readonly #markdown: MarkdownStream | undefined;
  readonly #showsText: boolean;
  #midLine = false;
  /** A failed attempt is told of once the run goes on. If it ends the run, the error says the same. */
  #fault: { readonly path?: string; readonly reason: string } | undefined;
  readonly #calls: CallLines;

  constructor(output: CliOutput, { text = true, expandHint }: CliEventPrinterOptions = {}) {
    this.#output = output;
    this.#paint = painter(output);
    this.#markdown = isScreen(output) ? new MarkdownStream(output) : undefined;
    this.#showsText = text;
    this.#calls = new CallLines(output, (...line) => this.#line(...line), expandHint);
  }

  /** Pass this as `onEvent`. */
  readonly print = (event: AgentEvent): void => {
    const { path } = event;
    const fault = this.#fault;
    this.#fault = undefined;
    if (fault && event.type !== 'run-finished') this.#notice(fault.path, `Trying again. ${fault.reason}`, 'yellow');
    switch (event.type) {
      case 'text-delta':
        // Children write at the same time, so each one's text is shown whole, with its reply.
        if (!path && this.#showsText) this.#stream(neutralise(event.text));
        break;
      case 'reply':
        if (path && event.text.trim()) this.#line(path, '', event.text, 'dim');
        else if (!path && event.finish !== 'length') this.#endText();
        this.#notice(path, sourcesOf(event.meta?.citations), 'dim');
        break;
      case 'attempt-discarded':
        if (!path) this.#endText();
        if (this.#showsText && event.text && !path) this.#notice(path, discardOf(event.reason), 'yellow');
        else this.#fault = event;
        break;
      case 'tool-started':
        this.#calls.started(event);
        break;
      case 'tool-progress':
        this.#calls.progress(event);
        break;
      case 'tool-finished':
        this.#calls.finished(event);
        break;
      case 'approval-requested':
        if (!isScreen(this.#output)) this.#line(event.approval.path, '? ', `${event.approval.tool} needs approval`);
        break;
      case 'warning':
        this.#notice(path, event.message, 'yellow');
        break;
      case 'custom':
        this.#notice(path, noticeOf(event.name, event.data), 'magenta');
        break;
      case 'run-finished':
        if (!path) this.#endText();
        else if (event.error && event.outcome !== 'cancelled') this.#notice(path, event.error.message, 'red');
        break;
    }
  };

  #stream(text: string): void {
    if (text === '') return;
    this.#calls.last = undefined;
    if (this.#markdown) this.#markdown.push(text);
    else {
      this.#output.write(text);
      this.#midLine = !text.endsWith('\n');
    }
  }

  #endText(): void {
    this.#markdown?.end();
    if (this.#midLine) this.#write('');
  }

  #label(path: string | undefined): string {
    return path ? this.#paint('magenta', `[${oneLine(path, 40)}] `) : '';
  }

  #line(path: string | undefined, lead: string, text: string, style?: Style, exact = false): void {
    const start = this.#label(path) + lead;
    const rest = (exact ? fitted : oneLine)(text, Math.max(10, columnsIn(this.#output) - widthOf(start) - 1));
    this.#write(`${(start + (style ? this.#paint(style, rest) : rest)).trimEnd()}\n`);
  }

  #notice(path: string | undefined, text: string | undefined, style: Style): void {
    if (!text) return;
    const label = this.#label(path);
    const rows = wrap(neutralise(text), this.#output.isTTY ? columnsIn(this.#output) - widthOf(label) - 1 : Infinity);
    this.#write(rows.map((row) => `${label}${this.#paint(style, row)}\n`).join(''));
  }

  #write(lines: string): void {
    this.#markdown?.interrupt();
    this.#output.write((this.#midLine ? '\n' : '') + lines);
    this.#midLine = false;
    this.#calls.last = undefined;
  }
}

/** A reply's sources, one a line, each once. */
function sourcesOf(citations: readonly Citation[] = []): string | undefined {
  const byAddress = new Map(citations.map(({ url, title }) => [url ?? title, [title, url].filter(Boolean).join(': ')]));
  const lines = [...byAddress.values()].filter(Boolean).map((source) => `- ${source.replace(/\s+/g, ' ')}`);
  return lines.length > 0 ? ['Sources:', ...lines].join('\n') : undefined;
}
