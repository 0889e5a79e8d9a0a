import { AgentError } from '../error.js';
import { checkInteger } from './checks.js';

/** Refuses an `embedder` option that is given and is none. It is here so that a caller need not load the ranking code. */
export function checkEmbedder(embedder: unknown): void {
  const { id, embed, doEmbed, batchSize, timeoutMs } = (embedder ?? {}) as Record<string, unknown>;
  checkInteger({ batchSize, timeoutMs }, 1, Infinity);
  if (embedder === undefined || typeof doEmbed === 'function') return;
  if (typeof embed === 'function' && typeof id === 'string' && id !== '') return;
  const kinds = 'openaiEmbedder(model), localEmbedder(), an AI SDK embedding model, or { id, embed(texts) }';
  throw new AgentError('config', `\`embedder\` must be ${kinds}.`);
}
