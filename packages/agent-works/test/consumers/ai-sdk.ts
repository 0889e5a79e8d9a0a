import assert from 'node:assert/strict';
import { fromAiSdkTools } from '@x/ai-sdk';
import { jsonSchema, tool } from 'ai';
import { call } from './call.js';

const double = tool({
  description: 'Double it.',
  inputSchema: jsonSchema<{ n: number }>({ type: 'object' }),
  execute: ({ n }) => 2 * n,
});
assert.equal(await call({ tools: await fromAiSdkTools({ double }) }, 'double', { n: 21 }), '42');
