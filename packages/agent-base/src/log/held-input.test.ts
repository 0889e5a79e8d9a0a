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
