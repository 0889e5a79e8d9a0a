// approve.ts
import { agent } from './agent.js';

const session = process.argv[2];
const { approvals } = await agent.session(session);
for (const { id } of approvals) await agent.answer(session, id, { decision: 'allow-once', by: 'grace' });

// With no input, `run` resumes the paused run.
const result = await agent.run(undefined, { session });
console.log(result.status, result.text);
