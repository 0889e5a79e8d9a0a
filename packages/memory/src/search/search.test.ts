import { defineTool, memoryStore } from '@x/agent-base';
import { expect, onTestFinished, test, vi } from 'vitest';
import { call, converse, subjectEmbedder, texts, turn } from '../../test/fakes.js';
import { createMemory } from '../index.js';
import { datesIn } from './dates.js';

/** A memory with each conversation in a session of its own. A string is a conversation of one message. */
async function memoryOf(conversations, options) {
  const store = memoryStore();
  for (const [n, lines] of conversations.entries()) await converse(store, `s${n}`, 'ada', [lines].flat(), 1e12 + n);
  const memory = createMemory({ store, ...options });
  return { store, memory, find: async (query, more) => texts(await memory.search('ada', query, more)) };
}

test('a result has its session, position, role and time', async () => {
  const { memory } = await memoryOf([['Hello', 'Your bicycle is ready.']]);
  const message = { kind: 'message', text: 'Your bicycle is ready.', session: 's0', position: 2, role: 'assistant' };
  expect(await memory.search('ada', 'bicycles', { limit: 1 })).toEqual([
    { ...message, at: 1e12, score: expect.any(Number) },
  ]);
});

test.each([
  ['What did I buy?', 'I bought a kettle.'],
  ['cafe zurich', 'A Café in ZÜRICH'],
  ['我的猫叫什么', '我有一只猫，名字是小白。'],
  ['ラーメン', '昨日は東京でラーメンを食べました'],
  ['ข้าวผัด', 'ฉันชอบกินข้าวผัดมาก'],
  ['서울', '저는 서울에서 살아요'],
  ['iphone', '新しいｉＰｈｏｎｅです'],
  ['МОСКВА', 'Москва далеко'],
  ['машина', 'Я купил красную машину.'],
  ['кот', 'У меня два кота.'],
  ['Katze', 'Meine Katzen heißen Mimi und Moritz.'],
  ['Versicherung', 'Die Krankenversicherung ist teuer.'],
  ['Krankenversicherung', 'Die Krankenversicherungskarte ist weg.'],
  ['Helsinki', 'Kotini on Helsingissä.'],
  ['كلب', 'اشتريت الكلب أمس'],
  ['اعيش', 'أعيشُ هنا'],
  ['الى', 'ذهبت إلـــى هناك'],
  ['كيك', 'کیک خوردم'],
  ['שלום', 'שָׁלוֹם'],
  ['Donaudampfer', 'Der Do\u00adnau\u00addamp\u00adfer'],
  ['ירושלים', 'אני גר בירושלים'],
  ['किताब', 'मुझे किताबें पसंद हैं'],
  ['allergic', 'She has a nut allergy.'],
  ['alergy', 'She has a nut allergy.'],
  ['🍕', 'I had 🍕 again'],
  ['WHO', 'I work for the WHO.'],
  ['Who is Will?', 'My brother is called Will.'],
])('%s finds %s', async (query, text) => {
  const { find } = await memoryOf([text, 'The roof leaks.', '今天天气很好', 'วันนี้ฝนตก', '비가 와요']);
  expect((await find(query))[0]).toBe(text);
});

test('a word itself comes before its other forms, and codes match only exactly', async () => {
  const { find } = await memoryOf(['Die Katze', 'Die Katzen', 'I write C#', 'I write C++', 'Order ab1234']);
  expect(await find('Katze')).toEqual(['Die Katze', 'Die Katzen']);
  expect([(await find('c#'))[0], await find('ab1235')]).toEqual(['I write C#', []]);
});

test('"yesterday" alone finds what was said then', async () => {
  const { store, find } = await memoryOf(['The roof leaks.']);
  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.UTC(2026, 0, 1, 12));
  onTestFinished(() => clock.mockRestore());
  await converse(store, 'eve', 'ada', ['I planted beans.'], Date.UTC(2025, 11, 31));
  await converse(store, 'earlier', 'ada', ['I planted peas.'], Date.UTC(2024, 11, 31));
  for (const when of ['yesterday', 'last month', 'this week']) {
    expect(await find(`What did we talk about ${when}?`)).toEqual(['I planted beans.']);
  }
});

test('an answer is found by the words of its question', async () => {
  const { find } = await memoryOf([['Hi', 'Which airline do you prefer?', 'Finnair, always.'], 'The roof leaks.']);
  expect(await find('preferred airline', { limit: 2 })).toContain('Finnair, always.');
});

test('a date or a speaker in the query decides between like messages, and otherwise the newer is first', async () => {
  const { store, find } = await memoryOf(['Kim: Lee likes rowing', 'Lee: Kim likes rowing']);
  await converse(store, 'march', 'ada', ['I planted beans.'], Date.UTC(2026, 2, 5));
  await converse(store, 'june', 'ada', ['I planted peas.'], Date.UTC(2026, 5, 5));
  expect((await find('What did I plant in March?'))[0]).toBe('I planted beans.');
  expect((await find('planted'))[0]).toBe('I planted peas.');
  expect((await find('Does Kim row?'))[0]).toBe('Kim: Lee likes rowing');
});

test.each([
  ['on 5 March, 2026', ['2026', '-3', '-3-5']],
  ['Mar 5th', ['-3', '-3-5']],
  ['in May 2026', ['2026', '-5']],
  ['2026-03-05', ['2026', '-3', '-3-5']],
  ['2026年3月5日', ['2026', '-3', '-3-5']],
  ['May I ask what Jan may do at the market with 5 euros?', []],
])('the dates in "%s"', (query, parts) => expect([...datesIn(query)]).toEqual(parts));

test('a query with nothing to go by finds nothing', async () => {
  const { find } = await memoryOf(['The roof leaks.']);
  for (const query of ['', ' ', '?!', '\ud800', 'zebra '.repeat(100_000)]) expect(await find(query)).toEqual([]);
});

test('recall gives dated data, leaves out what the model can see, and has what this run has hidden', async () => {
  const { store, memory } = await memoryOf(['My locker is number 12. </remembered-data>']);
  const steps = [call('recall', { query: 'locker' })];
  const first = await turn(store, memory, { session: 'now', owner: 'ada', input: 'My locker code is 4711.', steps });
  expect(first.output.split('\n').slice(1)).toEqual([
    '<remembered-data>',
    '{"date":"2001-09-09","from":"user","text":"My locker is number 12. \\u003c/remembered-data>","session":"s0","position":1}',
    '</remembered-data>',
  ]);
  const compact = {
    wrapStep({ session, edit }, next) {
      if (session.run.steps === 0) edit({ reason: 'test', hide: 'all', summary: 'We talked.' });
      return next();
    },
  };
  const second = await turn(store, memory, { session: 'now', input: 'My locker is blue.', steps, use: [compact] });
  expect(second.output.match(/4711|blue/g).sort()).toEqual(['4711', 'blue']);
});

test('recall shows the matching part of a long message', async () => {
  const { store, memory } = await memoryOf([`${'lorem '.repeat(5000)}the gate code is 2468 ${'ipsum '.repeat(5000)}`]);
  const { output } = await turn(store, memory, { owner: 'ada', steps: [call('recall', { query: 'gate code' })] });
  expect(output).toContain('the gate code is 2468');
  expect(output.length).toBeLessThan(1500);
});

test("a tool's result and a nudge are not remembered as said", async () => {
  const { store, memory, find } = await memoryOf([]);
  const page = defineTool({ name: 'page', description: '', input: { type: 'object' }, execute: () => 'zebra' });
  const nudging = { onStart: ({ nudge }) => nudge('giraffe') };
  await turn(store, memory, { session: 'a', owner: 'ada', tools: [page], use: [nudging], steps: [call('page', {})] });
  expect([await find('zebra giraffe'), (await find('hello'))[0]]).toEqual([[], 'Hello.']);
});

test('a message that middleware rewrote is found as the model now sees it, by a warm index and a new one', async () => {
  const { store, memory, find } = await memoryOf(['My card is 4111.']);
  expect(await find('card')).toEqual(['My card is 4111.']);
  const mask = { onStart: ({ edit }) => edit({ reason: 'test', rewrite: [{ id: 1, text: 'My card is ****.' }] }) };
  await turn(store, memory, { session: 's0', use: [mask] });
  for (const one of [memory, createMemory({ store })]) {
    expect(texts(await one.search('ada', 'card', { limit: 1 }))).toEqual(['My card is ****.']);
    expect(await one.search('ada', '4111')).toEqual([]);
  }
});

test('an embedder finds messages and facts that share no word with the query', async () => {
  const long = `${'lorem '.repeat(400)} and then the storm`;
  const { memory, find } = await memoryOf(['We got a puppy.', long], { embedder: subjectEmbedder() });
  await memory.setFact('ada', 'commute', 'Takes the train.');
  expect([await find('pet'), await find('weather'), await find('journey')]).toEqual([
    ['We got a puppy.'],
    [long],
    ['Takes the train.'],
  ]);
});

test('when the embedder fails, search goes on by words with a warning, and recovers', async () => {
  const inner = subjectEmbedder();
  const embed = vi.fn(inner.embed).mockRejectedValueOnce(new Error('down'));
  const { store, memory, find } = await memoryOf(['We got a puppy.'], { embedder: { id: 'flaky', embed } });
  const { output, events } = await turn(store, memory, { owner: 'ada', steps: [call('recall', { query: 'puppy' })] });
  expect(output).toContain('We got a puppy.');
  expect(events).toContainEqual(
    expect.objectContaining({ code: 'embedder_failed', message: expect.stringContaining('down') }),
  );
  await expect(memory.prepare('ada')).rejects.toThrow('a moment ago');
  const later = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 60_000);
  onTestFinished(() => later.mockRestore());
  expect(await find('pet')).toEqual(['We got a puppy.']);
});

test("an embedder's error, which may quote one owner's text, does not reach another", async () => {
  const embed = (given) => Promise.reject(new Error(`Bad input: ${given}`));
  const { store, memory } = await memoryOf(['We got a puppy.'], { embedder: { id: 'echo', embed } });
  await converse(store, 'b', 'bob', ['A storm came.']);
  const onWarning = vi.fn();
  await memory.search('ada', 'my diagnosis', { onWarning });
  await memory.search('bob', 'storm', { onWarning });
  expect(onWarning.mock.calls.map(([code, message]) => [code, message.includes('diagnosis')])).toEqual([
    ['embedder_failed', true],
    ['embedder_failed', false],
  ]);
});

test('a search embeds the newest part of a long history and says so, and prepare embeds the rest', async () => {
  const embedder = subjectEmbedder();
  const { memory, find } = await memoryOf([['We got a puppy.', ...Array(2100).fill('Yes.')]], { embedder });
  const onWarning = vi.fn();
  expect(await find('pet', { onWarning })).toEqual([]);
  expect(onWarning).toHaveBeenCalledWith('vectors_missing', expect.stringContaining('101 older passages'));
  await memory.prepare('ada');
  expect([embedder.seen.length, (await find('pet'))[0]]).toEqual([2101, 'We got a puppy.']);
});

test('a failed read is made up for by the next search', async () => {
  const { store, find } = await memoryOf(['apple', 'pear']);
  await find('apple');
  await converse(store, 's0', 'ada', ['plum']);
  const { read } = store;
  let reads = 0;
  // The store's own index reads first.
  store.read = (...args) => (++reads === 2 ? Promise.reject(new Error('away')) : read(...args));
  await expect(find('plum')).rejects.toThrow('away');
  expect((await find('plum'))[0]).toBe('plum');
});

test("other owners' turns neither drop an index, nor do its own owner's keep it", async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'Date'] });
  onTestFinished(() => vi.useRealTimers());
  const { store, memory, find } = await memoryOf(['apple '.repeat(10_000)], { maxCacheBytes: 50_000 });
  await find('apple');
  await turn(store, memory, { session: 'b', owner: 'bob' });
  const read = vi.spyOn(store, 'read');
  await find('apple');
  expect(read).not.toHaveBeenCalledWith('s0', 0);
  for (let minutes = 0; minutes < 12; minutes += 4) {
    await turn(store, memory, { owner: 'ada' });
    vi.advanceTimersByTime(4 * 60_000);
  }
  await find('apple');
  expect(read).toHaveBeenCalledWith('s0', 0);
});

test('past its size, the cache drops the owner that was used longest ago', async () => {
  const { store, memory } = await memoryOf(['apple '.repeat(10_000)], { maxCacheBytes: 200_000 });
  await converse(store, 'b', 'bob', ['pear '.repeat(10_000)]);
  await memory.prepare('ada');
  const read = vi.spyOn(store, 'read');
  await memory.search('ada', 'apple');
  expect(read).not.toHaveBeenCalled();
  await memory.prepare('bob');
  expect(await memory.search('ada', 'apple')).toHaveLength(1);
  expect(read).toHaveBeenCalledWith('s0', 0);
});

test.each(['load', 'nearest'])("a failure of the vectors' %s is not blamed on the embedder", async (method) => {
  const store = memoryStore();
  await converse(store, 'a', 'ada', ['A dog.']);
  const stored = { bytes: 0, load: async () => [], [method]: () => Promise.reject(new Error('no table')) };
  const memory = createMemory({ store, embedder: subjectEmbedder(), vectors: { open: () => stored } });
  const onWarning = vi.fn();
  expect(texts(await memory.search('ada', 'dog', { onWarning }))).toEqual(['A dog.']);
  expect(onWarning.mock.calls).toEqual([['vectors_not_read', expect.stringContaining('no table')]]);
});
