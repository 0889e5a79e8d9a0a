// A panel of four and its moderator, who share one memory.
// Offline, it prints: Ship it once these are settled: cost, operations, product, security
import { textOf } from '@x/agent-base';
import { Council } from '@x/multi-agent';
import { KeyValueStore, memoryTools } from '@x/tools-memory';
import { exampleModel } from './model.js';

const memory = new KeyValueStore();
const tools = memoryTools({ store: memory });

const CONCERNS = {
  security: 'sessions must be revocable',
  cost: 'a second database doubles the bill',
  operations: 'nobody here has run Redis',
  product: 'logging in must stay fast',
};

const members = Object.entries(CONCERNS).map(([name, concern]) => ({
  name,
  persona: `You speak for ${name}. First put your main concern in memory, under the key "${name}".`,
  tools,
  model: exampleModel([
    { calls: [{ name: 'memory', args: { command: `P ${name}`, value: concern } }] },
    `My concern is that ${concern}.`,
    `I can agree, if we remember that ${concern}.`,
  ]),
}));

const moderator = {
  name: 'chair',
  persona: 'You chair the panel. Before you sum up, list the concerns in memory.',
  tools,
  model: exampleModel([
    'Say what would make you agree.',
    { calls: [{ name: 'memory', args: { command: 'L' } }] },
    ({ messages }) => {
      const listed = textOf(messages.at(-1)?.content ?? []);
      return `Ship it once these are settled: ${Object.keys(CONCERNS)
        .filter((key) => listed.includes(key))
        .sort()
        .join(', ')}`;
    },
  ]),
};

const result = await new Council({ mode: 'panel', members, moderator }).run('Should we move sessions to Redis?');
if (result.status === 'completed') {
  for (const { round, member, text } of result.transcript) console.log(`[${round}] ${member}: ${text}`);
  console.log('In memory, security says:', memory.get('security')?.value);
}
