import { AgentError, checkRange } from '@x/agent-base';
import type { KeyValueEntry } from './entry.js';
import { entriesOf, type KeyValueSnapshot, MAX_TIME, SNAPSHOT_VERSION } from './snapshot.js';

/** The bounds of a store. Sizes are bytes of UTF-8. */
export interface KeyValueLimits {
  /** Default 10,000. */
  readonly maxEntries?: number;
  /** All keys and values together. Default 10,000,000. */
  readonly maxBytes?: number;
  /** Default 256. */
  readonly maxKeyBytes?: number;
  /** Default 1,000,000. */
  readonly maxValueBytes?: number;
}

interface Slot {
  readonly entry: KeyValueEntry;
  readonly keyBytes: number;
  readonly valueBytes: number;
}

/** A bounded key-value store with expiry. When full it refuses a write, and never evicts. It sets no timers. */
export class KeyValueStore {
  readonly limits: Required<KeyValueLimits>;
  #slots = new Map<string, Slot>();
  #bytes = { keys: 0, values: 0 };
  /** Nothing expires before this, which spares most calls a sweep. */
  #nextExpiry = Infinity;

  constructor(limits: KeyValueLimits = {}) {
    const { maxEntries = 10_000, maxBytes = 10_000_000, maxKeyBytes = 256, maxValueBytes = 1_000_000 } = limits;
    this.limits = { maxEntries, maxBytes, maxKeyBytes, maxValueBytes };
    checkRange(this.limits, 1);
  }

  /** Stores a value. It replaces any earlier value and its expiry. */
  put(key: string, value: string, ttlSeconds?: number): KeyValueEntry {
    const updatedAt = Date.now();
    if (ttlSeconds === undefined) return this.#insert({ key, value, updatedAt });
    const expiresAt = updatedAt + Math.ceil(ttlSeconds * 1000);
    if (!(ttlSeconds > 0 && expiresAt <= MAX_TIME)) {
      throw new AgentError(
        'invalid_input',
        `${ttlSeconds} seconds is no usable expiry. Leave it out to keep the value.`,
      );
    }
    return this.#insert({ key, value, updatedAt, expiresAt });
  }

  get(key: string): KeyValueEntry | undefined {
    const entry = this.#slots.get(key)?.entry;
    return entry && !hasExpired(entry, Date.now()) ? entry : undefined;
  }

  /** The entries whose keys begin with `prefix`, oldest write first. */
  list(prefix = ''): KeyValueEntry[] {
    this.#sweep();
    return Array.from(this.#slots.values(), ({ entry }) => entry).filter(({ key }) => key.startsWith(prefix));
  }

  /** Returns whether the key was there. */
  delete(key: string): boolean {
    const existed = this.get(key) !== undefined;
    this.#remove(key);
    return existed;
  }

  /** Returns how many entries there were. */
  clear(): number {
    const entries = this.list();
    for (const { key } of entries) this.#remove(key);
    return entries.length;
  }

  /** The bytes in use. */
  bytes(): { all: number; keys: number; values: number } {
    this.#sweep();
    const { keys, values } = this.#bytes;
    return { all: keys + values, keys, values };
  }

  snapshot(): KeyValueSnapshot {
    return { version: SNAPSHOT_VERSION, entries: this.list() };
  }

  /** Replaces the contents with a snapshot's. One that is damaged or too large changes nothing. */
  restore(snapshot: KeyValueSnapshot): void {
    const next = new KeyValueStore(this.limits);
    for (const entry of entriesOf(snapshot)) if (!hasExpired(entry, Date.now())) next.#insert(entry);
    this.#slots = next.#slots;
    this.#bytes = next.#bytes;
    this.#nextExpiry = next.#nextExpiry;
  }

  #insert(entry: KeyValueEntry): KeyValueEntry {
    const { key, value, expiresAt = Infinity } = entry;
    const { maxEntries, maxBytes, maxKeyBytes, maxValueBytes } = this.limits;
    if (key === '') throw new AgentError('invalid_input', 'A key cannot be empty.');
    const keyBytes = measure('key', key, maxKeyBytes);
    const valueBytes = measure('value', value, maxValueBytes);
    const fits = (): boolean => {
      const old = this.#slots.get(key);
      const growth = old ? valueBytes - old.valueBytes : keyBytes + valueBytes;
      const hasSlot = old !== undefined || this.#slots.size < maxEntries;
      return hasSlot && this.#bytes.keys + this.#bytes.values + growth <= maxBytes;
    };
    if (!fits()) this.#sweep();
    if (!fits()) {
      const use = `${this.#slots.size} of ${maxEntries} keys, ${this.bytes().all} of ${maxBytes} bytes`;
      throw new AgentError('too_large', `The memory has no room for this (${use}). Delete keys, or store less.`);
    }
    this.#remove(key);
    this.#slots.set(key, { entry: Object.freeze(entry), keyBytes, valueBytes });
    this.#bytes.keys += keyBytes;
    this.#bytes.values += valueBytes;
    this.#nextExpiry = Math.min(this.#nextExpiry, expiresAt);
    return entry;
  }

  #remove(key: string): void {
    const slot = this.#slots.get(key);
    if (!slot) return;
    this.#slots.delete(key);
    this.#bytes.keys -= slot.keyBytes;
    this.#bytes.values -= slot.valueBytes;
  }

  #sweep(): void {
    const now = Date.now();
    if (now < this.#nextExpiry) return;
    this.#nextExpiry = Infinity;
    for (const { entry } of this.#slots.values()) {
      if (hasExpired(entry, now)) this.#remove(entry.key);
      else this.#nextExpiry = Math.min(this.#nextExpiry, entry.expiresAt ?? Infinity);
    }
  }
}

function hasExpired({ expiresAt = Infinity }: KeyValueEntry, now: number): boolean {
  return expiresAt <= now;
}

function measure(what: string, text: string, limit: number): number {
  if (typeof text !== 'string') throw new AgentError('invalid_input', `A ${what} must be a string.`);
  const bytes = Buffer.byteLength(text);
  if (bytes > limit) throw new AgentError('too_large', `The ${what} has ${bytes} bytes. Keep it within ${limit}.`);
  return bytes;
}
