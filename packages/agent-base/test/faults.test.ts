import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

test('every fault scenario grades best, but for an overflow, which is a clear error', {
  timeout: 300_000,
}, async () => {
  const args = ['run.mjs', '--adapter', 'adapter.mjs', '--json', '--jobs', '3'];
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: `${import.meta.dirname}/faults` }).catch(
    (failed) => failed,
  );
  const { cells } = JSON.parse(stdout);
  expect(cells).toHaveLength(43);
  expect(cells.filter(({ grade }) => grade !== 'best')).toMatchObject([{ id: 'context-overflow', grade: 'safe' }]);
});
