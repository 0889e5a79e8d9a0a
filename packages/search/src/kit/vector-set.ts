import { bestOf, type Neighbour } from './scores.js';

/** Up to this many vectors, each is compared with the query. Past it, their signs choose a short list first. */
const EXACT_UP_TO = 4096;
const SHORT_LIST = 2000;

/** A vector in one byte a dimension. Only its direction is kept. */
export function quantize(vector: Float32Array): Int8Array {
  const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  const bytes = new Int8Array(vector.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = Math.round(((vector[at] as number) * 127) / largest);
  return bytes;
}

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** Vectors of one size in memory, each for a document. A document may have several. */
export class VectorSet {
  readonly #dimensions: number;
  readonly #words: number;
  readonly #documents: number[] = [];
  /** For each vector, what makes its length 1. */
  readonly #scales: number[] = [];
  #values = new Int8Array(0);
  /** A bit for each dimension of the first `#signed` vectors: whether the value is above `#centre`. */
  #signs = new Int32Array(0);
  #signed = 0;
  #centre: Float32Array | undefined;

  constructor(dimensions: number) {
    this.#dimensions = dimensions;
    this.#words = Math.ceil(dimensions / 32);
  }

  get bytes(): number {
    return this.#values.byteLength + this.#signs.byteLength + this.#documents.length * 20;
  }

  add(document: number, vector: Int8Array): void {
    const start = this.#documents.length * this.#dimensions;
    if (start === this.#values.length) {
      const grown = new Int8Array(Math.ceil(this.#documents.length * 1.3 + 8) * this.#dimensions);
      grown.set(this.#values);
      this.#values = grown;
    }
    this.#values.set(vector, start);
    let squares = 0;
    for (let at = 0; at < vector.length; at++) squares += (vector[at] as number) ** 2;
    this.#scales.push(squares > 0 ? 1 / Math.sqrt(squares) : 0);
    this.#documents.push(document);
  }

  remove(documents: ReadonlySet<number>): void {
    const size = this.#dimensions;
    let kept = 0;
    for (const [row, document] of this.#documents.entries()) {
      if (documents.has(document)) {
        this.#signed = Math.min(this.#signed, kept);
        continue;
      }
      if (kept < row) this.#values.copyWithin(kept * size, row * size, (row + 1) * size);
      this.#scales[kept] = this.#scales[row] as number;
      this.#documents[kept++] = document;
    }
    this.#values.fill(0, kept * size);
    this.#documents.length = kept;
    this.#scales.length = kept;
  }

  /** The vectors nearest to a query of length 1, nearest first. */
  nearest(query: Float32Array, limit: number): Neighbour[] {
    const all = this.#documents.length;
    const rows = all > EXACT_UP_TO ? this.#shortList(query) : Array.from({ length: all }, (_, row) => row);
    // Raised by 2, since `bestOf` leaves out what is not above zero.
    const scores = Float32Array.from(rows, (row) => 2 + this.#cosine(row, query));
    return bestOf(scores, limit).map((at) => ({
      document: this.#documents[rows[at] as number] as number,
      similarity: (scores[at] as number) - 2,
    }));
  }

  #cosine(row: number, query: Float32Array): number {
    const values = this.#values;
    let sum = 0;
    for (let at = 0, from = row * query.length; at < query.length; at++) {
      sum += (query[at] as number) * (values[from + at] as number);
    }
    return sum * (this.#scales[row] as number);
  }

  /** The rows whose signs agree most with the query's. */
  #shortList(query: Float32Array): number[] {
    const [all, words] = [this.#documents.length, this.#words];
    this.#signNew();
    const signs = this.#signs;
    const asked = new Int32Array(words);
    this.#sign(query, 0, 1, asked, 0);
    const distances = new Uint16Array(all);
    const counts = new Uint32Array(this.#dimensions + 1);
    for (let row = 0, from = 0; row < all; row++) {
      let distance = 0;
      for (let word = 0; word < words; word++)
        distance += countBits((asked[word] as number) ^ (signs[from++] as number));
      distances[row] = distance;
      (counts[distance] as number)++;
    }
    let [farthest, room] = [0, SHORT_LIST];
    while (room > (counts[farthest] as number)) room -= counts[farthest++] as number;
    const rows: number[] = [];
    for (let row = all - 1; row >= 0; row--) {
      const distance = distances[row] as number;
      if (distance < farthest || (distance === farthest && room-- > 0)) rows.push(row);
    }
    return rows;
  }

  #signNew(): void {
    const [size, words] = [this.#dimensions, this.#words];
    const needed = (this.#values.length / size) * words;
    if (this.#signs.length < needed) {
      const grown = new Int32Array(needed);
      grown.set(this.#signs);
      this.#signs = grown;
    }
    for (let row = this.#signed; row < this.#documents.length; row++) {
      this.#sign(this.#values, row * size, this.#scales[row] as number, this.#signs, row * words);
    }
    this.#signed = this.#documents.length;
  }

  #sign(values: Float32Array | Int8Array, from: number, scale: number, signs: Int32Array, to: number): void {
    this.#centre ??= this.#mean();
    const centre = this.#centre;
    for (let word = 0, at = 0; word < this.#words; word++) {
      let bits = 0;
      for (const end = Math.min(at + 32, centre.length); at < end; at++) {
        bits = (bits << 1) | Number((values[from + at] as number) * scale > (centre[at] as number));
      }
      signs[to + word] = bits;
    }
  }

  /** Of a sample. Many models give all texts the same sign in some dimensions, which would then tell nothing apart. */
  #mean(): Float32Array {
    const mean = new Float32Array(this.#dimensions);
    for (let sample = 0; sample < EXACT_UP_TO; sample++) {
      const row = Math.floor((sample * this.#documents.length) / EXACT_UP_TO);
      const scale = (this.#scales[row] as number) / EXACT_UP_TO;
      for (let at = 0; at < mean.length; at++) {
        (mean[at] as number) += (this.#values[row * mean.length + at] as number) * scale;
      }
    }
    return mean;
  }
}
