// ask.ts
import { agent } from './agent.js';

const [owner, session, message] = process.argv.slice(2);
const result = await agent.run(message, { session, owner });
if (result.status === 'completed') console.log(result.output.needsHuman ? '[to staff]' : '[done]', result.output.reply);
else for (const { tool, args } of result.approvals) console.log(`Waiting for approval: ${tool}`, args);
