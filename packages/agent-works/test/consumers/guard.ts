import assert from 'node:assert/strict';
import { budget, defaultGuard, priceOf } from '@x/guard';
import { add, call } from './call.js';

const use = [defaultGuard(), budget({ toolCalls: 1 })];
assert.equal(await call({ tools: [add], use }, 'add', { a: 19, b: 23 }), '42');
assert.ok(await priceOf('openai/gpt-4o', { input: 1000, output: 1000, cachedInput: 0 }));
