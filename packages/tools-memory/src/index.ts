export { type MemoryAnswer, runMemoryCommand } from './command.js';
export type { KeyValueEntry } from './entry.js';
export type { KeyValueSnapshot } from './snapshot.js';
export { type KeyValueLimits, KeyValueStore } from './store.js';
export { type MemoryToolsOptions, memoryTools } from './tools.js';
