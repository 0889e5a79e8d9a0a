import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

test('with the default guard and compaction, every fault scenario grades best', { timeout: 300_000 }, () => {
  const args = ['../../agent-base/test/faults/run.mjs', '--adapter', 'adapter.mjs', '--best', '--jobs', '3'];
  const { stdout, status } = spawnSync(process.execPath, args, { cwd: import.meta.dirname, encoding: 'utf8' });
  expect(stdout).toContain('43/43 passed');
  expect(status).toBe(0);
});
