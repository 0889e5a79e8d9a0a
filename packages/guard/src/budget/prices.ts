import type { Usage } from '@x/agent-base';
import type { ModelInfo } from '@x/agent-base/providers';

/** US dollars for a million tokens. */
export type ModelPrice = NonNullable<ModelInfo['price']>;

/** Prices by model id, such as `ollama/qwen3`. They take precedence over the published ones. */
export type ModelPrices = Readonly<Record<string, ModelPrice>>;

/** Gives what a request's usage costs on one model, in US dollars. */
export type Pricer = (usage: Usage) => number;

/**
 * What one request's usage costs in US dollars, or `undefined` for a model with no known price.
 * Some models charge more for a long prompt, so price each request and add up, rather than price a sum.
 */
export async function priceOf(model: string, usage: Usage, prices?: ModelPrices): Promise<number | undefined> {
  return (await pricerOf(model, prices))?.(usage);
}

/** Looks a model's price up once, for many requests. Gives `undefined` if no price is known. */
export async function pricerOf(id: string, prices: ModelPrices = {}): Promise<Pricer | undefined> {
  const own = Object.hasOwn(prices, id) ? prices[id] : undefined;
  if (own) return (usage) => atPrice(own, usage);
  const { modelInfo } = await import('@x/agent-base/providers');
  const { price, longPrice } = modelInfo(id);
  if (price) return (usage) => atPrice(longPrice && usage.input > longPrice.above ? longPrice : price, usage);
  return otherHostPricer(id);
}

/** For what the table of models lacks: hosts without a preset, such as Azure, and fine-tuned or retired models. */
async function otherHostPricer(id: string): Promise<Pricer | undefined> {
  const [, preset, model] = /^([^/]+)\/(.+)$/.exec(id) ?? [];
  if (!preset || !model) return undefined;
  const { calcPrice, findProvider } = await import('@pydantic/genai-prices');
  // By the preset alone: a vendor's price does not apply to a model of the same name elsewhere.
  const providerId = findProvider({ providerId: preset === 'openai-chat' ? 'openai' : preset })?.id;
  if (!providerId || !calcPrice({}, model, { providerId })) return undefined;
  return ({ input, output, cachedInput, cacheWrite = 0, cacheWrite1h }) => {
    const cached = {
      cache_read_tokens: cachedInput,
      cache_write_tokens: cacheWrite,
      ...(cacheWrite1h && { cache_write_1h_tokens: cacheWrite1h }),
    };
    const tokens = { input_tokens: Math.max(input, cachedInput + cacheWrite), output_tokens: output, ...cached };
    return calcPrice(tokens, model, { providerId })?.total_price ?? 0;
  };
}

function atPrice(price: ModelPrice, { input, output, cachedInput, cacheWrite = 0, cacheWrite1h = 0 }: Usage): number {
  const fresh = Math.max(0, input - cachedInput - cacheWrite);
  const read = cachedInput * (price.cachedInput ?? price.input);
  const written = Math.max(0, cacheWrite - cacheWrite1h) * (price.cacheWrite ?? price.input);
  const writtenForHour = cacheWrite1h * (price.cacheWrite1h ?? 2 * price.input);
  return (fresh * price.input + read + written + writtenForHour + output * price.output) / 1e6;
}
