import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';

function stage(scenario) {
  const directory = mkdtempSync(join(tmpdir(), 'multi-agent-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const script = join(import.meta.dirname, '../test/process.mjs');
  return {
    run: async (action) =>
      JSON.parse((await promisify(execFile)(process.execPath, [script, directory, scenario, action])).stdout || 'null'),
    lines: () => readFileSync(join(directory, 'effects'), 'utf8').trim().split('\n').sort(),
  };
}

test("a child's approval is answered in a second process, and the same child goes on in a third", async () => {
  const { run, lines } = stage('approval');
  expect(await run('start')).toMatchObject({ status: 'paused', approvals: [{ tool: 'write', path: 'root/careful' }] });
  await run('approve');
  expect(lines()).toEqual(['request careful 0']);
  expect(JSON.parse((await run('resume')).text)).toMatchObject([{ status: 'ok', text: 'written' }]);
  expect(lines()).toEqual(['effect root/careful', 'request careful 0', 'request careful 1']);
});

test('a kill with three children at work loses no result and repeats no effect', async () => {
  const { run, lines } = stage('kill');
  await expect(run('start')).rejects.toMatchObject({ signal: 'SIGKILL' });
  expect(JSON.parse((await run('resume')).text)).toMatchObject([
    { agent_path: 'root/writing', text: expect.stringContaining('outcome unknown') },
    { agent_path: 'root/thinking', text: 'written' },
    { agent_path: 'root/finished', text: 'written' },
  ]);
  expect(lines()).toEqual([
    ...['effect root/finished', 'effect root/thinking', 'effect root/writing'],
    ...['request finished 0', 'request finished 1'],
    // Only the request that was in flight is sent again.
    ...['request thinking 0', 'request thinking 1', 'request thinking 1'],
    ...['request writing 0', 'request writing 1'],
  ]);
});
