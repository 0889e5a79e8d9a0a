import { bestOf, formsOf, rarity, TextIndex, termsOf } from '@x/search/kit';
import { DAY_MS, datePartsOf, datesIn } from './dates.js';

/** What each counts for, beside a message's own words. */
const WEIGHTS = {
  /** Another form of a word. */
  form: 0.5,
  /** The words of the two messages before it and the two after it. An answer often lacks those of its question. */
  before: [0.2, 0.2],
  question: 0.5,
  after: [0.2, 0.1],
  /** The best match for each word in its episode. */
  episode: 0.3,
  date: 1.5,
  /** The nearest meaning, beside the best match of words, and the part of it that the neighbours get. */
  meaning: 0.4,
  meaningSpread: 0.5,
  /** Factors, for a message whose speaker the query names, and for one that only asks. */
  speaker: 1.7,
  asking: 0.85,
} as const;

const MAX_EPISODE = 40;
const MAX_QUERY_TERMS = 32;
/** How a message says who speaks where several people share a conversation: `Ada: …`, perhaps after a `[time]`. */
const SPEAKER = /^(?:[[(][^\n\])]{0,40}[\])] ?)?([^\s:]{1,24}(?: [^\s:]{1,24})?): /;

const ASKS = 1;
const ENDS_ASKING = 2;

/** A run of messages of one session and one day. */
interface Episode {
  readonly dates: readonly string[];
  readonly day: number;
  size: number;
}

/** A term, its other forms, and how many messages have the commonest of them. */
interface QueryTerm {
  readonly term: string;
  readonly forms: readonly string[];
  readonly found: number;
}

/** Ranks messages by their words, their neighbours, their dates and their speakers. It numbers them from 0. */
export class MessageIndex {
  readonly #words = new TextIndex();
  readonly #speakers = new TextIndex();
  readonly #episodes: Episode[] = [];
  /** For each message. Its neighbour is -1 where it has none, and so is its episode once it is removed. */
  readonly #previous: number[] = [];
  readonly #next: number[] = [];
  readonly #episodeOf: number[] = [];
  readonly #marks: number[] = [];

  get bytes(): number {
    return this.#words.bytes + this.#speakers.bytes + this.#marks.length * 44 + this.#episodes.length * 200;
  }

  /** Adds a message that follows `previous` in its session, and gives its number. */
  add(text: string, at: number, previous = -1): number {
    const message = this.#words.add([termsOf(text), 1]);
    this.#speakers.add([termsOf(SPEAKER.exec(text)?.[1] ?? ''), 1]);
    const day = Math.floor(at / DAY_MS);
    let number = this.#episodeOf[previous] ?? -1;
    let episode = this.#episodes[number];
    if (episode?.day !== day || episode.size === MAX_EPISODE) {
      episode = { dates: datePartsOf(at), day, size: 0 };
      number = this.#episodes.push(episode) - 1;
    }
    episode.size++;
    this.#episodeOf.push(number);
    this.#previous.push(previous);
    this.#next.push(-1);
    if (previous >= 0) this.#next[previous] = message;
    const end = text.trimEnd().slice(-300);
    this.#marks.push((/[?？؟]/.test(end) ? ASKS : 0) | (/[?？؟]$/.test(end) ? ENDS_ASKING : 0));
    return message;
  }

  /** Removes all messages of some sessions. */
  remove(messages: readonly number[]): void {
    this.#words.remove(messages);
    this.#speakers.remove(messages);
    for (const message of messages) {
      (this.#episodes[this.#episodeOf[message] as number] as Episode).size--;
      this.#episodeOf[message] = -1;
    }
  }

  /** Each message's score. `closeness` is from the embedder. Those in `hidden` score nothing, nor help a neighbour. */
  score(query: string, closeness: ReadonlyMap<number, number> | undefined, hidden: readonly number[]): Float32Array {
    const terms = this.#termsOf(query);
    const own = new Float32Array(this.#marks.length);
    const episodeOf = this.#episodeOf;
    const ofEpisodes = new Float32Array(this.#episodes.length);
    const isHidden = new Uint8Array(own.length);
    for (const message of hidden) isHidden[message] = 1;
    // A message scores once for a term: by the term itself, or by the nearest form.
    const isDone = new Uint8Array(own.length);
    const ofTerm = new Float32Array(ofEpisodes.length);
    const visit = (message: number, score: number) => {
      if (isDone[message]) return;
      isDone[message] = 1;
      (own[message] as number) += score;
      const episode = episodeOf[message] as number;
      const gain = score - (ofTerm[episode] as number);
      if (gain <= 0) return;
      ofTerm[episode] = score;
      (ofEpisodes[episode] as number) += gain * WEIGHTS.episode;
    };
    const visitForm = (message: number, score: number) => visit(message, score * WEIGHTS.form);
    for (const { term, forms, found } of terms) {
      ofTerm.fill(0);
      isDone.set(isHidden);
      this.#words.match(term, visit);
      for (const form of forms) this.#words.match(form, visitForm, found);
    }

    const scores = new Float32Array(own.length);
    for (let message = 0; message < own.length; message++) {
      const score = own[message] as number;
      if (score > 0) this.#spread(scores, message, score, 1);
    }
    const ofDates = this.#dateScores(query);
    let highest = 0;
    for (let message = 0; message < scores.length; message++) {
      const episode = episodeOf[message] as number;
      if (episode < 0) continue;
      let score = scores[message] as number;
      if (score > 0) score += ofEpisodes[episode] as number;
      if (ofDates) score += ofDates[episode] as number;
      scores[message] = score;
      if (score > highest) highest = score;
    }
    for (const [message, value] of closeness ?? []) {
      if (!isHidden[message])
        this.#spread(scores, message, value * WEIGHTS.meaning * (highest || 1), WEIGHTS.meaningSpread);
    }
    this.#applyFactors(scores, terms);
    for (const message of hidden) scores[message] = 0;
    return scores;
  }

  /** Of a long query, the rarest terms, which say the most and cost the least. */
  #termsOf(query: string): QueryTerm[] {
    const terms = [...new Set(termsOf(query))].map((term, index) => {
      const forms = index < MAX_QUERY_TERMS ? formsOf(term, this.#words) : [];
      return {
        term,
        forms,
        found: [term, ...forms].reduce((most, form) => Math.max(most, this.#words.count(form)), 0),
      };
    });
    const rarities = Float32Array.from(terms, ({ found }) => found && 1 / found);
    return bestOf(rarities, MAX_QUERY_TERMS).map((index) => terms[index] as QueryTerm);
  }

  /** Adds a score to a message, and a `share` of the usual parts of it to the neighbours. */
  #spread(scores: Float32Array, message: number, score: number, share: number): void {
    (scores[message] as number) += score;
    const part = score * share;
    const next = this.#next[message] as number;
    if (next >= 0) {
      (scores[next] as number) +=
        part * ((this.#marks[message] as number) & ASKS ? WEIGHTS.question : WEIGHTS.before[0]);
      const second = this.#next[next] as number;
      if (second >= 0) (scores[second] as number) += part * WEIGHTS.before[1];
    }
    const previous = this.#previous[message] as number;
    if (previous >= 0) {
      (scores[previous] as number) += part * WEIGHTS.after[0];
      const second = this.#previous[previous] as number;
      if (second >= 0) (scores[second] as number) += part * WEIGHTS.after[1];
    }
  }

  /** For each episode. A date counts as a word does: the more, the fewer messages have it. */
  #dateScores(query: string): Float32Array | undefined {
    const parts = datesIn(query);
    if (parts.size === 0) return undefined;
    const scores = new Float32Array(this.#episodes.length);
    const sizeOf = (episodes: readonly Episode[]) => episodes.reduce((sum, { size }) => sum + size, 0);
    for (const part of parts) {
      const found = sizeOf(this.#episodes.filter(({ dates }) => dates.includes(part)));
      const score = WEIGHTS.date * rarity(found, sizeOf(this.#episodes));
      for (const [at, { dates }] of this.#episodes.entries()) if (dates.includes(part)) (scores[at] as number) += score;
    }
    return scores;
  }

  #applyFactors(scores: Float32Array, terms: readonly QueryTerm[]): void {
    const isNamed = new Uint8Array(scores.length);
    for (const { term } of terms) {
      this.#speakers.match(term, (message) => {
        isNamed[message] = 1;
      });
    }
    const marks = this.#marks;
    for (let message = 0; message < scores.length; message++) {
      if (isNamed[message]) (scores[message] as number) *= WEIGHTS.speaker;
      if ((marks[message] as number) & ENDS_ASKING) (scores[message] as number) *= WEIGHTS.asking;
    }
  }
}
