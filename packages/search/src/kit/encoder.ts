import { AgentError, abortable, headOf, messageOf } from '@x/agent-base';
import { deadline } from '@x/agent-base/kit';
import type { EmbedderOption, EmbedOptions } from '../embedder.js';

const BATCH_SIZE = 64;
const TIMEOUT_MS = 30_000;
/** After a failure, searches go on without the embedder for this long, so that each does not wait for it in turn. */
const REST_MS = 5000;
/** Fits the 512 tokens of a small model in any script. */
const SHORT_TEXT = 250;
/** How servers refuse a text that is too long. llama.cpp answers 500. */
const REFUSALS: readonly unknown[] = [400, 413, 422, 500];

/** Calls an embedder in batches and with a time limit, checks its answers, and gives vectors of length 1. */
export class Encoder {
  readonly id: string;
  readonly #embedder: EmbedderOption;
  #dimensions: number | undefined;
  #restsUntil = 0;

  constructor(embedder: EmbedderOption) {
    this.#embedder = embedder;
    this.id = 'doEmbed' in embedder ? `${embedder.provider}/${embedder.modelId}` : embedder.id;
  }

  async query(text: string, signal?: AbortSignal): Promise<Float32Array> {
    return (await this.#batch([text], 'query', signal))[0] as Float32Array;
  }

  /** Yields each item with its vector, a batch at a time, so that a failure does not lose what came before it. */
  async *documents<Item extends { readonly text: string }>(
    items: readonly Item[],
    signal?: AbortSignal,
  ): AsyncGenerator<[Item, Float32Array][]> {
    const embedder = this.#embedder;
    const most = 'doEmbed' in embedder ? await embedder.maxEmbeddingsPerCall : undefined;
    const size = 'doEmbed' in embedder ? Math.min(most || BATCH_SIZE, BATCH_SIZE) : (embedder.batchSize ?? BATCH_SIZE);
    for (let start = 0; start < items.length; start += size) {
      const batch = items.slice(start, start + size);
      const texts = batch.map(({ text }) => text);
      const vectors = await this.#batch(texts, 'document', signal);
      yield batch.map((item, index) => [item, vectors[index] as Float32Array]);
    }
  }

  async #batch(texts: string[], kind: EmbedOptions['kind'], signal?: AbortSignal): Promise<Float32Array[]> {
    if (Date.now() < this.#restsUntil) {
      // Not the error itself: a server may quote the texts that it refused, and this caller may serve another owner.
      throw new AgentError('embedder', `A call failed a moment ago, so it is not called for ${REST_MS} ms.`);
    }
    try {
      const vectors = await this.#call(texts, kind, signal).catch((thrown) => {
        // One text that is too long for the model would otherwise block its batch for ever.
        const isRefused = REFUSALS.includes(thrown?.status ?? thrown?.statusCode);
        if (!isRefused || texts.every(({ length }) => length <= SHORT_TEXT)) throw thrown;
        const heads = texts.map((text) => headOf(text, SHORT_TEXT));
        return this.#call(heads, kind, signal);
      });
      if (vectors?.length !== texts.length) {
        throw new AgentError('embedder', `It gave ${vectors?.length ?? 'no'} vectors for ${texts.length} texts.`);
      }
      return vectors.map((vector) => this.#unit(vector));
    } catch (thrown) {
      if (!signal?.aborted) this.#restsUntil = Date.now() + REST_MS;
      throw thrown;
    }
  }

  async #call(texts: string[], kind: EmbedOptions['kind'], outer?: AbortSignal) {
    const embedder = this.#embedder;
    const ms = ('timeoutMs' in embedder && embedder.timeoutMs) || TIMEOUT_MS;
    const reason = () => new AgentError('embedder', `It gave no answer in ${ms} ms.`);
    const { signal, clear } = deadline({ ms, reason }, outer);
    const values = texts.map((text) => text.toWellFormed());
    const call = async () =>
      'doEmbed' in embedder
        ? (await embedder.doEmbed({ values, abortSignal: signal })).embeddings
        : embedder.embed(values, { kind, signal });
    return abortable(call(), signal).finally(clear);
  }

  #unit(given: ArrayLike<number>): Float32Array {
    const vector = Float32Array.from(given ?? []);
    const length = Math.sqrt(vector.reduce((sum, value) => sum + value * value, 0));
    if (vector.length === 0 || !Number.isFinite(length)) {
      throw new AgentError('embedder', 'It gave a vector that is not a list of finite numbers.');
    }
    this.#dimensions ??= vector.length;
    if (vector.length !== this.#dimensions) {
      throw new AgentError('embedder', `It gave ${vector.length} dimensions after ${this.#dimensions}.`);
    }
    return length > 0 ? vector.map((value) => value / length) : vector;
  }
}

/** Reports that a search went on without meaning. A cancelled search throws instead. */
export function warnOfEmbedder(
  thrown: unknown,
  { signal, warn }: { readonly signal?: AbortSignal; warn(code: string, message: string): void },
): void {
  if (signal?.aborted) throw thrown;
  warn('embedder_failed', `The embedder failed, so this search went by words alone. ${messageOf(thrown)}`);
}
