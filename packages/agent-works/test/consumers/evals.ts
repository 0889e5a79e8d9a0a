import { test } from 'node:test';
import { createAgent } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { caseFromSession, evalTests, textIncludes } from '@x/evals';

const agent = createAgent({ model: scriptedModel(() => 'Hello.') });
await agent.run('Hi', { session: 's' });
const greets = { name: 'greets', input: 'Hi', checks: [textIncludes('hello')] };
const cases = [await caseFromSession(agent.store, 's'), greets];
for (const { name, run } of evalTests({ agents: { agent }, cases })) test(name, run);
