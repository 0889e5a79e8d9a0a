export { type Catalog, createCatalog, type SearchScope } from './catalog.js';
export { Encoder, warnOfEmbedder } from './encoder.js';
export type { CatalogItem } from './item.js';
export { bestOf, closenessOf, type Neighbour } from './scores.js';
export { termsOf } from './terms.js';
export { rarity, TextIndex } from './text-index.js';
export { quantize, VectorSet } from './vector-set.js';
export { formsOf } from './word-forms.js';
