import assert from 'node:assert/strict';
import { createAgent, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { codeMode } from '@x/code-mode';

const model = scriptedModel([
  { calls: [{ name: 'run_code', args: { code: 'const n: number = 6; return n * 7' } }] },
  ({ messages }) => textOf(messages.at(-1)?.content ?? []),
]);
assert.equal((await createAgent({ model, use: [codeMode()] }).run('Go.')).text, '42');
