import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { call, setUp, tool } from '../../test/kit.js';
import {
  callTool,
  defineTool,
  legalToolName,
  serialize,
  ToolRegistry,
  textOf,
  toolResponse,
  toolSpec,
} from '../index.js';

describe('schemas', () => {
  const json = Object.freeze({ type: 'object', properties: { n: { type: 'number' } }, required: ['n'] });

  test.each([z.object({ n: z.number() }), json])('reject bad arguments by their path', async (input) => {
    const a = tool('a', { input });
    const result = await callTool(a, { n: 'one' });
    expect([result.status, textOf(result.content)]).toEqual(['invalid', expect.stringContaining('- n: ')]);
    expect(await callTool(a, { n: 1 })).toMatchObject({ status: 'ok', value: 'a done' });
    expect(a.runs).toEqual([{ n: 1 }]);
  });

  test('apply defaults and transforms', async () => {
    const a = tool('a', { input: z.object({ n: z.string().transform(Number), m: z.number().default(2) }) });
    await callTool(a, { n: '1' });
    expect(a.runs).toEqual([{ n: 1, m: 2 }]);
  });

  test('are converted once, and get an object at their root', async () => {
    const a = tool('a', { input: z.union([z.object({ x: z.string() }), z.object({ y: z.string() })]) });
    const { run, model } = setUp([call('a', { x: '' }), 'One', 'Two'], { tools: () => [a] });
    await run('Go');
    await run('Again');
    expect(new Set(model.requests.map(({ tools }) => tools)).size).toBe(1);
    expect(toolSpec(a).parameters).toMatchObject({ type: 'object', anyOf: [{}, {}] });
  });

  test.each([
    [z.string(), /must be an object/],
    [z.object({ when: z.date() }), /no JSON Schema form/],
    [{ '~standard': { vendor: 'valibot', validate: () => ({}) } }, /toStandardJsonSchema/],
  ])('that cannot be sent name the tool and the cause', (input, message) => {
    expect(() => toolSpec(tool('a', { input }))).toThrow(message);
  });

  test('illegal and duplicate names are refused', async () => {
    expect(() => defineTool({ name: 'a.b', description: '', input: json, execute() {} })).toThrow(/name/);
    await expect(setUp([], { tools: [tool('a')], use: [{ tools: [tool('a')] }] }).run('Go')).rejects.toThrow(
      'Two tools',
    );
  });
});

test('callTool runs middleware, and waits for an approval unless it can ask', async () => {
  const pay = tool('pay', { needsApproval: true });
  const use = [{ wrapTool: (_, next) => next({ args: { sum: 1 } }) }];
  expect(await callTool(pay, {}, { use })).toMatchObject({ status: 'waiting', approvals: [{ args: { sum: 1 } }] });
  expect(await callTool(pay, {}, { use, approve: () => 'deny' })).toMatchObject({ status: 'denied' });
  expect(await callTool(pay, {}, { use, approve: () => 'allow-once' })).toMatchObject({ status: 'ok' });
  expect(pay.runs).toEqual([{ sum: 1 }]);
});

test('any value can be serialised', () => {
  const shared = { a: 1 };
  const map = new Map();
  map.set('self', map);
  const value = {
    shared: [shared, shared],
    map,
    set: new Set([1n]),
    nan: Number.NaN,
    bytes: Buffer.alloc(3),
    error: new Error('No'),
  };
  expect(JSON.parse(serialize(value))).toEqual({
    ...{ shared: [shared, shared], map: [['self', '[Circular]']], set: ['1'] },
    ...{ nan: 'NaN', bytes: '[3 bytes]', error: { name: 'Error', message: 'No' } },
  });
  expect(serialize({ toJSON: () => shared.b.c })).toContain('could not be serialised');
});

test('toolResponse describes bytes, keeps text, and fails with its error', () => {
  const png = Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), Buffer.alloc(2000)]);
  const data = { png, url: `data:image/png;base64,${png.toString('base64')}`, digits: '1'.repeat(2000) };
  const described = { bytes: 2008, type: 'image/png' };
  expect(JSON.parse(textOf(toolResponse({ tool: 't', sources: ['in'], outputs: [], data }).content))).toEqual({
    ...{ tool: 't', success: true, sources: ['in'] },
    data: { png: described, url: described, digits: data.digits },
  });
  expect(toolResponse({ tool: 't', error: new Error('No') })).toMatchObject({
    status: 'error',
    value: { success: false },
  });
});

describe('ToolRegistry', () => {
  const service = (callTool) => ({
    listTools: async () => [
      { name: 'files.read', inputSchema: { type: 'object' }, annotations: { readOnlyHint: true } },
    ],
    callTool,
  });

  test('routes three kinds of source, and changes between steps', async () => {
    const registry = new ToolRegistry();
    const remote = vi.fn(async () => ({ content: [{ type: 'text', text: 'No such file' }], isError: true }));
    await registry.addSource('own', [tool('a', { execute: () => registry.removeSource('own') })]);
    await registry.addSource('old', {
      definitions: [{ type: 'function', function: { name: 'b' } }],
      handlers: { b: () => 'b!' },
    });
    await registry.addSource('mcp', service(remote));
    const name = legalToolName('files.read');
    const { run, ofType } = setUp([call('a'), call('a'), call('b'), call(name, { p: 1 }), 'Done'], { tools: registry });
    await run('Go');
    expect(ofType('tool-finished').map(({ status }) => status)).toEqual(['ok', 'invalid', 'ok', 'error']);
    expect(remote.mock.calls[0].slice(0, 2)).toEqual(['files.read', { p: 1 }]);
    expect([registry.sources(), registry.sourceOf(name)]).toEqual([['old', 'mcp'], 'mcp']);
  });

  test('a clash rejects the whole source, and a prefix mends it', async () => {
    const registry = new ToolRegistry();
    await registry.addSource('one', [tool('a')]);
    await expect(registry.addSource('two', [tool('b'), tool('a')])).rejects.toThrow("prefix: 'two_'");
    await registry.addSource('two', [tool('b'), tool('a')], { prefix: 'two_' });
    expect(registry.tools().map(({ name }) => name)).toEqual(['a', 'two_b', 'two_a']);
  });

  test('listing and call faults have different codes, and hints need trust', async () => {
    const registry = new ToolRegistry();
    const down = () => Promise.reject(new Error('Down'));
    await expect(registry.addSource('x', { listTools: down, callTool: down })).rejects.toMatchObject({
      code: 'tool_listing',
    });
    await registry.addSource('x', service(down));
    await registry.addSource('y', service(down), { prefix: 'y', trusted: true });
    expect(await callTool(registry.tools()[0], {})).toMatchObject({ value: { code: 'tool_call' } });
    expect(registry.tools().map(({ annotations }) => annotations.readOnly)).toEqual([false, true]);
  });
});
