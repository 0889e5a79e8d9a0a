import { afterEach, expect, test, vi } from 'vitest';
import { serve, sse } from '../../../agent-base/test/providers/server.js';
import { WIRES } from '../../../agent-base/test/providers/wires.js';
import { chooseModel, inheritHeaders, type ModelChoice } from './model.js';

afterEach(() => vi.unstubAllEnvs());

async function headersOf(choice: ModelChoice) {
  const { baseURL, requests } = await serve(sse(WIRES.chat.say('Hi')));
  const model = chooseModel({ model: 'compatible/m', baseUrl: baseURL, ...choice });
  await model?.generate({ messages: [{ role: 'user', content: [{ type: 'text', text: 'Hi' }] }] });
  return requests[0]?.headers;
}

test("sends the variable's headers, and the flag's over them", async () => {
  vi.stubEnv('AGENT_WORKS_HEADERS', 'X-Team: blue\r\n\r\nX-Url : http://a, b\n');
  expect(await headersOf({ header: ['x-team:red'] })).toMatchObject({ 'x-team': 'red', 'x-url': 'http://a, b' });
});

test("keeps the variable's headers from another preset than AGENT_WORKS_MODEL's", async () => {
  vi.stubEnv('AGENT_WORKS_HEADERS', 'X-Team: blue');
  vi.stubEnv('AGENT_WORKS_MODEL', 'anthropic/m');
  expect(await headersOf({})).not.toHaveProperty('x-team');
});

test.each([
  [{ model: 'compatible/other' }, true],
  [{ model: 'groq/other' }, false],
  [{ model: 'compatible/other', baseUrl: 'http://127.0.0.1:1' }, false],
])('a later %j inherits headers: %s', async (later, inherits) => {
  vi.stubEnv('AGENT_WORKS_HEADERS', 'X-Team: blue');
  const headers = await headersOf(inheritHeaders({ model: 'compatible/m', header: ['X-Key: k'] }, {}, later));
  expect([headers?.['x-team'], headers?.['x-key']]).toEqual(inherits ? ['blue', 'k'] : [undefined, undefined]);
});

test('refuses a line that is no header, without showing it', () => {
  expect(() => chooseModel({ model: 'openai/m', header: ['sk-secret'] })).toThrow(/^Write each .* "Name: value"\.$/);
});
