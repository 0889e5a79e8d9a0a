import assert from 'node:assert/strict';
import { compaction, pruning, toolSearch } from '@x/context';
import { add, call } from './call.js';

const tools = Array.from({ length: 200 }, (_, n) => ({ ...add, name: `add_${n}` }));
const use = [pruning(), toolSearch(), compaction({ contextWindow: 100_000 })];
assert.match(await call({ tools, use }, 'search_tools', { query: 'adding numbers' }), /add_\d/);
