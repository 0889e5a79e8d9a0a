export type { AiSdkEmbeddingModel, Embedder, EmbedderOption, EmbedOptions } from './embedder.js';
export { type LocalEmbedderOptions, localEmbedder } from './local-embedder.js';
export { type OpenaiEmbedderOptions, openaiEmbedder } from './openai-embedder.js';
