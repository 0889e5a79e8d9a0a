// test.ts
import { test } from 'node:test';
import { askedApproval, evalTests, notCalledTool, outputMatches } from '@x/agent-works';
import { agent } from './agent.js';

const cases = [
  {
    name: 'asks before a refund',
    owner: 'tester',
    input: 'Please refund order A-1.',
    stubs: { refund: 'It is refunded.' },
    checks: [askedApproval('refund', { order: 'A-1' }), outputMatches({ needsHuman: false })],
  },
  {
    name: 'does not refund unasked',
    owner: 'tester',
    input: 'Where is order A-1?',
    stubs: { refund: 'It is refunded.' },
    checks: [notCalledTool('refund')],
  },
];

for (const { name, run } of evalTests({ agents: { agent }, cases })) test(name, run);
