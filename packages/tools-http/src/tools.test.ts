import { callTool, createAgent, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, test } from 'vitest';
import { LOCAL, serve } from '../test/serve.js';
import { httpTools } from './index.js';

test('the read-only tool cannot write, and the other asks first', async () => {
  const { at, seen, port } = await serve({});
  const [get, send] = httpTools(LOCAL);
  const args = { method: 'DELETE', url: at('a.test') };
  expect((await callTool(get, args)).status).toBe('invalid');
  expect((await callTool(send, args)).approvals).toMatchObject([{ scope: `a.test:${port}` }]);
  expect(seen).toEqual([]);
  expect(httpTools({ readOnly: true }).map(({ name }) => name)).toEqual(['http_get']);
});

test('nobody is asked about a request that would be refused', async () => {
  const { at } = await serve({});
  const [, send] = httpTools({ ...LOCAL, blockDomains: ['a.test'] });
  expect(textOf((await callTool(send, { method: 'POST', url: at('a.test') })).content)).toMatch(/blocks a.test/);
});

test('askPerHost asks once for each host, and a redirect does not get round it', async () => {
  const { at, seen, port } = await serve({ '/go': () => [302, { location: at('b.test', '/end') }], '/end': [200] });
  const urls = [at('a.test', '/go'), at('b.test', '/end'), at('A.test', '/go')];
  const model = scriptedModel([...urls.map((url) => ({ calls: [{ name: 'http_get', args: { url } }] })), 'Done.']);
  const asked = [];
  const approve = ({ scope }) => asked.push([scope, seen.length]) && 'allow-always';
  await createAgent({ model, tools: httpTools({ ...LOCAL, askPerHost: true }), approve }).run('Go.');
  expect(asked).toEqual([
    [`a.test:${port}`, 0],
    [`b.test:${port}`, 1],
  ]);
  expect(textOf(model.requests[1].messages.at(-1).content)).toContain(`${urls[1]} was not followed`);
  expect(seen.map(({ url }) => url)).toEqual(['/go', '/end', '/go', '/end']);
});

test('the model gets the body exactly, and never the secret', async () => {
  const echo = ({ headers: { authorization } }) => [
    401,
    { 'x-echo': authorization, 'set-cookie': 'sid=1' },
    `{"id":9007199254740993,"bad":"${authorization.slice(7)}"}`,
  ];
  const { at, seen } = await serve({ '/': echo });
  const [get] = httpTools({ ...LOCAL, credentials: [{ host: at('a.test'), bearer: 'sesame-1234\n' }] });
  const { status, content } = await callTool(get, { url: at('a.test') });
  const [head, body] = textOf(content).split('\n\n');
  expect(seen[0].headers.authorization).toBe('Bearer sesame-1234');
  expect([status, body]).toEqual(['error', '{"id":9007199254740993,"bad":"[redacted]"}']);
  expect(JSON.parse(head)).toMatchObject({ tool: 'http_get', success: false, status: 401 });
  expect(head + get.description).not.toMatch(/sesame|sid=/);
});

test('a write that breaks off has an unknown outcome, and one that never left has failed', async () => {
  const { at, seen } = await serve({ '/': (request) => request.socket.destroy() });
  const post = (options) =>
    callTool(httpTools({ ...LOCAL, needsApproval: false, ...options })[1], { method: 'POST', url: at('a.test') });
  expect((await post()).status).toBe('unknown');
  const failed = await post({ resolve: () => Promise.reject(new Error('no such name')) });
  expect([failed.status, textOf(failed.content)]).toEqual([
    'error',
    expect.stringMatching(/nothing was sent: no such name/),
  ]);
  expect(seen).toHaveLength(1);
});

test('no later call overtakes a write, and a misspelt rule is refused', () => {
  expect(httpTools().map(({ serial }) => serial === true)).toEqual([false, true]);
  expect(() => httpTools({ allowedDomains: ['a.test'] })).toThrow('Did you mean `allowDomains`');
});

test('askForLocalhost asks for each port, and no other name or redirect leads there', async () => {
  const other = await serve({});
  const { at, seen, port } = await serve({ '/go': () => [302, { location: other.at('127.0.0.1') }] });
  const urls = [at('localhost', '/go'), at('a.test'), other.at('127.1')];
  const model = scriptedModel([...urls.map((url) => ({ calls: [{ name: 'http_get', args: { url } }] })), 'Done.']);
  const asked = [];
  const approve = ({ scope }) => (asked.push(scope) === 1 ? 'allow-always' : 'deny');
  await createAgent({ model, tools: httpTools({ askForLocalhost: true, resolve: LOCAL.resolve }), approve }).run('Go.');
  expect(asked).toEqual([`localhost:${port}`, `127.0.0.1:${other.port}`]);
  expect([seen.length, other.seen.length]).toEqual([1, 0]);
});
