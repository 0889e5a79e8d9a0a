import { callTool, createAgent, type Tool, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { eventually, scratch, sleeper } from '../test/scratch.js';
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

test('the result says that a background job was killed, and only then', async () => {
  const { sleep } = sleeper();
  expect((await call(`nohup ${sleep} >log 2>&1 &`, { needsApproval: false }))[1]).toContain('were killed');
  expect((await call('true & wait', { needsApproval: false }))[1]).not.toContain('killed');
});

test('with inheritEnv a command gets all but the secrets, and the result names what it lacks', async () => {
  const kept = { AWS_PROFILE: 'staging', GOOGLE_APPLICATION_CREDENTIALS: '/keys/staging.json', SSH_AUTH_SOCK: '/a' };
  const secrets = { A_DB_URL: 'postgres://me:made-up@db', A_TOKEN: 'made-up', A_TOKEN_2: 'made-up' };
  for (const [name, value] of Object.entries({ ...kept, ...secrets })) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const command = `echo ${Object.keys({ ...kept, ...secrets }).map((name) => `$${name}`)}`;
  const [, text] = await call(command, { needsApproval: false, inheritEnv: true, env: { A_TOKEN_2: 'given' } });
  expect(text).toContain('staging,/keys/staging.json,/a,,,given\n');
  expect(text).toMatch(/Withheld from its environment: .*A_DB_URL, A_TOKEN\b/);
  expect((await call('echo $AWS_PROFILE', { needsApproval: false }))[1]).toContain('lacks AWS_PROFILE.');
});

test('a cancelled command gives its output so far', async () => {
  const { sleep, running } = sleeper();
  const controller = new AbortController();
  const result = bashTools()[0].execute({ command: `echo so far; ${sleep}` }, controller);
  await eventually(running).toBe(1);
  controller.abort();
  const { status, content } = await result;
  expect([status, textOf(content)]).toEqual(['unknown', expect.stringMatching(/was cancelled.*so far/s)]);
});

test('output that is not UTF-8 comes with a note', async () => {
  expect((await call("printf 'caf\\351'", { needsApproval: false }))[1]).toContain('not UTF-8');
});
