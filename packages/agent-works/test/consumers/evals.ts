import assert from 'node:assert/strict';
import { createAgent } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { caseFromSession, evaluate, textIncludes } from '@x/evals';

const agent = createAgent({ model: scriptedModel(() => 'Hello.') });
await agent.run('Hi', { session: 's' });
const cases = [
  await caseFromSession(agent.store, 's'),
  { name: 'greets', input: 'Hi', checks: [textIncludes('hello')] },
];
const report = await evaluate({ agents: { current: agent }, cases });
assert.equal(report.agents.current.passed, 2);
