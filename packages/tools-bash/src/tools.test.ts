import { callTool, createAgent, type Tool, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, test } from 'vitest';
import { scratch } from '../test/scratch.js';
import { type BashToolsOptions, bashTools } from './index.js';

async function call(command: string, options: BashToolsOptions = {}) {
  const result = await callTool(bashTools({ cwd: scratch(), ...options })[0] as Tool, { command });
  return [result.status, textOf(result.content ?? [])];
}

test('a command asks first, unless it is refused or the application decides otherwise', async () => {
  expect(await call('echo')).toEqual(['waiting', '']);
  expect(await call('touch f', { deny: ['touch'] })).toEqual([
    'denied',
    'The command did not run. `touch` is not allowed here.',
  ]);
  const needsApproval = (command: string) => command !== 'true';
  expect(await call('true', { needsApproval })).toEqual(['ok', expect.stringContaining('(no output)')]);
  expect(await call('false', { needsApproval })).toEqual(['waiting', '']);
});

test('allow-always covers only that command', async () => {
  const steps = ['echo a', 'echo a', 'echo b'].map((command) => ({
    calls: [{ name: 'execute_command', args: { command } }],
  }));
  const asked: unknown[] = [];
  const approve = ({ args }: { args: unknown }) => (asked.push(args) ? 'allow-always' : 'deny');
  await createAgent({ model: scriptedModel([...steps, 'Done.']), tools: bashTools(), approve }).run('Go.');
  expect(asked).toEqual([{ command: 'echo a' }, { command: 'echo b' }]);
});

test('a failed command is a plain result, and a timeout has an unknown outcome', async () => {
  expect(await call(`echo '"a"'; echo b >&2; exit 2`, { needsApproval: false })).toEqual([
    'ok',
    expect.stringMatching(/^execute_command: exit code 2 after \d+ ms\.\n\[stdout\]\n"a"\n\n\[stderr\]\nb\n$/),
  ]);
  const timedOut = await call('sleep 600', { needsApproval: false, timeoutMs: 50 });
  expect(timedOut).toEqual(['unknown', expect.stringContaining('timed out')]);
});

test('a command meant for another directory does not run in this one', async () => {
  const result = await callTool(bashTools()[0] as Tool, { command: 'pwd', cwd: 'build' });
  expect([result.status, textOf(result.content ?? [])]).toEqual(['invalid', expect.stringContaining('"cwd"')]);
});
