// Two agents that share one key-value store.
// Offline, it prints: We meet in Oslo.
import { createAgent, textOf } from '@x/agent-base';
import { KeyValueStore, memoryTools } from '@x/tools-memory';
import { exampleModel } from './model.js';

const tools = memoryTools({ store: new KeyValueStore() });

const scout = createAgent({
  model: exampleModel([{ calls: [{ name: 'memory', args: { command: 'P venue Oslo 3600' } }] }, 'Noted.']),
  tools,
});
const writer = createAgent({
  model: exampleModel([
    { calls: [{ name: 'memory', args: { command: 'G venue' } }] },
    ({ messages }) => `We meet in ${JSON.parse(textOf(messages.at(-1)?.content ?? [])).data.value}.`,
  ]),
  tools,
});

await scout.run('Remember for an hour, under "venue", that we meet in Oslo.');
const result = await writer.run('Where do we meet? Look in memory.');
if (result.status === 'completed') console.log(result.text);
