import { expect, test, vi } from 'vitest';
import { createCatalog } from './catalog.js';

const ITEMS = [
  { name: 'github_createIssue', description: 'Opens a ticket.' },
  { name: 'parseHTTPHeaders', description: 'Reads a response.' },
  { name: 'delete_branch', description: 'Takes a branch away.' },
  { name: 'forecast', description: '查询城市的天气预报', details: 'latitude longitude' },
];

async function best(query, embedder, warn = vi.fn()) {
  return ITEMS[(await createCatalog(ITEMS, embedder)(query, { warn }))[0]]?.name;
}

test.each([
  ['GitHub', 'github_createIssue'],
  ['http', 'parseHTTPHeaders'],
  ['erase', 'delete_branch'],
  ['forec', 'forecast'],
  ['forceast', 'forecast'],
  ['latitude', 'forecast'],
  ['北京天气怎么样', 'forecast'],
  ['zebra', undefined],
])('%s finds %s', async (query, name) => expect(await best(query)).toBe(name));

const vectorOf = (text) => (/umbrella|forecast/.test(text) ? [3, 0] : [0, 3]);

test('an embedder finds by meaning, and a changed list embeds only what is new', async () => {
  const embed = vi.fn(async (texts) => texts.map(vectorOf));
  const embedder = { id: 'fake', batchSize: 3, embed };
  expect(await best('umbrella', embedder)).toBe('forecast');
  await createCatalog([...ITEMS, { name: 'newOne', description: 'Fresh.' }], embedder)('umbrella', { warn: vi.fn() });
  const documents = embed.mock.calls.filter(([, { kind }]) => kind === 'document').map(([texts]) => texts);
  expect([documents.map(({ length }) => length), documents.at(-1)]).toEqual([[3, 2, 1], ['new One: Fresh.']]);
});

test.each([
  ['down', () => Promise.reject(new Error('down'))],
  ['no answer in 5 ms', () => new Promise(() => {})],
  ['0 vectors for 1 texts', async () => []],
  ['finite numbers', async (texts) => texts.map(() => [Number.NaN])],
  ['5 dimensions after 1', async (texts) => texts.map(() => texts.map(() => 1))],
])('an embedder that fails (%s) leaves the search by words, and is given a rest', async (message, fail) => {
  const [warn, embed] = [vi.fn(), vi.fn(fail)];
  const embedder = { id: 'bad', timeoutMs: 5, embed };
  expect(await best('branch', embedder, warn)).toBe('delete_branch');
  const calls = embed.mock.calls.length;
  expect(await best('branch', embedder, warn)).toBe('delete_branch');
  expect(warn.mock.calls).toEqual(
    [message, 'a moment ago'].map((part) => ['embedder_failed', expect.stringContaining(part)]),
  );
  expect(embed).toHaveBeenCalledTimes(calls);
});

test('a cancelled search rejects, and does not count against the embedder', async () => {
  const embedder = { id: 'fake', embed: async (texts) => texts.map(vectorOf) };
  const scope = { signal: AbortSignal.abort(), warn: vi.fn() };
  await expect(createCatalog(ITEMS, embedder)('umbrella', scope)).rejects.toMatchObject({ code: 'cancelled' });
  expect(await best('umbrella', embedder)).toBe('forecast');
});
