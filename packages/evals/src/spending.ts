import {
  AgentError,
  type Attempt,
  addUsage,
  estimateTokens,
  type GenerateOptions,
  type LlmProvider,
  type ModelReply,
  type ModelRequest,
  NO_USAGE,
  type Usage,
} from '@x/agent-base';
import { type Cost, comparableRequest, reservations, usageOfFailure, usageOfReply } from '@x/agent-base/kit';
import { type ModelPrices, type Pricer, pricerOf } from '@x/guard';
import type { Journal } from './journal.js';

/** What one call of `evaluate` has paid for, with its judges. `usd` leaves out models with no known price. */
export interface Spent {
  readonly requests: number;
  readonly tokens: number;
  readonly usd: number;
}

/** Each trial has a session of its own, and all should share the provider's prompt cache. */
const CACHE_KEY = 'evals';
const NEVER = new AbortController().signal;

/** Sends the requests of all trials within one cap. */
export class Wallet {
  spent: Spent = { requests: 0, tokens: 0, usd: 0 };
  /** Set once the cap has refused a request. */
  isEmpty = false;
  /** A fault in the options, which ends the evaluation. */
  fatal: AgentError | undefined;
  readonly #cap: Cost;
  readonly #prices: ModelPrices | undefined;
  readonly #pricers = new Map<string, Promise<Pricer | undefined>>();
  readonly #reservations = reservations();

  constructor(cap: Cost, prices: ModelPrices | undefined) {
    this.#cap = cap;
    this.#prices = prices;
  }

  pricer({ id }: LlmProvider): Promise<Pricer | undefined> {
    const found = this.#pricers.get(id) ?? pricerOf(id, this.#prices);
    this.#pricers.set(id, found);
    return found;
  }

  /** Refuses a model whose spending a cap in dollars could not count. */
  async checkPrice(model: LlmProvider): Promise<void> {
    if (this.#cap.usd === Number.POSITIVE_INFINITY || (await this.pricer(model))) return;
    const message = `\`maxUsd\` needs the price of ${model.id}, which is unknown. Give it in \`prices\`, or use \`maxTokens\`.`;
    this.fatal = new AgentError('config', message);
    throw this.fatal;
  }

  async send(attempt: Attempt, options: GenerateOptions): Promise<ModelReply> {
    const price = await this.pricer(attempt.model);
    const { request, release } = await this.#reserve(attempt, price);
    const charge = (usage: Usage, usd = price?.(usage) ?? 0): void => {
      const { requests, tokens } = this.spent;
      this.spent = { requests: requests + 1, tokens: tokens + usage.input + usage.output, usd: this.spent.usd + usd };
      release();
    };
    let reply: ModelReply;
    try {
      reply = await attempt.model.generate(request, options);
    } catch (thrown) {
      charge(usageOfFailure(attempt, thrown));
      throw thrown;
    }
    const usage = usageOfReply(attempt, { ...reply, usage: reply.usage ?? NO_USAGE });
    charge(usage, reply.meta?.usd);
    // A reply that the cap has cut says nothing about the agent.
    if (reply.finish === 'length' && request !== attempt.request) throw this.#refuse();
    return { ...reply, usage };
  }

  async #reserve(attempt: Attempt, price: Pricer | undefined): Promise<{ request: ModelRequest; release(): void }> {
    const { usd, tokens } = this.#cap;
    if (Math.min(usd, tokens) === Number.POSITIVE_INFINITY) return { request: attempt.request, release() {} };
    await this.checkPrice(attempt.model);
    const left = () => ({ usd: usd - this.spent.usd, tokens: tokens - this.spent.tokens });
    return this.#reservations.reserve(attempt, { left, price, refuse: () => this.#refuse() });
  }

  #refuse(): AgentError {
    this.isEmpty = true;
    return new AgentError('spend_cap', 'The spend cap was reached. Raise `maxUsd` or `maxTokens`.');
  }
}

/** What the meters of one trial share. */
export interface MeterOptions {
  readonly wallet: Wallet;
  readonly journal: Journal;
  /** Takes the varying parts out of a request. */
  readonly steady: (request: unknown) => unknown;
}

/** Counts what an agent or a judge uses in one trial, whether it is paid now or was paid before a restart. */
export class Meter {
  usage = NO_USAGE;
  /** The cost of the requests that have a price, and the number of those that have none. */
  usd = 0;
  unpriced = 0;
  readonly #shared: MeterOptions;

  constructor(shared: MeterOptions) {
    this.#shared = shared;
  }

  /** The same model, behind the checkpoint and the cap. */
  wrap(model: LlmProvider, about: Partial<Pick<Attempt, 'purpose' | 'tokens' | 'path'>> = {}): LlmProvider {
    const { wallet, journal, steady } = this.#shared;
    const { id, contextWindow, maxOutputTokens } = model;
    const generate: LlmProvider['generate'] = async (request, options = {}) => {
      const { purpose = 'judge', tokens = estimateTokens(request), path } = about;
      const attempt = { model, request, purpose, tokens, signal: options.signal ?? NEVER };
      const asked = () => [id, path, steady(comparableRequest(request))];
      const reply = await journal.once(asked, () => wallet.send(attempt, { ...options, cacheKey: CACHE_KEY }), path);
      const usd = reply.meta?.usd ?? (await wallet.pricer(model))?.(reply.usage);
      this.usage = addUsage(this.usage, reply.usage);
      if (usd === undefined) this.unpriced++;
      else this.usd += usd;
      return reply;
    };
    const fallbacks = model.fallbacks?.map((other) => this.wrap(other, about));
    return { id, contextWindow, maxOutputTokens, fallbacks, generate };
  }
}
