import fs from 'node:fs';
import { join } from 'node:path';
import { createAgent } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { afterEach, expect, test, vi } from 'vitest';
import { asking, done, dueIds, listedIds, write } from '../../test/every-index.js';
import { testSharing } from '../../test/shared-store.js';
import { filesIn, scratch } from '../../test/stores.js';
import { deleteOwner, deleteSession, eventChannel, fileStore, listSessions, pendingApprovals } from '../index.js';
import { IndexFiles } from './index-files.js';

afterEach(() => vi.restoreAllMocks());

testSharing(() => ({ directory: scratch() }));

async function waiting() {
  const directory = scratch();
  const store = fileStore(directory);
  await write(store, 's', [{ type: 'start', owner: 'ann' }, ...asking()]);
  return { directory, store, index: join(directory, '.index-1') };
}

test('the index agrees with the log after a crash at any write', async () => {
  const ends = new Set<number>();
  for (let allowed = 0, hasCrashed = true; hasCrashed; allowed++) {
    const { directory, store } = await waiting();
    await pendingApprovals(store);
    let calls = 0;
    for (const name of [
      'openSync',
      'writeFileSync',
      'writeSync',
      'ftruncateSync',
      'linkSync',
      'unlinkSync',
      'mkdirSync',
    ] as const) {
      const real = fs[name] as (...args: unknown[]) => unknown;
      vi.spyOn(fs, name).mockImplementation(((...args: unknown[]) => {
        if (++calls > allowed) throw new Error('The process is dead');
        return real(...args);
      }) as never);
    }
    await store.append('s', [{ v: 2, at: 2000, type: 'answer', id: 'q', answer: 'deny' }], { at: 3 }).catch(() => {});
    vi.restoreAllMocks();
    hasCrashed = calls > allowed;
    const next = fileStore(directory);
    const answers = (await next.read('s')).length - 3;
    expect([(await dueIds(next)).length, (await pendingApprovals(next)).length]).toEqual([answers, 1 - answers]);
    ends.add(answers);
  }
  expect([...ends]).toEqual([0, 1]);
});

test('an index that is thrown away, garbled or cut by a power failure is built again', async () => {
  const { directory, store, index } = await waiting();
  const harms = [
    () => fs.rmSync(index, { recursive: true }),
    () => fs.writeFileSync(join(index, 'states/s'), '{'),
    () => {
      fs.rmSync(join(index, 'approvals/s'));
      new IndexFiles(directory).stamp = { bootAt: 1, listedAt: 1 };
    },
    async () => {
      fs.rmSync(index, { recursive: true });
      await write(store, 'other', [{ type: 'start' }, done]);
    },
  ];
  for (const harm of harms) {
    expect(await pendingApprovals(store)).toHaveLength(1);
    await harm();
    expect(await pendingApprovals(store, { owner: 'ann' })).toMatchObject([{ session: 's' }]);
  }
});

test('logs that are copied in, edited or removed by hand are followed', async () => {
  const { directory, store } = await waiting();
  await pendingApprovals(store);
  fs.copyFileSync(join(import.meta.dirname, '../../test/fixtures/format-1.ndjson'), join(directory, 'old.ndjson'));
  fs.rmSync(join(directory, 's.ndjson'));
  expect(await pendingApprovals(fileStore(directory))).toMatchObject([{ session: 'old', tool: 'refund' }]);
  const path = join(directory, 'old.ndjson');
  fs.writeFileSync(path, fs.readFileSync(path, 'utf8').replace('Hello', 'Hi'));
  expect((await listSessions(store)).sessions).toMatchObject([{ id: 'old', title: 'Hi' }]);
  expect(filesIn(directory)).not.toContain('s');
});

test("listing, approvals and deleting look at no other owner's files, and leave none behind", async () => {
  const { directory, store } = await waiting();
  await write(store, 'other', [{ type: 'start', owner: 'bob' }, done]);
  await listSessions(store);
  const spies = [vi.spyOn(fs, 'statSync'), vi.spyOn(fs, 'readFileSync'), vi.spyOn(fs.promises, 'readdir')];
  expect(await listedIds(store, { owner: 'ann' })).toEqual(['s']);
  expect(await pendingApprovals(store)).toHaveLength(1);
  await deleteOwner(store, 'ann');
  const paths = spies.flatMap((spy) => spy.mock.calls.map(([path]) => String(path)));
  expect(paths.filter((path) => path.includes('other') || path === directory)).toEqual([]);
  await deleteSession(store, 'other');
  expect(filesIn(directory)).toEqual(['stamp']);
});

test('a directory that cannot be written is scanned', async () => {
  const { store, index } = await waiting();
  fs.rmSync(index, { recursive: true });
  vi.spyOn(fs, 'mkdirSync').mockImplementation(() => {
    throw Object.assign(new Error('read-only file system'), { code: 'EROFS' });
  });
  expect(await pendingApprovals(store)).toHaveLength(1);
});

test('runs at once keep few logs open', async () => {
  const { fdatasync } = fs;
  const flushing = { now: 0, most: 0 };
  vi.spyOn(fs, 'fdatasync').mockImplementation((fd, callback) => {
    flushing.most = Math.max(flushing.most, ++flushing.now);
    fdatasync(fd, (error) => {
      flushing.now--;
      callback(error);
    });
  });
  const agent = createAgent({ model: scriptedModel([]), store: fileStore(scratch()) });
  await agent.steer('first', 'Hi');
  await Promise.all(Array.from({ length: 150 }, (_, n) => agent.steer(`s${n}`, 'Hi')));
  expect(flushing.most).toBe(64);
});

test("a dead subscriber's mailbox is removed", async () => {
  const directory = scratch();
  fs.mkdirSync(join(directory, '.live/dead'), { recursive: true });
  fs.writeFileSync(join(directory, '.live/dead/s'), '');
  await eventChannel(fileStore(directory)).publish('s', 'delta');
  expect(filesIn(directory)).toEqual([]);
});

test('the newest sessions are listed without a look at the others', async () => {
  const store = fileStore(scratch());
  for (let n = 10; n < 60; n++) await write(store, `s${n}`, [{ type: 'start' }, done], n * 4_000_000);
  await write(store, 's11', [{ type: 'start' }], 58.5 * 4_000_000);
  await write(store, 's12', [{ type: 'start' }, done], 58 * 4_000_000);
  await listSessions(store, { limit: 1 });
  const stats = vi.spyOn(fs, 'statSync');
  const { sessions, next } = await listSessions(store, { order: 'newest', limit: 3 });
  expect(sessions.map(({ id }) => id)).toEqual(['s59', 's11', 's58']);
  expect(stats.mock.calls.filter(([path]) => String(path).endsWith('.ndjson')).length).toBeLessThanOrEqual(5);
  expect(await listedIds(store, { order: 'newest', limit: 2, after: next })).toEqual(['s12', 's57']);
});

test('a marker that a crash has left keeps nothing of a deleted session', async () => {
  const { store, index } = await waiting();
  fs.linkSync(join(index, 'states/s'), join(index, 'paused/left'));
  await deleteSession(store, 's');
  expect(fs.readFileSync(join(index, 'paused/left'), 'utf8')).toBe('');
});

test('the index works on a file system with no hard links', async () => {
  vi.spyOn(fs, 'linkSync').mockImplementation(() => {
    throw Object.assign(new Error('Operation not permitted'), { code: 'EPERM' });
  });
  const store = fileStore(scratch());
  await write(store, 's', [{ type: 'start' }]);
  expect([await dueIds(store), await listedIds(store, { status: 'running' })]).toEqual([['s'], ['s']]);
});

test('a child whose first start is damaged keeps its parent', async () => {
  const directory = scratch();
  const start = { type: 'start', parent: 'root' } as const;
  await write(fileStore(directory), 'child', [start, done, start]);
  const path = join(directory, 'child.ndjson');
  fs.writeFileSync(path, fs.readFileSync(path, 'utf8').replace('root', 'rot'));
  fs.rmSync(join(directory, '.index-1'), { recursive: true });
  const store = fileStore(directory, { onDamage() {} });
  expect((await createAgent({ model: scriptedModel([]), store }).session('child')).parent).toBe('root');
  expect([await listedIds(store, { parent: 'root' }), await dueIds(store)]).toEqual([['child'], []]);
});
