import { createAgent, memoryStore } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { deleteOwner } from '@x/sessions';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createRunner } from './index.js';

const model = scriptedModel(() => 'ok');
const away = () => Promise.reject(new Error('The store is away'));

/** A store of five methods, some of them replaced. */
function over({ append, read, list, delete: remove, acquire }, replaced) {
  return { append, read, list, delete: remove, acquire, ...replaced };
}

it("input that a failed start left behind does not enter another owner's session", async () => {
  const store = memoryStore();
  const use = [{ name: 'mask', wrapInput: (input, next) => next(input) }];
  const failing = over(store, {
    append: (id, ...rest) => (id === 's' ? away() : store.append(id, ...rest)),
    delete: away,
  });
  const start = (on, owner) =>
    createRunner(createAgent({ model, use, store: on })).start(`From ${owner}`, { session: 's', key: '1', owner });
  await expect(start(failing, 'ann')).rejects.toMatchObject({ code: 'store' });
  await expect(start(store, 'bob')).rejects.toMatchObject({ code: 'wrong_owner' });
  await start(store, 'ann');
  expect(await store.read('s')).toMatchObject([{ type: 'queued-run', owner: 'ann' }]);
});

const daily = { cron: '0 9 * * *', input: 'Report.', owner: 'ann' };

it('deleteOwner does not report success while a schedule is being moved', async () => {
  const store = memoryStore();
  await createRunner(createAgent({ model, store })).schedule('report', daily);
  const append = async (...args) => {
    await expect(deleteOwner(store, 'ann')).rejects.toMatchObject({ code: 'session_busy' });
    return store.append(...args);
  };
  await createRunner(createAgent({ model, store: over(store, { append }) })).schedule('report', {
    ...daily,
    input: 'New.',
  });
  await deleteOwner(store, 'ann');
  expect(await store.list()).toEqual([]);
});

it('deleteOwner takes a schedule that moved after it was found', async () => {
  const store = memoryStore();
  const runner = createRunner(createAgent({ model, store }));
  await runner.schedule('report', daily);
  const acquire = vi.fn(store.acquire).mockImplementationOnce(async (id) => {
    await runner.schedule('report', { ...daily, input: 'New.' });
    return store.acquire(id);
  });
  await deleteOwner(over(store, { acquire }), 'ann');
  expect(await store.list()).toEqual([]);
});

it("work() rejects at once for PgBouncer's unknown database", async () => {
  const list = () => Promise.reject(Object.assign(new Error('no such database: app'), { code: '08P01' }));
  const runner = createRunner(createAgent({ model, store: over(memoryStore(), { list }) }));
  onTestFinished(runner.stop);
  await expect(runner.work()).rejects.toThrow('no such database');
});

it.each(['steer', 'followUp'])('%s makes no session that has no owner', async (method) => {
  const store = memoryStore();
  const runner = createRunner(createAgent({ model, store }));
  await Promise.all([runner.start('Hi', { session: 's', owner: 'ann' }), runner[method]('s', 'Early')]);
  expect(await deleteOwner(store, 'ann')).toEqual(['s']);
  await expect(runner[method]('s', 'Late')).rejects.toMatchObject({ code: 'unknown_session' });
  expect(await store.list()).toEqual([]);
});

it("a schedule's record is closed to callers, and any other id is an ordinary session", async () => {
  const store = memoryStore();
  const runner = createRunner(createAgent({ model, store }));
  await runner.schedule('report', daily);
  const [session] = await store.list();
  const refused = { code: 'invalid_input' };
  await expect(runner.start('Hi', { session })).rejects.toMatchObject(refused);
  await expect(runner.cancel(session)).rejects.toMatchObject(refused);
  await expect(runner.schedule('other', { ...daily, session })).rejects.toMatchObject(refused);
  onTestFinished(runner.stop);
  void runner.work();
  expect(await runner.run('Hi', { session: 'schedule:monday' })).toMatchObject({ text: 'ok' });
});
