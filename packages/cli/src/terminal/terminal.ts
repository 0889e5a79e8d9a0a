import { createInterface, type Key } from 'node:readline';
import { messageOf, onAbort } from '@x/agent-base';
import { Editor } from './editor.js';
import { KeyQueue } from './key-queue.js';
import { type CliInput, listenToKeys } from './keyboard.js';
import { type CliOutput, isScreen, type Paint, painter, type Style } from './output.js';
import { Screen } from './screen.js';
import { neutralise, plural, widthOf, wrap } from './text.js';

const PROMPT = '> ';
const MAX_ECHO_LINES = 12;

/** The callbacks of a program that keeps the keyboard. */
export interface Listener {
  readonly history: readonly string[];
  /** A message was entered, as opposed to the answer to a question. */
  entered(text: string): void;
  /** Offers a line that nobody is waiting for. One that is not taken goes to the next `read`. */
  unasked(text: string): boolean;
  interrupt(): void;
  end(): void;
  /** The line that Alt and this key stand for. */
  shortcut(key: string): string | undefined;
  /** What the word before the cursor could become. */
  completions(word: string, text: string): readonly string[] | Promise<readonly string[]>;
  /** Ctrl-O. */
  expand(): void;
  /** Ctrl-V. Gives the path of the clipboard's image. */
  pasteImage(): Promise<string | undefined>;
}

/** A screen and a keyboard. Without a real terminal it reads and writes plain lines. */
export class Terminal {
  readonly screen: Screen;
  readonly paint: Paint;
  readonly #input: CliInput;
  readonly #output: CliOutput;
  readonly #waiting: string[] = [];
  readonly #keys = new KeyQueue(() => this.#typed());
  #listener: Listener | undefined;
  #reader: { readonly question?: string; resolve(line: string | undefined): void } | undefined;
  #stop: (() => void) | undefined;
  #hasEnded = false;
  #editor: Editor | undefined;
  /** Set while the editor holds a message that was begun before the question was put. It is no answer to that. */
  #isDrafting = false;

  constructor(input: CliInput, output: CliOutput) {
    this.#input = input;
    this.#output = output;
    this.screen = new Screen(output);
    this.paint = painter(output);
  }

  get #edits(): boolean {
    return this.#input.isTTY === true && isScreen(this.#output);
  }

  /** Writes a paragraph of plain text. */
  say(text: string, style?: Style): void {
    const rows = wrap(neutralise(text), this.screen.isTTY ? this.screen.columns - 1 : Infinity);
    this.screen.above(rows.map((row) => `${style ? this.paint(style, row) : row}\n`).join(''));
  }

  /** Keeps the keyboard until `close`. Without this it is held only during a `read`. */
  listen(listener: Listener): void {
    this.#listener = listener;
    this.#attach();
  }

  /** The next message or, with a `question`, its answer. It gives nothing at the end of input or on an abort. */
  async read({ question, signal }: { question?: string; signal?: AbortSignal } = {}): Promise<string | undefined> {
    if (signal?.aborted) return undefined;
    // What a person typed before a question was put is no answer to it.
    const mayUseWaiting = question === undefined || !this.#input.isTTY;
    if (mayUseWaiting && this.#waiting.length > 0) return this.#waiting.shift();
    if (this.#hasEnded) return undefined;
    if (!this.#edits && (question || this.#input.isTTY)) this.screen.write(question ?? PROMPT);
    const line = new Promise<string | undefined>((resolve) => {
      this.#reader = { question, resolve };
    });
    this.#isDrafting = question !== undefined && this.#hasDraft;
    if (this.#isDrafting)
      this.say(`${question}comes next. First send your message, or clear it with Ctrl-C.`, 'yellow');
    const forget = signal && onAbort(signal, () => this.#reader?.resolve(undefined));
    this.#attach();
    this.screen.refresh();
    try {
      return await line;
    } finally {
      forget?.();
      this.#isDrafting = false;
      this.#reader = undefined;
      if (!this.#listener) this.#detach();
      this.screen.refresh();
    }
  }

  close(): void {
    this.#detach();
    this.screen.close();
  }

  #attach(): void {
    this.#stop ??= this.#edits ? this.#attachEditor() : this.#attachLines();
  }

  #detach(): void {
    this.#stop?.();
    this.#stop = this.#editor = undefined;
  }

  #attachLines(): () => void {
    const lines = createInterface({ input: this.#input, terminal: false });
    lines.on('line', (line) => this.#deliver(line)).on('close', this.#end);
    return () => lines.off('close', this.#end).close();
  }

  #attachEditor(): () => void {
    const editor = new Editor(this.#listener?.history ?? []);
    this.#editor = editor;
    const listen = (): (() => void) =>
      listenToKeys(this.#input, this.#output, {
        key: (sequence, key) => {
          // These three must work while a slow key holds up the others.
          if (key.ctrl && key.name === 'z') suspend();
          else if (key.ctrl && key.name === 'c') this.#clearOrInterrupt(editor);
          else if (key.name === 'escape') this.#escape();
          else this.#keys.add((signal) => this.#press(editor, sequence, key, signal));
        },
        paste: (text) => this.#keys.add(() => void editor.insert(text)),
        end: this.#end,
      });
    const show = (): void => this.screen.field(() => editor.layOut(this.#prompt(), this.screen.columns));
    const suspend = (): void => {
      if (process.platform === 'win32') return;
      this.screen.close();
      stop();
      // The whole job, as the terminal would. It returns when the job is continued.
      process.kill(0, 'SIGTSTP');
      stop = listen();
      show();
    };
    let stop = listen();
    show();
    process.on('SIGWINCH', this.screen.refresh);
    return () => {
      process.off('SIGWINCH', this.screen.refresh);
      this.screen.field(undefined);
      stop();
    };
  }

  get #hasDraft(): boolean {
    return !!this.#editor?.text || !this.#keys.isEmpty;
  }

  #typed(): void {
    if (!this.#hasDraft) this.#isDrafting = false;
    this.screen.refresh();
  }

  get #question(): string | undefined {
    return this.#isDrafting ? undefined : this.#reader?.question;
  }

  #prompt(): string {
    const question = this.#question;
    return question ? this.paint('yellow', question) : this.paint('green', PROMPT);
  }

  #press(editor: Editor, sequence: string | undefined, key: Key, signal: AbortSignal): Promise<void> | undefined {
    const { name = '', ctrl, meta } = key;
    const isEnter = name === 'return' || name === 'enter';
    const shortcut = meta && !this.#reader?.question ? this.#listener?.shortcut(name) : undefined;
    if (ctrl && name === 'd' && editor.text === '') this.#end();
    else if (ctrl && name === 'l') this.screen.clear();
    else if (ctrl && name === 'o') this.#listener?.expand();
    else if (ctrl && name === 'v') return this.#pasteImage(editor, signal);
    else if (shortcut) this.#submit(shortcut);
    else if (name === 'tab') return this.#complete(editor, signal);
    else if (!isEnter) editor.press(sequence, key);
    else if (meta) editor.insert('\n');
    else if (editor.text.endsWith('\\')) {
      editor.press('', { ctrl: true, name: 'e' });
      editor.press('', { name: 'backspace' });
      editor.insert('\n');
    } else {
      const remember = !this.#question;
      const text = editor.take({ remember });
      if (remember && text.trim()) this.#listener?.entered(text);
      this.#submit(text);
    }
    return undefined;
  }

  get #isIdle(): boolean {
    return this.#reader !== undefined && !this.#reader.question;
  }

  #clearOrInterrupt(editor: Editor): void {
    if ((this.#isIdle || this.#isDrafting) && this.#hasDraft) {
      this.#keys.clear();
      editor.clear();
    } else this.#interrupt();
    this.#typed();
  }

  #escape(): void {
    if (!this.#isIdle) this.#interrupt();
  }

  #interrupt(): void {
    if (this.#listener) this.#listener.interrupt();
    // Raw mode keeps the terminal from sending the signal.
    else process.kill(process.pid, 'SIGINT');
  }

  async #complete(editor: Editor, signal: AbortSignal): Promise<void> {
    const { text, word } = editor;
    const found = (await this.#listener?.completions(word, text)) ?? [];
    if (signal.aborted) return;
    const [first = '', ...others] = found;
    const letters = [...first];
    const shared = letters
      .slice(
        0,
        letters.findLastIndex((_, at) => others.every((one) => one.startsWith(letters.slice(0, at + 1).join('')))) + 1,
      )
      .join('');
    if (found.length === 1) editor.replaceWord(first.endsWith('/') ? first : `${first} `);
    else if (shared.startsWith(word) && shared !== word) editor.replaceWord(shared);
    else if (found.length > 1) this.say(found.slice(0, 60).join('  '), 'dim');
    else if (!word.startsWith('@')) editor.insert('\t');
  }

  async #pasteImage(editor: Editor, signal: AbortSignal): Promise<void> {
    const path = await this.#listener?.pasteImage().catch((error) => this.say(messageOf(error), 'yellow'));
    if (path && !signal.aborted) editor.insert(`${editor.word ? ' ' : ''}${path.replaceAll(' ', '\\ ')} `);
  }

  #submit(text: string): void {
    const prompt = this.#prompt();
    const lines = neutralise(text).trimEnd().split('\n');
    const more = lines.length - MAX_ECHO_LINES;
    const shown = lines
      .slice(0, MAX_ECHO_LINES)
      .flatMap((line) => wrap(line, this.screen.columns - widthOf(prompt) - 1));
    const rows = [
      ...shown.map((row) => this.paint('bold', row)),
      ...(more > 0 ? [`… ${plural(more, 'more line')}`] : []),
    ];
    this.screen.above(`${prompt}${rows.join(`\n${' '.repeat(widthOf(prompt))}`)}\n`);
    this.#deliver(text);
  }

  #deliver(line: string): void {
    const reader = this.#isDrafting ? undefined : this.#reader;
    if (reader) {
      this.#reader = undefined;
      reader.resolve(line);
    } else if (!(this.#input.isTTY && this.#listener?.unasked(line))) this.#waiting.push(line);
  }

  readonly #end = (): void => {
    this.#hasEnded = true;
    this.#reader?.resolve(undefined);
    // A pipe ends long before its lines have been dealt with.
    if (this.#input.isTTY) this.#listener?.end();
  };
}
