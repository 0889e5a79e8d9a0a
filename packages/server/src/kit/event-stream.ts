/** Proxies close a response that is silent for a minute or so. */
const KEEP_ALIVE_MS = 15_000;
/** A client that reads nothing for this many keep-alive periods is dropped. */
const MAX_STALLS = 4;
const MAX_WAITING_CHARACTERS = 65_536;
/** Each write to a socket costs more than the events in it, so those that come this close together share one. */
const BATCH_MS = 15;
const encoder = new TextEncoder();

/** The body of one response of server-sent events. It holds its writer back while the client does not read. */
export class EventStream {
  readonly body: ReadableStream<Uint8Array>;
  readonly #onClose: () => void;
  readonly #timer = setInterval(() => this.#tick(), KEEP_ALIVE_MS);
  #controller: ReadableStreamDefaultController<Uint8Array> | undefined;
  #waiting = '';
  #stalls = 0;
  #flushedAt = -Infinity;
  #batch: ReturnType<typeof setTimeout> | undefined;
  #wake: (() => void) | undefined;

  /** `onClose` is called once: when the stream is ended, the client has left, or it was dropped. */
  constructor(onClose: () => void) {
    this.#onClose = onClose;
    this.body = new ReadableStream({
      start: (controller) => {
        this.#controller = controller;
      },
      pull: () => {
        this.#stalls = 0;
        this.#flushSoon();
      },
      cancel: () => void this.#close(),
    });
  }

  get isOpen(): boolean {
    return this.#controller !== undefined;
  }

  /** Gives a promise if the writer must wait before it writes more. */
  write(frames: string): Promise<void> | undefined {
    if (!this.#controller) return;
    this.#waiting += frames;
    if (this.#hasRoom) this.#flushSoon();
    else if (this.#waiting.length > MAX_WAITING_CHARACTERS) return new Promise((resolve) => (this.#wake = resolve));
  }

  end(frames: string): void {
    this.#waiting += frames;
    this.#flush();
    this.#close()?.close();
  }

  get #hasRoom(): boolean {
    return (this.#controller?.desiredSize ?? 0) > 0;
  }

  #flushSoon(): void {
    if (this.#waiting === '') return;
    const wait = this.#flushedAt + BATCH_MS - performance.now();
    if (wait <= 0 || this.#waiting.length > MAX_WAITING_CHARACTERS) this.#flush();
    else this.#batch ??= setTimeout(() => this.#flush(), wait);
  }

  #flush(): void {
    clearTimeout(this.#batch);
    this.#batch = undefined;
    this.#flushedAt = performance.now();
    const frames = this.#waiting;
    // Emptied first, since `enqueue` can call `pull`.
    this.#waiting = '';
    if (frames) this.#controller?.enqueue(encoder.encode(frames));
    this.#wake?.();
  }

  #tick(): void {
    if (this.#hasRoom) this.write(': waiting\n\n');
    else if (++this.#stalls >= MAX_STALLS) this.#close()?.error(new Error('The client has stopped reading.'));
  }

  #close(): ReadableStreamDefaultController<Uint8Array> | undefined {
    const controller = this.#controller;
    if (!controller) return undefined;
    this.#controller = undefined;
    clearInterval(this.#timer);
    clearTimeout(this.#batch);
    this.#wake?.();
    this.#onClose();
    return controller;
  }
}
