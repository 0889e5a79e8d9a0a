import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { checkAccounts, testCrashes } from '../../test/crashes.js';
import { isBlocked, type Job, start, storeAt } from '../../test/processes.js';
import { freshPrefix, required } from '../../test/stores.js';

// So long that a test which waited for a dead driver's lease would time out.
const newPlace = (options = {}) => ({
  url: required('DATABASE_URL'),
  tablePrefix: freshPrefix(),
  leaseMs: 3_600_000,
  ...options,
});
const server = (...args: string[]) => promisify(execFile)(required('POSTGRES_CTL'), args);
const payments = (steps: number) => Array.from({ length: steps }, () => [{ name: 'pay' }, { name: 'sync' }]);

testCrashes(newPlace);

test('a blocked driver whose lease has passed on neither writes nor pays', async () => {
  const job: Job = { place: newPlace({ leaseMs: 300 }), session: 's', script: [[{ name: 'pay' }]] };
  const first = start({ ...job, trouble: 'block in model' });
  await first.until(isBlocked);
  expect(await start(job).done).toMatchObject({ ended: 'completed', ran: [{ name: 'pay' }] });
  const store = storeAt(job.place);
  const entries = await store.read('s');
  first.unblock();
  expect(await first.done).toMatchObject({ ended: 'lease_lost', ran: [] });
  expect(await store.read('s')).toEqual(entries);
});

test.each(['fast', 'immediate'])('a restart (%s) in the middle of four runs loses nothing', async (mode) => {
  const place = newPlace({ retryMs: 120_000 });
  // The last step waits, so that no run can end before the restart.
  const script = [...payments(150), [{ name: 'look' }]];
  const workers = [...'abcd'].map((session) => start({ place, session, script, trouble: 'block in look' }));
  await Promise.all(workers.map(({ until }) => until(({ length }) => length > 30)));
  await server('stop', '-m', mode);
  await server('start');
  const store = storeAt(place);
  for (const { unblock } of workers) unblock();
  for (const [index, { done }] of workers.entries()) {
    const { ended, message, ran, said } = await done;
    expect(ended, message).toBe('completed');
    expect(ran).toHaveLength(301);
    const entries = await store.read('abcd'[index]);
    checkAccounts(entries, said);
    expect(entries.filter((entry) => entry.type === 'tool-result' && entry.status === 'ok')).toHaveLength(301);
  }
});

test('a lost database fails the run before any unrecorded effect, and the session resumes', async () => {
  const job: Job = { place: newPlace({ retryMs: 100 }), session: 's', script: payments(1) };
  const first = start({ ...job, trouble: 'block in model' });
  await first.until(isBlocked);
  await server('stop', '-m', 'immediate');
  first.unblock();
  const failed = await first.done.finally(() => server('start'));
  expect(failed).toMatchObject({ ended: 'store', message: expect.stringMatching(/Postgres.*resume/), ran: [] });
  const resumed = await start(job).done;
  expect(resumed).toMatchObject({ ended: 'completed', ran: { length: 2 } });
  checkAccounts(await storeAt(job.place).read('s'), [...failed.said, ...resumed.said]);
});
