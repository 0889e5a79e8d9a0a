export {
  type Embedder,
  type EmbedderOption,
  type LocalEmbedderOptions,
  localEmbedder,
  type OpenaiEmbedderOptions,
  openaiEmbedder,
} from '@x/search';
export type { Fact, FactSource } from './facts/fact.js';
export { type AgentMemory, type CreateMemoryOptions, createMemory, type MemorySearchOptions } from './memory.js';
export { type PgvectorOptions, pgvector } from './search/pgvector.js';
export type { Recollection } from './search/recollection.js';
