// Spends an owner's budget until it runs out, in a process of its own. Prints what the vendor bills for each request.
import { setTimeout as sleep } from 'node:timers/promises';
import { createAgent, defineTool, estimateTokens } from '@x/agent-base';
import { fileStore, postgresStore } from '@x/sessions';
import { budget } from '../dist/index.js';

const { directory, url, owner, caps, hangs } = JSON.parse(process.argv[2]);
const store = directory ? fileStore(directory) : postgresStore(url);
let serial = 0;

async function generate(request) {
  const usage = {
    input: estimateTokens(request),
    output: Math.min(100, request.maxOutputTokens ?? 100),
    cachedInput: 0,
  };
  console.log(usage.input + usage.output);
  await sleep(hangs ? 600_000 : 5);
  const content = [{ type: 'tool-call', id: `call-${serial}`, name: 'look', arguments: `{"n":${serial++}}` }];
  return { content, finish: 'tool_calls', usage };
}

const look = defineTool({
  name: 'look',
  description: 'Look.',
  input: { type: 'object' },
  execute: () => console.log('call'),
});
const model = { id: 'm', maxOutputTokens: 1000, generate };
const agent = createAgent({ model, store, tools: [look], maxSteps: 10_000, use: [budget({ ...caps, per: 'owner' })] });
// All processes begin together.
console.log('ready');
await process.stdin.toArray();
const ends = await Promise.allSettled(Array.from({ length: hangs ? 1 : 2 }, () => agent.run('Go.', { owner })));
for (const { reason } of ends) if (reason?.code !== 'budget') throw reason;
await store.close?.();
