import assert from 'node:assert/strict';
import { createAgent } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { subAgents } from '@x/multi-agent';

const parent = [
  { calls: [{ name: 'spawn_agent', args: { name: 'scout', preset: 'researcher', task: 'Look around.' } }] },
  { calls: [{ name: 'wait_agent', args: {} }] },
];
const model = scriptedModel(({ messages }) =>
  JSON.stringify(messages[0]).includes('Delegate') ? (parent.shift() ?? JSON.stringify(messages)) : 'Light rain',
);
const { text } = await createAgent({ model, use: [subAgents()] }).run('Delegate.');
assert.match(text ?? '', /Light rain/);
