/** What an embedder is told about a batch. */
export interface EmbedOptions {
  /** Some models embed a query and the text that answers it differently. */
  readonly kind: 'query' | 'document';
  readonly signal: AbortSignal;
}

/** Turns texts into vectors, which lie close together when the texts mean the same. */
export interface Embedder {
  /** Names the model and its settings. Stored vectors are used only with the id that made them. */
  readonly id: string;
  /** The most texts in one call. Default 64. */
  readonly batchSize?: number;
  /** How long one call may take. Default 30 seconds. */
  readonly timeoutMs?: number;
  /** Gives one vector for each text, in order. */
  embed(texts: string[], options: EmbedOptions): PromiseLike<readonly ArrayLike<number>[]>;
}

/** As much of an AI SDK embedding model as is used here. */
export interface AiSdkEmbeddingModel {
  readonly provider: string;
  readonly modelId: string;
  readonly maxEmbeddingsPerCall?: PromiseLike<number | undefined> | number | undefined;
  doEmbed(options: { values: string[]; abortSignal?: AbortSignal }): PromiseLike<{ embeddings: number[][] }>;
}

/** What an `embedder` option takes. */
export type EmbedderOption = Embedder | AiSdkEmbeddingModel;
