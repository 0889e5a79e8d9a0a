// An agent that leaves arithmetic to an exact calculator.
// Offline, it prints: 18446744073709551615 grains
import { createAgent, textOf } from '@x/agent-base';
import { calculatorTools } from '@x/tools-calculator';
import { exampleModel } from './model.js';

const model = exampleModel([
  { calls: [{ name: 'calculator', args: { expression: '2^64 - 1' } }] },
  ({ messages }) => `${JSON.parse(textOf(messages.at(-1)?.content ?? [])).data.result} grains`,
]);
const agent = createAgent({ model, tools: calculatorTools() });

const result = await agent.run('One grain on the first square of a chessboard, doubling on each. How many in all?');
if (result.status === 'completed') console.log(result.text);
