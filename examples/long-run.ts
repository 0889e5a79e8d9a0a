// Twenty large results, of which the model is sent only the newest and the ids of the rest.
// Offline, it prints: The first report was rep_001.
import { createAgent, defineTool } from '@x/agent-base';
import { cacheWatch, compaction, pruning } from '@x/context';
import { z } from 'zod';
import { exampleModel } from './model.js';

const readReport = defineTool({
  name: 'read_report',
  description: 'Read one of the reports 1 to 20.',
  input: z.object({ number: z.int() }),
  annotations: { readOnly: true },
  execute: ({ number }) => ({ id: `rep_${String(number).padStart(3, '0')}`, text: 'All is well. '.repeat(300) }),
});

const model = exampleModel([
  ...Array.from({ length: 20 }, (_, index) => ({ calls: [{ name: 'read_report', args: { number: index + 1 } }] })),
  ({ messages }) => `The first report was ${/rep_\d+/.exec(JSON.stringify(messages))}.`,
]);
const agent = createAgent({ model, tools: [readReport], use: [cacheWatch(), pruning(), compaction()] });

const { text } = await agent.run('Read the reports one at a time, then tell me the id of the first.', {
  onEvent: (event) => event.type === 'custom' && console.log(event.name, event.data),
});
console.log(text);
