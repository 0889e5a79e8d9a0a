/** What an owner that is not used for this long has in the cache is dropped, so that deleted text does not linger. */
const IDLE_MS = 10 * 60_000;
const BYTES_EACH = 1500;

/** Holds a value for each of the owners that were used last, up to a size in all. The very last always stays. */
export class OwnerCache<Value> {
  readonly #entries = new Map<string, { readonly value: Value; bytes: number; usedAt: number }>();
  readonly #maxBytes: number;
  readonly #create: (owner: string) => Value;
  #bytes = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(maxBytes: number, create: (owner: string) => Value) {
    this.#maxBytes = maxBytes;
    this.#create = create;
  }

  get(owner: string): Value {
    const entry = this.#entries.get(owner) ?? { value: this.#create(owner), bytes: 0, usedAt: 0 };
    entry.usedAt = Date.now();
    this.#entries.delete(owner);
    this.#entries.set(owner, entry);
    if (entry.bytes === 0) this.resize(owner, 0);
    this.#sweepLater();
    return entry.value;
  }

  /** Records the size of an owner's value, and makes room for it. */
  resize(owner: string, bytes: number): void {
    const entry = this.#entries.get(owner);
    if (!entry) return;
    this.#bytes += bytes + BYTES_EACH - entry.bytes;
    entry.bytes = bytes + BYTES_EACH;
    for (const other of this.#entries.keys()) {
      if (this.#bytes <= this.#maxBytes) break;
      if (other !== owner) this.#delete(other);
    }
  }

  #delete(owner: string): void {
    this.#bytes -= this.#entries.get(owner)?.bytes ?? 0;
    this.#entries.delete(owner);
  }

  #sweepLater(): void {
    if (this.#timer || this.#entries.size === 0) return;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      for (const [owner, { usedAt }] of this.#entries) {
        if (Date.now() - usedAt < IDLE_MS) break;
        this.#delete(owner);
      }
      this.#sweepLater();
    }, IDLE_MS / 10).unref();
  }
}
