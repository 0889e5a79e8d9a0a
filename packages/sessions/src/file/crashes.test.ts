import { expect, test } from 'vitest';
import { checkAccounts, testCrashes } from '../../test/crashes.js';
import { type Job, start, storeAt } from '../../test/processes.js';
import { scratch } from '../../test/stores.js';

testCrashes(() => ({ directory: scratch() }));

test('a file that cannot grow fails the run before any unrecorded effect, and the session resumes', async () => {
  const script = Array.from({ length: 6 }, () => [{ name: 'pay' }, { name: 'pay' }]);
  const job: Job = { place: { directory: scratch() }, session: 's', script };
  const said = [];
  for (let blocks = 1; blocks <= 8; blocks++) {
    const outcome = await start(job, blocks).done;
    expect(outcome).toMatchObject({ ended: 'store', message: expect.stringMatching(/file too large.*resume/) });
    said.push(...outcome.said);
  }
  const last = await start(job).done;
  expect(last.ended).toBe('completed');
  const entries = await storeAt(job.place).read('s');
  checkAccounts(entries, [...said, ...last.said]);
  expect(entries.filter(({ type }) => type === 'damaged')).toEqual([]);
});
