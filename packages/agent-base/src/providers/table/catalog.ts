import { CATALOG } from './catalog-data.js';
import { EFFORTS, type ModelInfo, type ModelPrice } from './model-info.js';

/** What the catalogue has on a vendor's model. A dated snapshot counts as its model, unless it has a line of its own. */
export function catalogRow(vendor: string, model: string): Partial<ModelInfo> | undefined {
  const lines = Object.hasOwn(CATALOG, vendor) ? CATALOG[vendor] : undefined;
  const name = model.toLowerCase().replace(/^models\//, '');
  const cells = lines && (cellsOf(lines, name) ?? cellsOf(lines, name.replace(/-\d{4}-?\d\d-?\d\d$/, '')));
  if (!cells) return undefined;
  // An empty cell is unknown. Efforts are given by their first letters.
  const [, window, efforts, maxImages, ...prices] = cells;
  const price = priceOf(prices);
  const long = priceOf(prices.slice(5));
  return {
    ...(window && { contextWindow: Number(window) }),
    ...(efforts && { efforts: EFFORTS.filter((effort) => efforts.includes(effort.charAt(0))) }),
    ...(maxImages && { maxImages: Number(maxImages) }),
    ...(price && { price }),
    ...(long && { longPrice: { ...long, above: Number(prices[4]) } }),
  };
}

/** A model's context window at its vendor, where known. */
export function contextWindowOf(model: string): number | undefined {
  for (const vendor of Object.keys(CATALOG)) {
    const window = catalogRow(vendor, model)?.contextWindow;
    if (window) return window;
  }
}

function cellsOf(lines: string, name: string): string[] | undefined {
  const start = lines.indexOf(`\n${name},`) + 1;
  return start > 0 ? lines.slice(start, lines.indexOf('\n', start)).split(',') : undefined;
}

function priceOf([input, output, cachedInput, cacheWrite]: readonly string[]): ModelPrice | undefined {
  if (!input) return undefined;
  return {
    input: Number(input),
    output: Number(output),
    ...(cachedInput && { cachedInput: Number(cachedInput) }),
    ...(cacheWrite && { cacheWrite: Number(cacheWrite) }),
  };
}
