import { expect, test } from 'vitest';
import { createAgent, memoryStore } from '../index.js';
import { scriptedModel } from '../testing/index.js';

/** Opens a queued run as a worker does, and lets `meanwhile` happen before the worker reads its input. */
async function beginAfter(meanwhile) {
  const store = memoryStore();
  const use = [{ wrapInput: (_, next) => next() }];
  // Every lease is granted, as it is once a frozen driver's has expired.
  const other = { ...store, acquire: async () => ({ release: async () => {} }) };
  other.append = (id, entries, { at }) => store.append(id, entries, { at });
  const [agent, rival] = [store, other].map((store) => createAgent({ model: scriptedModel(['Done.']), store, use }));
  await agent.enqueue('s', 'Go.', { key: 'k' });
  const handle = await agent.open({ session: 's', due: true });
  await meanwhile(rival, store);
  return handle.begin().finally(() => handle.close());
}

test('input whose run another process has begun is not reported as lost', async () => {
  await expect(beginAfter((rival) => rival.run(undefined, { session: 's', key: 'k' }))).rejects.toMatchObject({
    code: 'not_due',
  });
});

test('input that was deleted while its run is queued is reported', async () => {
  const deleteInput = async (_, store) => store.delete((await store.list()).find((id) => id !== 's'));
  await expect(beginAfter(deleteInput)).rejects.toMatchObject({ code: 'unknown_session' });
});

test.each([
  ['resumed', (agent) => agent.run(undefined, { session: 's' })],
  ['cancelled', (agent) => agent.cancel('s')],
  ['followed by new input', (agent) => agent.run('Instead.', { session: 's' })],
])('input that its worker did not live to delete goes when the run is %s', async (_, goOn) => {
  const store = memoryStore();
  const dying = { ...store, delete: () => Promise.reject(new Error('Killed.')) };
  const [agent, worker] = [store, dying].map((store) => createAgent({ model: scriptedModel(['Done.']), store }));
  await agent.enqueue('s', 'Go.', { key: 'k', hold: true });
  await expect(worker.run(undefined, { session: 's', key: 'k' })).rejects.toMatchObject({ code: 'store' });
  expect(await store.list()).toHaveLength(2);
  await goOn(agent);
  expect(await store.list()).toEqual(['s']);
});

test('a cancel ends a run although the store cannot delete its input', async () => {
  const store = { ...memoryStore(), delete: () => Promise.reject(new Error('Not allowed.')) };
  const agent = createAgent({ model: scriptedModel(['Done.']), store });
  await agent.enqueue('s', 'Go.', { key: 'k', hold: true });
  await expect(agent.run(undefined, { session: 's', key: 'k' })).rejects.toMatchObject({ code: 'store' });
  await expect(agent.cancel('s')).rejects.toThrow('Not allowed.');
  expect((await agent.session('s')).status).toBe('cancelled');
});
