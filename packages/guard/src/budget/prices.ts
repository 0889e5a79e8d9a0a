import type { Usage } from '@x/agent-base';

/** US dollars for a million tokens. Cache reads and writes cost what input does unless given. */
export interface ModelPrice {
  readonly input: number;
  readonly output: number;
  readonly cachedInput?: number;
  readonly cacheWrite?: number;
}

/** Prices by model id, such as `ollama/qwen3`. They take precedence over the published ones. */
export type ModelPrices = Readonly<Record<string, ModelPrice>>;

export type Pricer = (usage: Usage) => number;

/**
 * What one request's usage costs in US dollars, or `undefined` for a model with no known price.
 * Some models charge more for a long prompt, so price each request and add up, rather than price a sum.
 */
export async function priceOf(model: string, usage: Usage, prices?: ModelPrices): Promise<number | undefined> {
  return (await pricerOf(model, prices))?.(usage);
}

export async function pricerOf(id: string, prices: ModelPrices = {}): Promise<Pricer | undefined> {
  const own = Object.hasOwn(prices, id) ? prices[id] : undefined;
  if (own) return (usage) => atPrice(own, usage);
  const [, preset, model] = /^([^/]+)\/(.+)$/.exec(id) ?? [];
  if (!preset || !model) return undefined;
  const { calcPrice, findProvider } = await import('@pydantic/genai-prices');
  // By the preset alone: a vendor's price says nothing about a namesake on another server.
  const providerId = findProvider({ providerId: preset === 'openai-chat' ? 'openai' : preset })?.id;
  if (!providerId || !calcPrice({}, model, { providerId })) return undefined;
  return ({ input, output, cachedInput, cacheWrite = 0 }) => {
    const cached = { cache_read_tokens: cachedInput, cache_write_tokens: cacheWrite };
    const tokens = { input_tokens: Math.max(input, cachedInput + cacheWrite), output_tokens: output, ...cached };
    return calcPrice(tokens, model, { providerId })?.total_price ?? 0;
  };
}

function atPrice(price: ModelPrice, { input, output, cachedInput, cacheWrite = 0 }: Usage): number {
  const fresh = Math.max(0, input - cachedInput - cacheWrite);
  const cached = cachedInput * (price.cachedInput ?? price.input) + cacheWrite * (price.cacheWrite ?? price.input);
  return (fresh * price.input + cached + output * price.output) / 1e6;
}
