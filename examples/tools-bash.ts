// An agent that may run a few harmless commands without asking, and no others.
// Offline, it prints: `touch` is not among the allowed commands
import { createAgent, textOf } from '@x/agent-base';
import { bashTools } from '@x/tools-bash';
import { exampleModel } from './model.js';

const model = exampleModel([
  {
    calls: [
      { name: 'execute_command', args: { command: 'ls *.ts | wc -l' } },
      { name: 'execute_command', args: { command: 'ls "$(touch counted.txt)"' } },
    ],
  },
  ({ messages }) => textOf(messages.slice(-2).flatMap((message) => (message.role === 'tool' ? message.content : []))),
]);
const agent = createAgent({ model, tools: bashTools({ allow: ['ls', 'wc'], needsApproval: false }) });

const result = await agent.run('Count the TypeScript files here, then create counted.txt.');
if (result.status === 'completed') console.log(result.text);
