// @mastra/memory with its semantic recall on LibSQL, behind the two calls that the memory benchmarks make.
import { join } from 'node:path';

/** Gives nothing unless bench/'s dependencies are installed. `embedder` is one of @x/search. */
export async function mastraMemory(directory, embedder) {
  process.env.MASTRA_TELEMETRY_DISABLED = '1';
  const modules = await Promise.all([import('@mastra/memory'), import('@mastra/libsql')]).catch((thrown) => {
    if (thrown.code !== 'ERR_MODULE_NOT_FOUND') throw thrown;
  });
  if (!modules) return undefined;
  const [{ Memory }, { LibSQLStore, LibSQLVector }] = modules;
  const options = { kind: 'document', signal: new AbortController().signal };
  const memory = new Memory({
    storage: new LibSQLStore({ id: 'bench', url: `file:${join(directory, 'mastra.db')}` }),
    vector: new LibSQLVector({ id: 'bench', url: `file:${join(directory, 'mastra-vectors.db')}` }),
    embedder: {
      specificationVersion: 'v2',
      provider: 'bench',
      modelId: embedder.id,
      maxEmbeddingsPerCall: 64,
      doEmbed: async ({ values }) => ({ embeddings: (await embedder.embed(values, options)).map((one) => [...one]) }),
    },
    options: { lastMessages: false, semanticRecall: { topK: 10, messageRange: 0, scope: 'resource' } },
  });
  const threads = new Map();
  return {
    async add(resourceId, threadId, texts, at) {
      const createdAt = new Date(at);
      await memory.saveThread({ thread: { id: threadId, resourceId, title: '', createdAt, updatedAt: createdAt } });
      const messages = texts.map((text, turn) => ({
        id: `${threadId}:${turn}`,
        role: turn % 2 ? 'assistant' : 'user',
        createdAt: new Date(at + turn),
        threadId,
        resourceId,
        content: { format: 2, parts: [{ type: 'text', text }] },
      }));
      await memory.saveMessages({ messages });
      threads.set(resourceId, threadId);
    },
    /** Gives `session:turn` for each result. */
    async search(resourceId, vectorSearchString) {
      const { messages } = await memory.recall({ threadId: threads.get(resourceId), resourceId, vectorSearchString });
      return messages.map(({ id }) => id);
    },
  };
}
