// A tool call that pauses for approval, and a run that resumes once it is given.
// Offline, it prints: Sent to ops@example.com
import { createAgent, defineTool, textOf } from '@x/agent-base';
import { z } from 'zod';
import { exampleModel } from './model.js';

const sendEmail = defineTool({
  name: 'send_email',
  description: 'Send an email.',
  input: z.object({ to: z.email(), body: z.string() }),
  needsApproval: true,
  execute: ({ to }) => `Sent to ${to}`,
});

const model = exampleModel([
  { calls: [{ name: 'send_email', args: { to: 'ops@example.com', body: 'The deploy is done.' } }] },
  ({ messages }) => textOf(messages.at(-1)?.content ?? []),
]);
const agent = createAgent({ model, tools: [sendEmail] });

let result = await agent.run('Tell ops@example.com that the deploy is done.');
while (result.status === 'paused') {
  for (const { id, tool, args } of result.approvals) {
    console.log('Approving', tool, args);
    await agent.answer(result.session, id, 'allow-once');
  }
  result = await agent.run(undefined, { session: result.session });
}
console.log(result.text);
