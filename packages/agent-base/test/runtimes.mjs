// Run by Bun and Deno: a retry, an approval, a tool call and a streamed answer, over real HTTP.
import assert from 'node:assert/strict';
import { createAgent, defineTool } from '../dist/index.js';
import { openaiChat } from '../dist/providers/index.js';
import { apiError, call, say } from './faults/mock/replies.mjs';
import { startMock } from './faults/mock/server.mjs';

const busy = apiError(503, 'Busy.', { headers: { 'retry-after-ms': '1' } });
const mock = await startMock({ script: [busy, call('weather', { city: 'Oslo' }), say('Rain 😀')] });
const cities = [];
const weather = defineTool({
  name: 'weather',
  description: 'Weather in a city.',
  input: { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] },
  needsApproval: true,
  execute: ({ city }) => cities.push(city),
});
const agent = createAgent({ model: openaiChat('mock', { baseURL: mock.baseURL }), tools: [weather] });

const { session, approvals } = await agent.run('Rain in Oslo?');
await agent.answer(session, approvals[0].id, 'allow-once');
let text = '';
for await (const event of agent.stream(undefined, { session })) if (event.type === 'text-delta') text += event.text;
mock.close();

assert.deepEqual([text, cities, mock.requests.length], ['Rain 😀', ['Oslo'], 3]);
console.log(`The kernel runs on ${navigator.userAgent}.`);
