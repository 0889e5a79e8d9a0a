import { memoryStore, textOf, toolResult } from '@x/agent-base';
import { expect, test } from 'vitest';
import { call, fetching, filler, setUp, tool } from '../../test/kit.js';
import { compaction, pruning } from '../index.js';
import { referencesIn } from './references.js';

const fetch = tool('fetch', ({ n }) => ({ body: filler(2000), id: `rec-${n}-x`, more: filler(2000) }));
const wire = ({ tools, messages }) => JSON.stringify([tools, ...messages.map(({ role, content }) => [role, content])]);
const playing =
  (first, ...script) =>
  (request) => {
    const line = first();
    return line === 'Done.' && script.length > 0 ? script.shift()(request) : line;
  };
const lastText = (request) => textOf(request.messages.at(-1).content);

test('70 steps of 4 KB: 60% fewer bytes, every id in view, and 85% of requests extend the last', async () => {
  const sent = [];
  for (const use of [[], [pruning()]]) {
    const { run, requests } = setUp({ step: fetching(69), tools: [fetch], use });
    await run('Go.');
    sent.push(requests.map(wire));
  }
  const [bare, pruned] = sent;
  expect(pruned.join('').length / bare.join('').length).toBeLessThan(0.4);
  for (const [step, request] of pruned.entries()) expect(new Set(request.match(/rec-\d+-x/g)).size).toBe(step);
  const extending = pruned.slice(1).filter((request, index) => request.startsWith(pruned[index].slice(0, -1)));
  expect(extending.length / 69).toBeGreaterThanOrEqual(0.85);
});

test('hidden output is read back by its ref, after a restart', async () => {
  const store = memoryStore();
  const first = setUp({ step: fetching(12), tools: [fetch], use: [pruning()], store });
  await first.run('Go.');
  expect(first.requests[0].tools.map(({ name }) => name)).toEqual(['fetch']);
  const read = (request) => call('read_output', { ref: /"n\\":2\}\): ok, ref (\w+)/.exec(wire(request))[1] });
  const { run } = setUp({ step: playing(fetching(0), read, lastText), tools: [fetch], use: [pruning()], store });
  expect((await run('Again.')).text).toContain(JSON.stringify(fetch.execute({ n: 2 })));
});

test('cut output is read back whole in pages, and by searching', async () => {
  const output = `${'😀a'.repeat(3000)}needle${'b😀'.repeat(3000)}`;
  let ref;
  let pages = '';
  const step = (request) => {
    const text = lastText(request);
    if (text === 'Go.') return call('fetch');
    if (text === 'Find.') return call('read_output', { ref, find: 'needle' });
    if (pages === output) return text;
    if (!ref) {
      ref = /output of (\w+)/.exec(text)[1];
      return call('read_output', { ref });
    }
    pages += text.slice(text.indexOf('\n') + 1);
    const offset = Number(/offset (\d+)/.exec(text)?.[1]);
    return offset ? call('read_output', { ref, offset }) : 'Done.';
  };
  const { run } = setUp({ step, tools: [tool('fetch', () => output)], use: [pruning()], maxToolOutput: 1000 });
  await run('Go.');
  expect(pages).toBe(output);
  expect((await run('Find.')).text).toContain('needle');
});

test("keeps the assistant's words, pinned and excepted calls and the order of turns, and repeats no id", async () => {
  const script = [
    call('skill'),
    call('plan'),
    call('fetch', { n: 0 }),
    { text: 'Got rec-0-x.', ...call('fetch', { n: 1 }) },
    'One.',
  ];
  script.push(call('fetch', { n: 2 }), call('fetch', { n: 3 }), 'Two.');
  const tools = [fetch, tool('skill', () => toolResult('Skill.', { pinned: true })), tool('plan', () => 'Plan.')];
  const use = [pruning({ keep: 1, batch: 3, except: ['plan'] })];
  const { run, requests } = setUp({ step: () => script.shift(), tools, use });
  await run('First.');
  await run('Second.');
  const all = wire(requests.at(-1));
  const order = ['First.', 'Skill.', 'Plan.', 'Got rec-0-x', 'rec-1-x', 'One.', 'Second.', 'rec-2-x', 'lorem'];
  expect(order.toSorted((a, b) => all.indexOf(a) - all.indexOf(b))).toEqual(order);
  expect(all).toContain('First.');
  expect(all.match(/rec-0-x/g)).toHaveLength(1);
});

test('small results are not worth a broken cache', async () => {
  const { run, emitted } = setUp({ step: fetching(30), tools: [tool('fetch')], use: [pruning()] });
  await run('Go.');
  expect(emitted('pruned')).toEqual([]);
});

test.each([
  ['before', () => [pruning(), compaction()]],
  ['after', () => [compaction(), pruning()]],
])('works %s compaction', async (_, use) => {
  const { run, emitted } = setUp({ step: fetching(600), tools: [fetch], use: use(), window: 24_000 });
  expect((await run('Go.')).text).toBe('Done.');
  expect(emitted('compacted').length).toBeGreaterThan(0);
  expect(emitted('pruned').length).toBeGreaterThan(50);
});

test.each([
  ['{"id":42,"userId":"ada","valid":true,"next_cursor":"eyJ9==","parent_id":null}', ['eyJ9==', '42', 'ada']],
  ['{"nextPageToken": "abc", "ids": [1, "b"], "path": "My Notes.md"}', ['abc', 'My Notes.md', '1', 'b']],
  ['Made ord_8f3a and JIRA-12, see https://example.com/a?b=1.', ['https://example.com/a?b=1', 'ord_8f3a', 'JIRA-12']],
  ['Wrote /tmp/out.csv, src/a.ts:12 and C:\\new\\a.txt and/or 3.14', ['/tmp/out.csv', 'src/a.ts:12', 'C:\\new\\a.txt']],
  [JSON.stringify({ stdout: 'commit 9aaf227\nsrc/b.ts\n/etc/hosts' }), ['9aaf227', 'src/b.ts', '/etc/hosts']],
  ['ID: 77 is 123e4567-e89b-12d3-a456-426614174000.', ['77', '123e4567-e89b-12d3-a456-426614174000']],
  ['(See https://a.example/Mercury_(planet).)', ['https://a.example/Mercury_(planet)']],
  ['In /home/josé/résumé.pdf, 请看/文档/报告.txt和ord_8f3a', ['/home/josé/résumé.pdf', '/文档/报告.txt', 'ord_8f3a']],
  [String.raw`{"next":"https:\/\/a.example\/x?a=1\u0026b=2"}`, ['https://a.example/x?a=1&b=2']],
  [JSON.stringify({ NextToken: 'Ab1+'.repeat(200) }), ['Ab1+'.repeat(200)]],
  [JSON.stringify({ key: 'OPS-7', number: 4211, id: '', body: '{"id":"inner"}' }), ['OPS-7', '4211', 'inner']],
  ['[INFO] Id:     48213 in C:\\new\\a.txt', ['48213', 'C:\\new\\a.txt']],
])('finds the references in %s', (text, expected) => {
  expect(referencesIn(text)).toEqual(expected);
});
