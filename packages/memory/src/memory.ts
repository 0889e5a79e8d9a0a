import { AgentError, abortable, checkRange, type Middleware, type SessionStore } from '@x/agent-base';
import { checkEmbedder, checkInteger, checkOptions } from '@x/agent-base/kit';
import type { EmbedderOption } from '@x/search';
import type { Encoder } from '@x/search/kit';
import { checkNames } from '@x/sessions/kit';
import type { Fact } from './facts/fact.js';
import { OwnerFacts, type WithFacts } from './facts/owner-facts.js';
import { hiding, instructionsFor } from './facts/prompt.js';
import { reading } from './facts/source.js';
import { type FactApproval, factTools } from './facts/tools.js';
import { lastingSession } from './lasting-session.js';
import { OwnerCache } from './owner-cache.js';
import type { OwnerSearch } from './search/owner-search.js';
import type { Query, Recollection } from './search/recollection.js';
import { recallTool } from './search/tool.js';
import type { VectorStore } from './search/vectors.js';

/** Options of `createMemory`. */
export interface CreateMemoryOptions {
  /** The store that the agent keeps its sessions in. */
  readonly store: SessionStore;
  /** Adds a search by meaning to the search by words. */
  readonly embedder?: EmbedderOption;
  /** Where the embedder's vectors are kept: `pgvector(pool)`. Default: in the store. */
  readonly vectors?: VectorStore;
  /** The most facts of one owner. Default 50. */
  readonly maxFacts?: number;
  /** When saving or removing a fact asks first. `after-tools`: once the model has read a tool's result. Default `never`. */
  readonly approval?: FactApproval;
  /** About how much memory the owners' indexes and facts may take in this process. Default 256 MB. */
  readonly maxCacheBytes?: number;
}

/** Options of a memory's `search`. */
export interface MemorySearchOptions {
  /** Default 10. */
  readonly limit?: number;
  readonly signal?: AbortSignal;
  /** Told when the search was not whole, as when the embedder failed. Default: a process warning. */
  readonly onWarning?: (code: string, message: string) => void;
}

/** Middleware that gives an agent a memory of each owner, and the application's way to the same. */
export interface AgentMemory extends Middleware {
  /** The owner's facts and messages that match best, best first. */
  search(owner: string, query: string, options?: MemorySearchOptions): Promise<Recollection[]>;
  /** The owner's facts, oldest first. */
  facts(owner: string): Promise<Fact[]>;
  /** Adds a fact, or replaces the one on its topic. Its source is then the application. */
  setFact(owner: string, topic: string, text: string): Promise<void>;
  /** Resolves to whether there was a fact on the topic. */
  deleteFact(owner: string, topic: string): Promise<boolean>;
  /** Reads the owner's logs and embeds all that has no vector, so that no search has to. Rejects if that fails. */
  prepare(owner: string, options?: Omit<MemorySearchOptions, 'limit'>): Promise<void>;
}

const OPTIONS = ['store', 'embedder', 'vectors', 'maxFacts', 'approval', 'maxCacheBytes'];
const MAX_LIMIT = 1000;
/** The part of `maxCacheBytes` that holds facts. */
const FACTS_SHARE = 0.1;

const warnProcess = (code: string, message: string) => process.emitWarning(message, { code: code.toUpperCase() });

/** Gives an agent facts about the run's owner, and a search over that owner's earlier conversations. */
export function createMemory(options: CreateMemoryOptions): AgentMemory {
  checkMemoryOptions(options);
  const { store, embedder, vectors, maxFacts = 50, approval = 'never', maxCacheBytes = 256e6 } = options;
  // Two caches, so that turns neither push an index out nor keep one that holds deleted text.
  const factCache = new OwnerCache(maxCacheBytes * FACTS_SHARE, (owner) => new OwnerFacts(store, owner));
  const searchCache = new OwnerCache(maxCacheBytes * (1 - FACTS_SHARE), (): { search?: OwnerSearch } => ({}));
  let encoder: Encoder | undefined;

  const withFacts: WithFacts = async (owner, work) => {
    checkOwner(owner);
    const facts = factCache.get(owner);
    try {
      return await work(facts);
    } finally {
      factCache.resize(owner, facts.bytes);
    }
  };

  async function withSearch<T>(owner: string | undefined, work: (search: OwnerSearch) => Promise<T>): Promise<T> {
    checkOwner(owner);
    const { Encoder, OwnerSearch } = await import('./search/owner-search.js');
    encoder ??= embedder && new Encoder(embedder);
    const held = searchCache.get(owner);
    const listFacts = () => withFacts(owner, (facts) => facts.list());
    held.search ??= new OwnerSearch({ store, owner, listFacts, encoder, vectors });
    try {
      return await work(held.search);
    } finally {
      if (held.search?.isSparse) held.search = undefined;
      searchCache.resize(owner, held.search?.bytes ?? 0);
    }
  }

  function search(owner: string | undefined, query: Query): Promise<Recollection[]> {
    const found = withSearch(owner, (own) => own.search(query));
    return query.signal ? abortable(found, query.signal) : found;
  }

  const tools = [
    ...factTools({ store, maxFacts, approval, withFacts }),
    recallTool(async (scope, query) => {
      // Called for its warning.
      if (scope.store !== store) await lastingSession(store, scope);
      return search(scope.session.owner, query);
    }),
  ];

  return {
    name: 'memory',
    reducers: [hiding, reading],
    tools: ({ session }) => (session.owner === undefined ? [] : tools),
    instructions: (scope) => (scope.session.owner === undefined ? undefined : instructionsFor(scope, withFacts)),
    async search(owner, text, searchOptions = {}) {
      checkOptions('memory.search()', searchOptions, ['limit', 'signal', 'onWarning']);
      const { limit = 10, signal, onWarning: warn = warnProcess } = searchOptions;
      checkInteger({ limit }, 1, MAX_LIMIT, 'invalid_input');
      if (typeof text !== 'string')
        throw new AgentError('invalid_input', 'memory.search takes an owner, then a query.');
      return search(owner, { text, limit, signal, warn });
    },
    async prepare(owner, prepareOptions = {}) {
      checkOptions('memory.prepare()', prepareOptions, ['signal', 'onWarning']);
      const { signal, onWarning: warn = warnProcess } = prepareOptions;
      // Any query will do: its vector tells the model's dimensions.
      const query = { text: 'memory', limit: 1, signal, warn };
      await withSearch(owner, (own) => own.prepare(query));
    },
    async facts(owner) {
      const facts = await withFacts(owner, (own) => own.list());
      return facts.map(({ topic, text, at, source }) => ({ topic, text, at, source: structuredClone(source) }));
    },
    async setFact(owner, topic, text) {
      const fact = { topic, text, source: { by: 'application' as const }, key: crypto.randomUUID() };
      await withFacts(owner, (facts) => facts.set(fact, maxFacts));
    },
    deleteFact: async (owner, topic) => (await withFacts(owner, (facts) => facts.delete(topic))) !== undefined,
  };
}

function checkOwner(owner: string | undefined): asserts owner is string {
  checkNames({ owner: owner ?? null });
}

function checkMemoryOptions(options: CreateMemoryOptions): void {
  checkOptions('createMemory()', options, OPTIONS);
  if (typeof options?.store?.append !== 'function') {
    throw new AgentError('config', "createMemory needs the agent's store: createMemory({ store }).");
  }
  const { embedder, vectors, maxFacts, approval, maxCacheBytes } = options;
  checkEmbedder(embedder);
  checkInteger({ maxFacts }, 1, MAX_LIMIT);
  checkRange({ maxCacheBytes }, 0);
  if (vectors !== undefined && (typeof vectors?.open !== 'function' || !embedder)) {
    throw new AgentError('config', '`vectors` takes what pgvector(pool) gives, and needs an `embedder` beside it.');
  }
  if (approval !== undefined && !['never', 'after-tools', 'always'].includes(approval)) {
    throw new AgentError('config', "`approval` must be 'never', 'after-tools' or 'always'.");
  }
}
