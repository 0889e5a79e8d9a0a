import assert from 'node:assert/strict';
import { KeyValueStore, memoryTools } from '@x/tools-memory';
import { call } from './call.js';

const store = new KeyValueStore();
await call({ tools: memoryTools({ store }) }, 'memory', { command: 'P venue Oslo' });
assert.equal(store.get('venue')?.value, 'Oslo');
