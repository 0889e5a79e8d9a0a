export { cacheWatch } from './cache-watch.js';
export { type Compacted, type CompactOptions, compact, compactSession } from './compaction/compact.js';
export { type CompactionOptions, compaction } from './compaction/compaction.js';
export { type PruningOptions, pruning } from './pruning/pruning.js';
export { type ToolSearchOptions, toolSearch } from './tool-search.js';
