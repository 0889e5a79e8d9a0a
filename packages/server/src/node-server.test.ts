import { once } from 'node:events';
import { serve } from '@hono/node-server';
import { createAgent } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { createRunner } from '@x/runner';
import { expect, onTestFinished, test } from 'vitest';
import { input } from '../test/client.js';
import { agentHandler } from './handler.js';

// The adapter replaces the global `Response`, and what `Response.json` gives is no instance of its class.
test("behind Hono's Node adapter, each kind of response keeps its status and body", async () => {
  const runner = createRunner(createAgent({ model: scriptedModel(() => 'Hello.') }), { onDemand: true });
  const handler = agentHandler(runner, { authorize: (_, session) => ({ session, owner: 'ada' }), maxBodyBytes: 1000 });
  const server = serve({ fetch: handler, hostname: '127.0.0.1', port: 0 });
  onTestFinished(() => runner.stop().then(() => void server.close()));
  await once(server, 'listening');
  async function call(method, path, body?) {
    const init = { method, body: JSON.stringify(body), headers: { 'content-type': 'application/json' } };
    const response = await fetch(`http://127.0.0.1:${server.address().port}${path}`, init);
    return [response.status, await response.text()];
  }
  expect(await call('POST', '/', input())).toEqual([200, expect.stringContaining('Hello.')]);
  expect(await call('POST', '/sessions/t/forks', { id: 'copy' })).toEqual([201, '{"id":"copy"}']);
  expect(await call('GET', '/sessions/copy/messages')).toEqual([200, expect.stringContaining('Hello.')]);
  expect(await call('DELETE', '/sessions/copy')).toEqual([204, '']);
  expect(await call('POST', '/', input('x'.repeat(1000)))).toEqual([413, expect.stringContaining('1000 bytes')]);
});
