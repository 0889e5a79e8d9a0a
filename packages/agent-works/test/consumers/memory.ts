import assert from 'node:assert/strict';
import { createAgent, memoryStore } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { createMemory } from '@x/memory';

const store = memoryStore();
const memory = createMemory({ store });
await createAgent({ model: scriptedModel(['Noted.']), store, use: [memory] }).run('I keep bees.', {
  session: 's',
  owner: 'ada',
});
const [first] = await memory.search('ada', 'bee');
assert.equal(first?.text, 'I keep bees.');
