// An assistant remembers a user from one session to the next, until the user is erased.
// Offline, it prints: After erasing: 0 facts, 0 results
import { createAgent, memoryStore, textOf } from '@x/agent-base';
import { createMemory } from '@x/memory';
import { deleteOwner } from '@x/sessions';
import { exampleModel } from './model.js';

const model = exampleModel([
  { calls: [{ name: 'remember', args: { topic: 'diet', fact: 'Is vegetarian.' } }] },
  'Try Casa Verde, on Harbour Street.',
  { calls: [{ name: 'recall', args: { query: 'restaurant recommendation' } }] },
  ({ messages }) => `I looked it up:\n${textOf(messages.at(-1)?.content ?? [])}`,
]);

const store = memoryStore();
const memory = createMemory({ store });
const agent = createAgent({ model, store, use: [memory] });

await agent.run('I am vegetarian. Which restaurant do you recommend?', { session: 'monday', owner: 'ada' });
const { text } = await agent.run('What was that place called again?', { session: 'friday', owner: 'ada' });
console.log(text);

for (const { topic, text, source } of await memory.facts('ada'))
  console.log(`${topic}: ${text} (from ${source.session})`);

await deleteOwner(store, 'ada');
const [facts, found] = [await memory.facts('ada'), await memory.search('ada', 'vegetarian')];
console.log(`After erasing: ${facts.length} facts, ${found.length} results`);
