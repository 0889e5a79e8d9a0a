import { listAll } from '@x/agent-base/kit';
import { deleteOwner, deleteSession, forkSession, listSessions } from '@x/sessions';
import { expect, test } from 'vitest';
import { createMemory } from '../src/index.js';
import { call, converse, subjectEmbedder, texts, turn } from './fakes.js';

/**
 * What a memory does on any store. `open` gives two handles on one new store, which stand for two processes, and `dump`,
 * which gives all that is stored as text.
 */
export function onEveryStore(open) {
  const remember = (topic, fact) => call('remember', { topic, fact });

  test('a fact reaches the next session in another process, with its source', async () => {
    const { one, two } = await open();
    const steps = [remember('city', 'Lives in Tromsø.')];
    await turn(one, createMemory({ store: one }), { session: 'a', owner: 'ada', steps });
    const memory = createMemory({ store: two });
    expect((await turn(two, memory, { session: 'b', owner: 'ada' })).instructions).toContain('Lives in Tromsø.');
    const [{ source }] = await memory.facts('ada');
    expect(source).toMatchObject({ by: 'model', session: 'a' });
    expect((await two.read('a'))[source.position].content[0]).toMatchObject({ name: 'remember', id: source.callId });
    expect(await memory.search('ada', 'tromso')).toMatchObject([{ kind: 'fact', topic: 'city', session: 'a' }]);
    expect((await listSessions(two, { children: true })).sessions.map(({ id }) => id)).toEqual(['a', 'b']);
  });

  // Past 16 and 32 sessions, the stores find changes in another way.
  test.each([2, 40])('a warm search among %i sessions follows what another process does', async (count) => {
    const { one, two } = await open();
    for (let n = 0; n < count; n++) await converse(one, `s${n}`, 'ada', [`filler number${n}`], 1e12 + n);
    const memory = createMemory({ store: two });
    const find = async (query) => (await memory.search('ada', query, { limit: 1 })).map(({ session }) => session);
    expect(await find('number1')).toEqual(['s1']);
    await converse(one, 'new', 'ada', ['walrus']);
    expect(await find('walrus')).toEqual(['new']);
    // With an old time, as from a machine whose clock is behind.
    await converse(one, 's0', 'ada', ['narwhal'], 1e11);
    expect(await find('narwhal')).toEqual(['s0']);
    await deleteSession(one, 's1');
    expect(await find('number1')).toEqual([]);
    await deleteSession(one, 'new');
    // A store of five methods tells a session from the one it replaced by its time, and this test can be quicker than the clock.
    await converse(one, 'new', 'ada', ['beluga'], 2e12);
    expect([await find('walrus'), await find('beluga')]).toEqual([[], ['new']]);
    await deleteSession(one, 'new');
    await converse(one, 'new', 'bob', ['orca'], 2e12 + 1);
    expect([await find('orca'), await find('beluga')]).toEqual([[], []]);
    await deleteOwner(one, 'ada');
    expect(await find('filler narwhal')).toEqual([]);
  });

  test('deleting a session, with no memory loaded, leaves nothing that came from it', async () => {
    const { one, two, dump } = await open();
    const memory = createMemory({ store: one, embedder: subjectEmbedder() });
    for (let n = 0; n < 33; n++) await converse(one, `kept${n}`, 'ada', ['A storm came.']);
    await memory.prepare('ada');
    const before = await listAll(two);
    const steps = [remember('dog', 'Has a quokkahound.')];
    await turn(one, memory, { session: 'doomed', owner: 'ada', input: 'My dog is a quokkahound.', steps });
    expect(await memory.search('ada', 'pet', { limit: 2 })).toMatchObject([
      { session: 'doomed' },
      { session: 'doomed' },
    ]);
    await deleteSession(two, 'doomed');
    expect(await listAll(two)).toEqual(before);
    expect(await dump()).not.toMatch(/quokkahound|doomed/);
    expect(await memory.search('ada', 'pet quokkahound')).toEqual([]);
    expect(await memory.facts('ada')).toEqual([]);

    await memory.setFact('ada', 'plan', 'Is on the platinum plan.');
    await deleteOwner(two, 'ada');
    expect(await listAll(two)).toEqual([]);
    expect(await dump()).not.toMatch(/storm|platinum|kept/);
    expect(await memory.search('ada', 'storm platinum')).toEqual([]);
  });

  test('what store.delete leaves behind is never recalled, and goes at the next search', async () => {
    const { one, two } = await open();
    const memory = createMemory({ store: one, embedder: subjectEmbedder() });
    await turn(one, memory, { session: 'a', owner: 'ada', input: 'A dog.', steps: [remember('dog', 'Has a dog.')] });
    await memory.prepare('ada');
    await two.delete('a');
    expect(await memory.search('ada', 'dog')).toEqual([]);
    expect(await listAll(two)).toEqual([]);
  });

  test('a session that is deleted while the embedder works gets no vectors', async () => {
    const { one, two } = await open();
    const inner = subjectEmbedder();
    async function embed(given, options) {
      if (options.kind === 'document') await deleteSession(two, 'a');
      return inner.embed(given, options);
    }
    await converse(one, 'a', 'ada', ['A dog.']);
    await createMemory({ store: one, embedder: { id: 'slow', embed } }).prepare('ada');
    expect(inner.seen).toEqual(['A dog.']);
    expect(await listAll(two)).toEqual([]);
  });

  test('each message is embedded once among processes, and again for another model', async () => {
    const { one, two } = await open();
    const embedder = subjectEmbedder();
    const [first, second] = [one, two].map((store) => createMemory({ store, embedder }));
    await converse(one, 'a', 'ada', ['A puppy came.', 'Good.']);
    await first.search('ada', 'pet');
    expect((await second.search('ada', 'pet'))[0].text).toBe('A puppy came.');
    await converse(one, 'a', 'ada', ['A storm came.']);
    await second.search('ada', 'weather');
    expect((await first.search('ada', 'weather'))[0].text).toBe('A storm came.');
    expect(embedder.seen).toHaveLength(3);
    await createMemory({ store: two, embedder: { ...embedder, id: 'other' } }).prepare('ada');
    expect(embedder.seen).toHaveLength(6);
  });

  test('a message that forks have copied appears once, and stays with a fork when the original goes', async () => {
    const { one } = await open();
    const memory = createMemory({ store: one });
    await converse(one, 'original', 'ada', ['I grow saffron.']);
    for (const id of ['a', 'x', 'y', 'z']) await forkSession(one, 'original', { id });
    expect(await memory.search('ada', 'saffron')).toMatchObject([{ session: 'original' }]);
    await deleteSession(one, 'original');
    expect(texts(await memory.search('ada', 'saffron'))).toEqual(['I grow saffron.']);
  });
}
