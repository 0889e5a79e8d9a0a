import { AgentError } from '@x/agent-base';
import { checkInteger, checkOptions } from '@x/agent-base/kit';
import type { Embedder } from './embedder.js';

/** Options of `localEmbedder`. */
export interface LocalEmbedderOptions {
  /** Which of the model's weights to load. Default `q8`. */
  readonly dtype?: string;
  /** How the model's card says to join the vectors of tokens. Default `mean`. */
  readonly pooling?: 'mean' | 'cls' | 'last_token';
  /** Put before each text, for a model that was trained so, such as `query: ` and `passage: ` for E5. */
  readonly prefixes?: { readonly query?: string; readonly document?: string };
  /** Default 1, which leaves the other cores to the application. */
  readonly threads?: number;
  /** Where downloaded models are kept. Default: the library's own folder. */
  readonly cacheDir?: string;
}

type Extract = (text: string, options: { pooling: string }) => Promise<{ data: Float32Array }>;

interface Transformers {
  pipeline(task: 'feature-extraction', model: string, options: object): Promise<Extract>;
}

/** A variable, so that compilers and bundlers do not look for a package that may be absent. */
const PEER: string = '@huggingface/transformers';
/** The first call also downloads the model. */
const TIMEOUT_MS = 120_000;

/** Embeds in this process, with an ONNX model from Hugging Face or a folder. Install `@huggingface/transformers`. */
export function localEmbedder(model = 'Xenova/all-MiniLM-L6-v2', options: LocalEmbedderOptions = {}): Embedder {
  if (typeof model !== 'string' || model === '') {
    throw new AgentError('config', 'localEmbedder takes the name or folder of a model first, and then options.');
  }
  checkOptions('localEmbedder()', options, ['dtype', 'pooling', 'prefixes', 'threads', 'cacheDir']);
  const { dtype = 'q8', pooling = 'mean', prefixes = {}, threads = 1, cacheDir } = options;
  checkInteger({ threads }, 1);
  let loading: Promise<Extract> | undefined;

  async function load(): Promise<Extract> {
    const { pipeline }: Transformers = await import(/* webpackIgnore: true */ PEER).catch((cause) => {
      throw new AgentError('config', `localEmbedder could not load ${PEER}. Install it beside @x/search.`, { cause });
    });
    const session_options = { intraOpNumThreads: threads, interOpNumThreads: 1 };
    return pipeline('feature-extraction', model, { dtype, cache_dir: cacheDir, session_options });
  }

  return {
    id: ['local', model, dtype, pooling, prefixes.document ?? ''].join('/'),
    timeoutMs: TIMEOUT_MS,
    async embed(texts, { kind, signal }) {
      loading ??= load().catch((thrown) => {
        loading = undefined;
        throw thrown;
      });
      const extract = await loading;
      const vectors: Float32Array[] = [];
      // One at a time: a batch is padded to its longest text, and blocks the event loop for longer.
      for (const text of texts) {
        signal.throwIfAborted();
        vectors.push((await extract((prefixes[kind] ?? '') + text, { pooling })).data);
      }
      return vectors;
    },
  };
}
