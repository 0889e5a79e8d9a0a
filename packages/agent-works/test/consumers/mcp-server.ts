import assert from 'node:assert/strict';
import { createAgent } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { McpServerBuilder } from '@x/mcp-server';

const token = crypto.randomUUID();
const agent = createAgent({ model: scriptedModel(['Light rain']) });
const server = await new McpServerBuilder()
  .withAgent(agent, { name: 'ask', description: 'Ask.' })
  .withBearerToken(token)
  .startOn(0);
const params = { name: 'ask', arguments: { message: 'Rain?' } };
const response = await fetch(server.url, {
  method: 'POST',
  headers: {
    authorization: `Bearer ${token}`,
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
  },
  body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }),
});
assert.match(await response.text(), /Light rain/);
await server.close();
