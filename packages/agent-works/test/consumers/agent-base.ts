import assert from 'node:assert/strict';
import { createAgent } from '@x/agent-base';
import { openaiChat } from '@x/agent-base/providers';
import { add, call } from './call.js';
import { serve } from './serve.js';

assert.equal(await call({ tools: [add] }, 'add', { a: 19, b: 23 }), '42');

const chunk = { choices: [{ index: 0, delta: { content: 'Hello' }, finish_reason: 'stop' }] };
const baseURL = await serve('text/event-stream', `data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
const result = await createAgent({ model: openaiChat('any', { baseURL, apiKey: 'none' }) }).run('Hi');
assert.equal(result.text, 'Hello');
// @ts-expect-error The types have arrived, and are not `any`.
result.txet;
