import { type CliOutput, columnsIn, isScreen, painter } from './output.js';
import { fitted, oneLine, widthOf } from './text.js';

const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 100;
const MAX_TAIL_ROWS = 4;

/** The rows of the line that is being typed, and the cursor's place in them. */
export interface Field {
  readonly rows: readonly string[];
  readonly row: number;
  readonly column: number;
}

/**
 * Scrolling output with a live part below it: the unfinished line, a command's output, a spinner and the input.
 * On anything but a terminal it only passes the output on.
 */
export class Screen implements CliOutput {
  readonly #output: CliOutput;
  readonly #isLive: boolean;
  #done = '';
  #tail = '';
  #running: readonly string[] = [];
  #status: { readonly label: string; readonly since: number } | undefined;
  #field: (() => Field) | undefined;
  /** The live rows above the cursor, and its own row up to it. */
  #drawn: number[] | undefined;
  #spinner: NodeJS.Timeout | undefined;
  #due: NodeJS.Immediate | undefined;

  constructor(output: CliOutput) {
    this.#output = output;
    this.#isLive = isScreen(output);
  }

  get isTTY(): boolean {
    return this.#output.isTTY === true;
  }

  get columns(): number {
    return columnsIn(this.#output);
  }

  write(text: string): void {
    if (!this.#isLive) return void this.#output.write(text);
    let all = this.#tail + text;
    // The live part can be erased only while it fits on the screen.
    if (widthOf(all.slice(all.lastIndexOf('\n') + 1)) > MAX_TAIL_ROWS * this.columns) all += '\n';
    const end = all.lastIndexOf('\n') + 1;
    this.#tail = all.slice(end);
    this.above(all.slice(0, end));
  }

  /** Writes whole lines above the unfinished one. */
  above(lines: string): void {
    if (this.#isLive) this.#done += lines;
    else this.#output.write(lines);
    this.refresh();
  }

  /** Shows a spinner with this label, or with none hides it. */
  status(label?: string): void {
    if (label === undefined) this.#running = [];
    if (!this.#isLive || label === this.#status?.label) return;
    this.#status = label === undefined ? undefined : { label, since: this.#status?.since ?? Date.now() };
    clearInterval(this.#spinner);
    if (label !== undefined) this.#spinner = setInterval(this.refresh, FRAME_MS).unref();
    this.refresh();
  }

  /** Shows the latest lines of a running command, until they are replaced. */
  output(lines: readonly string[]): void {
    this.#running = lines;
    this.refresh();
  }

  field(render: (() => Field) | undefined): void {
    this.#field = render;
    this.refresh();
  }

  /** Draws soon, once for any number of changes. */
  readonly refresh = (): void => {
    if (this.#isLive) this.#due ??= setImmediate(() => this.flush());
  };

  clear(): void {
    this.#output.write('\x1b[H\x1b[2J');
    this.#drawn = undefined;
    this.refresh();
  }

  /** Draws now. */
  flush(): void {
    if (!this.#isLive) return;
    clearImmediate(this.#due);
    this.#due = undefined;
    const field = this.#field?.();
    // Terminals disagree on the width of some emoji, and a row that wrapped unseen would never be erased.
    const running = this.#running.map((line) =>
      unwrapped(painter(this.#output)('dim', `  │ ${fitted(line, this.columns - 5)}`)),
    );
    const upper = [this.#tail, ...running, this.#statusLine()].filter(Boolean);
    const live = [...upper, ...(field?.rows ?? [])];
    const back = field ? `${up(field.rows.length - 1 - field.row)}\x1b[${field.column + 1}G` : '';
    this.#output.write(this.#erase() + this.#done + live.join('\n') + back);
    this.#done = '';
    const widths = live.map(widthOf);
    this.#drawn = field ? [...widths.slice(0, upper.length + field.row), field.column + 1] : widths;
  }

  /** Leaves only the output, ending in a line break. */
  close(): void {
    if (this.#tail) this.write('\n');
    this.status();
    this.#field = undefined;
    this.flush();
  }

  /** Rows are counted at today's width, since terminals reflow them when resized. */
  #erase(): string {
    if (!this.#drawn?.length) return '';
    const rows = this.#drawn.reduce((sum, width) => sum + Math.max(1, Math.ceil(width / this.columns)), 0);
    // From the second column, since tmux copies the screen to its history when that is erased from the top corner.
    return `\r${up(rows - 1)}\x1b[K\x1b[C\x1b[J\r`;
  }

  #statusLine(): string {
    if (!this.#status) return '';
    const ms = Date.now() - this.#status.since;
    const paint = painter(this.#output);
    const text = oneLine(this.#status.label, this.columns - 10) + (ms >= 2000 ? ` ${Math.floor(ms / 1000)}s` : '');
    return `${paint('cyan', FRAMES.charAt(Math.floor(ms / FRAME_MS) % FRAMES.length))} ${paint('dim', text)}`;
  }
}

const up = (rows: number): string => (rows > 0 ? `\x1b[${rows}A` : '');
const unwrapped = (row: string): string => `\x1b[?7l${row}\x1b[?7h`;
