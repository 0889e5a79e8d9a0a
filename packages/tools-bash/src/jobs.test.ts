import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { callTool, createAgent, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, scratch, sleeper } from '../test/scratch.js';
import { backgroundJobs } from './jobs.js';
import { createShell } from './shell.js';
import { bashTools } from './tools.js';

function withJobs() {
  const jobs = backgroundJobs();
  onTestFinished(jobs.close);
  const tools = bashTools({ cwd: scratch(), jobs, needsApproval: false });
  const call = async (name, args, owner = 'ann') => {
    const model = scriptedModel([{ calls: [{ name, args }] }, 'Done.']);
    await createAgent({ model, tools }).run('Go', { session: 's', owner });
    return textOf(model.requests[1].messages.at(-1).content);
  };
  return { jobs, call };
}

test('a job outlasts its call, gives each line once, and is stopped with what it started', async () => {
  const { jobs, call } = withJobs();
  const { sleep, running } = sleeper();
  const command = `until [ -e go ]; do sleep 0.05; done; echo ready; ${sleep} | cat`;
  expect(await call('execute_command', { command, background: true })).toContain('is running');
  const [{ id }] = jobs.list();
  await call('execute_command', { command: 'touch go' });
  expect(await call('read_job', { id }, 'bob')).toContain('There is no job');
  expect(await call('read_job', { id, until: 'ready' })).toMatch(/is running.*\nready\n$/);
  await eventually(running).toBe(1);
  expect(await call('stop_job', { id })).toMatch(/stopped\.\n\(no new output\)/);
  await eventually(running).toBe(0);
});

test('a job that fails says so, with its last unfinished line', async () => {
  const { jobs } = withJobs();
  const job = jobs.start(createShell(), 'printf "no port" >&2; exit 3');
  expect(await job.read({ waitMs: 60_000 })).toBe('no port\n');
  expect(job.ending).toBe('exit code 3');
});

test('a call can raise its timeout, up to the limit', async () => {
  const [tool] = bashTools({ timeoutMs: 1, maxTimeoutMs: 60_000, needsApproval: false });
  const run = (seconds) => callTool(tool, { command: 'sleep 0.05', timeout_seconds: seconds });
  expect((await run(60)).status).toBe('ok');
  expect((await run(61)).status).toBe('invalid');
});

test('output streams in whole lines while the command runs', async () => {
  const cwd = scratch();
  const command = 'printf "one\\ntw"; until [ -e go ]; do sleep 0.02; done; printf o';
  const model = scriptedModel([{ calls: [{ name: 'execute_command', args: { command } }] }, 'Done.']);
  const pieces = [];
  for await (const event of createAgent({
    model,
    tools: bashTools({ cwd, streamOutput: true, needsApproval: false }),
  }).stream('Go')) {
    if (event.type !== 'tool-progress') continue;
    pieces.push(event.progress.output);
    writeFileSync(join(cwd, 'go'), '');
  }
  expect(pieces).toEqual(['one\n', 'two\n']);
});
