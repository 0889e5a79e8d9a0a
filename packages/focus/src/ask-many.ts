import { AgentError, addUsage, checkRange, NO_USAGE, type Schema, type Usage } from '@x/agent-base';
import { type Answer, type AskOptions, ask, prepare, type Question, type Task } from './ask.js';
import type { SavedAnswer } from './checkpoint.js';
import { contentOf, type FocusInput } from './input.js';
import { createPacer, type RateLimits } from './pacer.js';
import { mapPooled } from './pool.js';

/** Options of `askMany`. */
export interface AskManyOptions extends Omit<AskOptions, 'onPartial'>, RateLimits {
  /** Inputs in flight at once. Default 8. */
  readonly concurrency?: number;
  /** A file that records each answer, so that a restart pays for none twice. */
  readonly checkpoint?: string;
  /** Asks again about inputs that the checkpoint records as refused, cut or invalid. */
  readonly retryFailed?: boolean;
  /** Called for each item, just before it is yielded. */
  readonly onProgress?: (progress: AskManyProgress) => void;
}

/** How far `askMany` has come. */
export interface AskManyProgress {
  /** Items so far, and how many of them failed or came from the checkpoint. */
  readonly done: number;
  readonly failed: number;
  readonly restored: number;
  /** What this call has spent. */
  readonly usage: Usage;
}

type Outcome<T> =
  | (Answer<T> & { readonly error?: undefined })
  | { readonly error: AgentError; readonly usage: Usage; readonly result?: undefined };

/** How one input ended: with a `result`, or with an `error`. */
export type AskManyItem<T, Input = FocusInput> = Outcome<T> & {
  /** The input, and its position among the inputs. */
  readonly input: Input;
  readonly index: number;
  /** Whether it came from the checkpoint. */
  readonly restored: boolean;
};

/** Errors that every later input would get too. */
const FATAL = ['auth', 'quota', 'unknown_model', 'config', 'budget', 'cancelled'];
/** Errors that cost a request and are caused by the input, so the checkpoint records them. */
const LASTING = ['parse', 'refusal', 'truncated'];
/** When this many inputs in a row have used up their retries, the server is down. */
const MAX_OUTAGES = 50;

export async function* askMany<T, Input extends FocusInput>(
  task: Task,
  inputs: Iterable<Input> | AsyncIterable<Input>,
  schema: Schema,
  options: AskManyOptions,
): AsyncGenerator<AskManyItem<T, Input>, void> {
  const { concurrency = 8, requestsPerMinute, tokensPerMinute } = options;
  checkRange({ concurrency, requestsPerMinute, tokensPerMinute }, 1);
  if (typeof inputs !== 'object' || !inputs || !(Symbol.iterator in inputs || Symbol.asyncIterator in inputs)) {
    throw new AgentError('invalid_input', 'askMany takes a list or another iterable of inputs. For one, use ask.');
  }
  const question = await prepare<T>(task, schema, options);
  const asked = [task.model.id, question.request.instructions];
  const checkpoint = options.checkpoint
    ? await (await import('./checkpoint.js')).openAnswers(options.checkpoint, asked)
    : undefined;
  const pace = createPacer(options);
  let outages = 0;

  async function answer(input: Input, index: number, signal: AbortSignal): Promise<AskManyItem<T, Input>> {
    let key: string | undefined;
    let outcome: Outcome<T>;
    try {
      const content = contentOf(input);
      key = checkpoint?.keyOf(content);
      const earlier = key && (await restore(question, checkpoint?.find(key), options.retryFailed));
      if (earlier) return { ...earlier, input, index, restored: true };
      outcome = await ask(question, content, { ...options, signal }, pace);
    } catch (error) {
      if (!(error instanceof AgentError) || FATAL.includes(error.code) || signal.aborted) throw error;
      outcome = { error, usage: error.usage ?? NO_USAGE };
    }
    outages = outcome.error?.retryable ? outages + 1 : 0;
    if (outages >= MAX_OUTAGES) throw outcome.error;
    const saved = toSave(outcome);
    if (key && saved) checkpoint?.add(key, saved);
    return { ...outcome, input, index, restored: false };
  }

  let progress: AskManyProgress = { done: 0, failed: 0, restored: 0, usage: NO_USAGE };
  try {
    for await (const item of mapPooled(inputs, concurrency, answer, options.signal)) {
      progress = {
        done: progress.done + 1,
        failed: progress.failed + (item.error ? 1 : 0),
        restored: progress.restored + (item.restored ? 1 : 0),
        usage: item.restored ? progress.usage : addUsage(progress.usage, item.usage),
      };
      options.onProgress?.(progress);
      yield item;
    }
  } finally {
    checkpoint?.close();
  }
}

function toSave<T>(outcome: Outcome<T>): SavedAnswer | undefined {
  const { usage } = outcome;
  if (!outcome.error) return { rawResponse: outcome.rawResponse, usage };
  const { code, message, rawResponse = '' } = outcome.error;
  return LASTING.includes(code) ? { rawResponse, usage, error: { code, message } } : undefined;
}

/** The text is read again, so that transforms apply and a schema that has become stricter is obeyed. */
async function restore<T>(
  question: Question<T>,
  saved?: SavedAnswer,
  retryFailed?: boolean,
): Promise<Outcome<T> | undefined> {
  if (!saved) return undefined;
  const { rawResponse, usage, error } = saved;
  if (error && retryFailed) return undefined;
  if (error) {
    const message = `${error.message}\nThis is from the checkpoint. Set \`retryFailed\` to ask again.`;
    return { error: new AgentError(error.code, message, { rawResponse, usage }), usage };
  }
  const read = await question.target.read(rawResponse);
  return read.issues ? undefined : { result: read.value, rawResponse, usage };
}
