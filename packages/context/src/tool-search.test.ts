import { memoryStore, textOf, toolResult } from '@x/agent-base';
import { expect, test } from 'vitest';
import { call, setUp, tool } from '../test/kit.js';
import { toolSearch } from './index.js';

const THINGS = 'invoice customer ticket order refund coupon shipment report webhook folder'.split(' ');
const VERBS = 'create delete list update archive export import copy share lock'.split(' ');
const tools = ['crm', 'shop'].flatMap((server) =>
  THINGS.flatMap((thing) => VERBS.map((verb) => tool(`mcp__${server}__${verb}_${thing}`, () => `${verb}d`))),
);
const names = (request) => request.tools.map(({ name }) => name);
const search = (query) => call('search_tools', { query });
const playing = (...script) => ({ step: () => script.shift() });

test('with 200 tools the first request is 85% smaller, and a match can be called', async () => {
  const bare = setUp({ ...playing('Done.'), tools });
  const script = playing(search('archiving invoices in the shop'), call('mcp__shop__archive_invoice'), 'Done.');
  const { run, requests } = setUp({ ...script, tools, use: [toolSearch()] });
  await Promise.all([bare.run('Go.'), run('Go.')]);
  expect(JSON.stringify(requests[0]).length / JSON.stringify(bare.requests[0]).length).toBeLessThan(0.15);
  expect(names(requests[1]).slice(0, 2)).toEqual(['search_tools', 'mcp__shop__archive_invoice']);
  expect(textOf(requests[2].messages.at(-1).content)).toBe('archived');
});

test('an embedder finds a tool that shares no word with the query', async () => {
  const embed = async (texts) => texts.map((text) => (/money back|shop create refund/.test(text) ? [1, 0] : [0, 1]));
  const use = [toolSearch({ embedder: { id: 'fake', embed } })];
  const { run, requests } = setUp({ ...playing(search('money back'), 'Done.'), tools, use });
  await run('Go.');
  expect(names(requests[1])).toEqual(['search_tools', 'mcp__shop__create_refund']);
});

test('does nothing to a few tools', async () => {
  const { run, requests } = setUp({ ...playing('Done.'), tools: tools.slice(0, 30), use: [toolSearch()] });
  await run('Go.');
  expect(names(requests[0])).toEqual(tools.slice(0, 30).map(({ name }) => name));
});

test('offers tools that are listed as always, or that the instructions name', async () => {
  const use = [toolSearch({ always: [tools[9].name] })];
  const { run, requests } = setUp({ ...playing('Done.'), tools, use, instructions: `Use \`${tools[5].name}\`.` });
  await run('Go.');
  expect(names(requests[0])).toEqual(['search_tools', tools[5].name, tools[9].name]);
});

test('parallel searches add up, and the oldest go past the limit', async () => {
  const three = { calls: [7, 3, 5].flatMap((index) => search(tools[index].name).calls) };
  const { run, requests } = setUp({ ...playing(three, 'Done.'), tools, use: [toolSearch({ limit: 1, maxLoaded: 2 })] });
  await run('Go.');
  expect(names(requests[1])).toEqual(['search_tools', tools[3].name, tools[5].name]);
});

test('never finds a tool that outer middleware has taken away', async () => {
  const readOnly = {
    wrapStep: (step, next) => next({ tools: step.tools.filter(({ name }) => !name.includes('delete')) }),
  };
  const { run, requests } = setUp({
    ...playing(search('delete invoice'), 'Done.'),
    tools,
    use: [readOnly, toolSearch()],
  });
  await run('Go.');
  expect(textOf(requests[1].messages.at(-1).content)).toMatch(/^(?!.*delete).*invoice/s);
});

test('after a restart a search runs, and tools keep their order however the sources come up', async () => {
  const store = memoryStore();
  const ask = { wrapTool: ({ args }, next) => next({ approval: args.query === 'lock folder' ? 'ask' : 'skip' }) };
  const first = setUp({
    ...playing(search('copy ticket'), search('lock folder')),
    tools,
    store,
    use: [ask, toolSearch()],
  });
  const { approvals } = await first.run('Go.');
  const saved = memoryStore();
  await saved.append('s', JSON.parse(JSON.stringify(await store.read('s'))), { at: 0 });
  const second = setUp({ ...playing('Done.'), tools: tools.toReversed(), store: saved, use: [toolSearch()] });
  await second.agent.answer('s', approvals[0].id, 'allow-once');
  await second.run();
  expect(names(second.requests[0]).slice(0, 6)).toEqual(names(first.requests[1]));
  expect(names(second.requests[0])).toContain('mcp__crm__lock_folder');
});

test('offers the tools that a pinned message names, as a loaded skill does', async () => {
  const load = tool('load', () => toolResult(`Its tools: ${tools[4].name}`, { pinned: true }));
  const script = playing(call('load'), call(tools[4].name), 'Done.');
  const { run, requests } = setUp({ ...script, tools: [...tools, load], use: [toolSearch({ always: ['load'] })] });
  await run('Go.');
  expect(textOf(requests[2].messages.at(-1).content)).toBe('archived');
});

test.each([
  ['could you please get rid of this coupon', 'mcp__crm__delete_coupon'],
  ['make a new directory', 'mcp__crm__create_folder'],
  ['duplicate an order', 'mcp__crm__copy_order'],
  ['WebHook export', 'mcp__crm__export_webhook'],
  ['http headers', 'parseHTTPHeaders'],
  ['sepia', 'paint'],
])('"%s" finds %s first', async (query, name) => {
  const input = { type: 'object', properties: { layers: { type: 'array', items: { enum: ['sepia'] } } } };
  const others = [tool('parseHTTPHeaders'), tool('paint', undefined, { input })];
  const { run, requests } = setUp({
    ...playing(search(query), 'Done.'),
    tools: [...tools, ...others],
    use: [toolSearch()],
  });
  await run('Go.');
  expect(names(requests[1])[1]).toBe(name);
});
