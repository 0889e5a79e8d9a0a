/** Terms, and what each occurrence of one counts for. */
type Field = readonly [terms: readonly string[], weight: number];

/** A posting is one small integer: the document's number, and below it the term's count in tenths. */
const COUNT_BITS = 8;
const MAX_COUNT = 2 ** COUNT_BITS - 1;
/** BM25's `k1` and `b`. */
const SATURATION = 1;
const LENGTH_EFFECT = 0.5;

/** BM25's weight for a term that `found` of `all` documents have. */
export function rarity(found: number, all: number): number {
  return Math.log(1 + (all - found + 0.5) / (found + 0.5));
}

/** An inverted index that scores with BM25. It gives its documents numbers from 0, and keeps none of their text. */
export class TextIndex {
  readonly #postings = new Map<string, number[]>();
  readonly #lengths: number[] = [];
  /** Every term between line breaks, since one string is searched far sooner than many. Made when first needed. */
  #vocabulary: string | undefined;
  #documents = 0;
  #totalLength = 0;
  #postingCount = 0;

  /** An estimate of the memory that it holds. */
  get bytes(): number {
    return this.#postingCount * 11 + this.#postings.size * 145 + this.#lengths.length * 8;
  }

  /** The terms that hold `part`, in which a line break stands for a term's beginning or end. */
  termsWith(part: string): string[] {
    this.#vocabulary ??= ['', ...this.#postings.keys(), ''].join('\n');
    const all = this.#vocabulary;
    const terms: string[] = [];
    for (let at = all.indexOf(part); at >= 0 && at < all.length - 1; ) {
      const end = all.indexOf('\n', at + 1);
      terms.push(all.slice(all.lastIndexOf('\n', at) + 1, end));
      at = all.indexOf(part, end);
    }
    return terms;
  }

  /** How many documents have the term. */
  count(term: string): number {
    return this.#postings.get(term)?.length ?? 0;
  }

  /** Gives the document's number. */
  add(...fields: Field[]): number {
    const document = this.#lengths.length;
    const first = document * (MAX_COUNT + 1);
    let length = 0;
    for (const [terms, weight] of fields) {
      const tenths = Math.round(weight * 10);
      length += terms.length * weight;
      for (const term of terms) {
        const postings = this.#postings.get(term);
        const last = postings?.[postings.length - 1] ?? -1;
        if (postings && last >= first) {
          postings[postings.length - 1] = Math.min(last + tenths, first + MAX_COUNT);
          continue;
        }
        if (postings) postings.push(first + tenths);
        else this.#postings.set(term, [first + tenths]);
        if (!postings && this.#vocabulary) this.#vocabulary += `${term}\n`;
        this.#postingCount++;
      }
    }
    this.#lengths.push(length);
    this.#documents++;
    this.#totalLength += length;
    return document;
  }

  /** Removes documents, and the terms that only they had. It goes through the whole index, so give it all at once. */
  remove(documents: readonly number[]): void {
    if (documents.length === 0) return;
    this.#vocabulary = undefined;
    const isGone = new Uint8Array(this.#lengths.length);
    for (const document of documents) {
      isGone[document] = 1;
      this.#totalLength -= this.#lengths[document] as number;
      this.#documents--;
    }
    for (const [term, postings] of this.#postings) {
      let kept = 0;
      for (const posting of postings) if (!isGone[posting >>> COUNT_BITS]) postings[kept++] = posting;
      this.#postingCount -= postings.length - kept;
      postings.length = kept;
      if (kept === 0) this.#postings.delete(term);
    }
  }

  /** Calls `visit` with the score of each document that has the term. `found` is the count that sets its rarity. */
  match(term: string, visit: (document: number, score: number) => void, found = this.count(term)): void {
    const postings = this.#postings.get(term);
    if (!postings) return;
    const lengths = this.#lengths;
    const most = rarity(found, this.#documents) * (SATURATION + 1);
    const perLength = (SATURATION * LENGTH_EFFECT * this.#documents) / this.#totalLength;
    for (const posting of postings) {
      const document = posting >>> COUNT_BITS;
      const count = (posting & MAX_COUNT) / 10;
      const damping = SATURATION * (1 - LENGTH_EFFECT) + perLength * (lengths[document] as number);
      visit(document, (most * count) / (count + damping));
    }
  }
}
