import { setImmediate } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { callTool, createAgent, fromMcpResult, ToolRegistry } from '../index.js';
import { scriptedModel } from '../testing/index.js';

const text = (value) => ({ type: 'text', text: value });
const base64 = (value, encoding?) => Buffer.from(value, encoding).toString('base64');
const BYTES = base64(Uint8Array.from({ length: 6000 }, (_, at) => at * 7));
const image = { type: 'image', mimeType: 'image/png', data: BYTES };

describe('fromMcpResult', () => {
  test.each([
    ['JSON in another order', [text('{\n "b": 2,\n "a": 1\n}')], { a: 1, b: 2 }],
    ['a wrapped text', [text('hello')], { content: 'hello' }],
    ['a wrapped number', [text('5')], { result: 5 }],
    ['a wrapped list', [text('[{"id":1}]')], { entities: [{ id: 1 }] }],
    ['a block for each item', [text('{"id":1}'), text('{"id":2}')], { result: [{ id: 1 }, { id: 2 }] }],
    ['the blocks themselves', [image], { content: [{ data: BYTES, mimeType: 'image/png', type: 'image' }] }],
    ['null', [text('hello')], null],
  ])('structured content that repeats the content is not shown twice: %s', (_, content, structuredContent) => {
    const result = fromMcpResult({ content, structuredContent });
    expect(result.content).toEqual(fromMcpResult({ content }).content);
    expect(result.value).toBe(structuredContent);
  });

  test.each([
    [[text('Found 1 order.')], { orders: [{ id: 1 }] }, '{"orders":[{"id":1}]}'],
    [[text('Done.')], { failed: [] }, '{"failed":[]}'],
    [[], { n: 0 }, '{"n":0}'],
    [[image], { png: BYTES, width: 2 }, '{"png":"[shown above]","width":2}'],
    [[text('x'.repeat(300))], { body: 'x'.repeat(300), id: 2 }, '{"body":"[shown above]","id":2}'],
    [[], { png: BYTES }, '{"png":"[8000 characters of base64 left out]"}'],
    [[], { src: `data:image/png;base64,${BYTES.slice(0, 978)}` }, '{"src":"[1000 characters of base64 left out]"}'],
    [[], { cursor: BYTES.slice(0, 900) }, `{"cursor":"${BYTES.slice(0, 900)}"}`],
    [[], { gene: 'GATC'.repeat(2000) }, `{"gene":"${'GATC'.repeat(2000)}"}`],
  ])('other structured content is shown, without its bytes (%#)', (content, structuredContent, shown) => {
    expect(fromMcpResult({ content, structuredContent }).content.at(-1)).toEqual(text(shown));
  });

  test.each([
    [{ text: 'a\n"b"' }, [text('[Resource x:/a]\na\n"b"')]],
    [{ mimeType: 'video/mp2t', blob: base64('\ufefflet é') }, [text('[Resource x:/a (video/mp2t)]\nlet é')]],
    [
      { mimeType: 'text/csv; charset=latin1', blob: base64('é', 'latin1') },
      [text('[Resource x:/a (text/csv; charset=latin1)]\né')],
    ],
    [{ blob: '' }, [text('[Resource x:/a]\n')]],
    [{ blob: BYTES }, [text('[Resource x:/a was left out: its 6000 bytes are not text.]')]],
    [{ blob: '%' }, [text('[Resource x:/a has neither text nor valid base64.]')]],
    [
      { mimeType: 'image/PNG', blob: BYTES },
      [text('[Resource x:/a (image/png)]'), { type: 'image', mediaType: 'image/png', data: BYTES }],
    ],
    [
      { mimeType: 'application/pdf', blob: BYTES },
      [text('[Resource x:/a (application/pdf)]'), { type: 'file', mediaType: 'application/pdf', data: BYTES }],
    ],
  ])('an embedded resource arrives as text or media (%#)', (resource, parts) => {
    expect(fromMcpResult({ content: [{ type: 'resource', resource: { uri: 'x:/a', ...resource } }] }).content).toEqual(
      parts,
    );
  });

  test('audio is a file, and links and unknown blocks are JSON without bytes', () => {
    const content = [
      { type: 'audio', mimeType: 'audio/wav', data: BYTES },
      { type: 'resource_link', uri: 'x:/a', icons: [{ src: 'data:,' }] },
      { type: 'video', data: BYTES },
      { type: 'table', data: [1] },
    ];
    expect(fromMcpResult({ content }).content).toEqual([
      { type: 'file', mediaType: 'audio/wav', data: BYTES },
      text('{"type":"resource_link","uri":"x:/a"}'),
      text('{"type":"video","data":"[8000 characters of base64 left out]"}'),
      text('{"type":"table","data":[1]}'),
    ]);
  });
});

describe("a service's tools", () => {
  const HINTS = { plain: undefined, adds: { destructiveHint: false }, reads: { readOnlyHint: true }, allowed: {} };

  async function registryOf(callTool, options?) {
    const listed = Object.entries(HINTS).map(([name, annotations]) => ({ name, inputSchema: {}, annotations }));
    const registry = new ToolRegistry();
    await registry.addSource('server', { listTools: async () => listed, callTool }, options);
    return registry;
  }

  test.each([
    [{}, ['waiting', 'ok', 'ok', 'waiting']],
    [{ allow: ['allowed'], prefix: 's_' }, ['waiting', 'ok', 'ok', 'ok']],
    [{ allow: true }, ['ok', 'ok', 'ok', 'ok']],
  ])('ask unless they are marked harmless or allowed: %j', async (options, statuses) => {
    const registry = await registryOf(async () => ({}), options);
    const results = await Promise.all(registry.tools().map((tool) => callTool(tool, {})));
    expect(results.map(({ status }) => status)).toEqual(statuses);
  });

  test('a read does not overtake the write before it, and reads run together', async () => {
    const order = [];
    const tools = await registryOf(async (name) => {
      order.push(`${name} starts`);
      await setImmediate();
      order.push(`${name} ends`);
      return {};
    });
    const model = scriptedModel([{ calls: [{ name: 'adds' }, { name: 'reads' }, { name: 'reads' }] }, 'Done']);
    await createAgent({ model, tools }).run('Go');
    expect(order).toEqual(['adds starts', 'adds ends', 'reads starts', 'reads starts', 'reads ends', 'reads ends']);
  });

  const deep = Array.from({ length: 3000 }).reduce((b) => ({ type: 'object', properties: { b } }), {});
  test.each([undefined, { type: 'string' }, { type: ['object', 'null'] }, deep])(
    'work with the odd schema %#',
    async (inputSchema) => {
      const registry = new ToolRegistry();
      const service = { listTools: async () => [{ name: 'odd', inputSchema }], callTool: async () => ({}) };
      await registry.addSource('server', service, { allow: true });
      expect((await callTool(registry.tools()[0], { a: 1 })).status).toBe('ok');
    },
  );

  test('a failed call has an unknown outcome, unless it may run again', async () => {
    const registry = await registryOf(() => Promise.reject(new Error('Down')), { allow: true, trusted: true });
    const results = await Promise.all(registry.tools().map((tool) => callTool(tool, {})));
    expect(results.map(({ status }) => status)).toEqual(['unknown', 'unknown', 'interrupted', 'unknown']);
  });
});
