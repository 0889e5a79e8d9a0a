import assert from 'node:assert/strict';
import { createAgent } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { createRunner } from '@x/runner';
import { agentHandler } from '@x/server';

const runner = createRunner(createAgent({ model: scriptedModel(['Hello.']) }), { onDemand: true });
const handler = agentHandler(runner, { authorize: (_, session) => ({ session, owner: 'ada' }) });
const body = JSON.stringify({ threadId: 't', runId: 'r', messages: [{ id: 'm', role: 'user', content: 'Hi' }] });
const headers = { 'content-type': 'application/json' };
const response = await handler(new Request('http://agent.test/', { method: 'POST', headers, body }));
assert.match(await response.text(), /Hello\..*RUN_FINISHED/s);
