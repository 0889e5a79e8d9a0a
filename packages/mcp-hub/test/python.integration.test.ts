import { join } from 'node:path';
import { createAgent, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { describe, expect, test } from 'vitest';
import { API_KEY, call, hubOf } from './setup.js';

const { MCP_PYTHON: python, MCP_PYTHON_URL: url } = process.env;
if (!python || !url) throw new Error('Set MCP_PYTHON and MCP_PYTHON_URL, or run .ci/suites/python-mcp.sh.');

const local = { command: python, args: [join(import.meta.dirname, 'python-server.py')], env: { API_KEY } };

describe.each([
  ['stdio', '2026-07-28', { ...local, protocol: 'stateless' }],
  ['stdio', '2025-11-25', { ...local, protocol: 'legacy' }],
  ['HTTP', '2026-07-28', { url, secrets: [API_KEY] }],
  ['HTTP', '2025-11-25', { url, secrets: [API_KEY], protocol: 'legacy' }],
])('the Python SDK over %s, on %s', (_, protocolVersion, config) => {
  test('the model gets the instructions, and each result once and whole', async () => {
    const hub = hubOf({ py: config });
    expect(await hub.connectAll()).toMatchObject([{ state: 'ready', protocolVersion, warnings: [] }]);
    const calls = ['find', 'count', 'invoice', 'settings', 'broken'].map((name) => ({
      name: `mcp__py__${name}`,
      args: name === 'find' ? { query: { ids: [1, 2], item: null } } : {},
    }));
    const model = scriptedModel([{ calls }, 'Done.']);
    await createAgent({ model, use: [hub] }).run('Go');

    const { instructions, messages } = model.requests[1];
    const [found, counted, invoice, settings, broken] = messages.slice(-5).map(({ content }) => content);
    expect(instructions).toContain('Look an order up before you cancel it.');
    expect(found.map(({ text }) => JSON.parse(text))).toEqual([
      { id: 1, item: 'tea' },
      { id: 2, item: 'tea' },
    ]);
    expect(counted.map(({ text }) => text)).toEqual(['Counted.', '{"open":2}']);
    expect(invoice).toEqual([
      { type: 'text', text: '[Resource orders://1.csv (text/csv)]\ntotal,€5' },
      { type: 'image', mediaType: 'image/png', data: 'iVBORw==' },
    ]);
    expect(textOf(settings)).toBe('key [redacted]');
    expect(textOf(broken)).toContain('No stock list.');
  });

  test("arguments are checked, and the server's question is answered", async () => {
    const hub = hubOf({ py: config }, { onElicit: () => ({ action: 'accept', content: { reason: 'late' } }) });
    expect((await call(hub, 'mcp__py__find', { query: { ids: 'all' } })).status).toBe('invalid');
    expect(await call(hub, 'mcp__py__cancel', { id: 1 })).toEqual({ status: 'ok', text: 'Cancelled 1: late' });
  });
});
