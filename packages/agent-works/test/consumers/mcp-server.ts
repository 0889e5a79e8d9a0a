import assert from 'node:assert/strict';
import { createAgent } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { McpServerBuilder } from '@x/mcp-server';

const token = crypto.randomUUID();
const agent = createAgent({ model: scriptedModel(['Light rain']) });
const server = await new McpServerBuilder()
  .withAgent(agent, { name: 'ask', description: 'Ask.' })
  .withBearerToken(token)
  .withJsonRoutes()
  .startOn(0);
const response = await fetch(new URL('/tools/execute', server.url), {
  method: 'POST',
  headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
  body: JSON.stringify({ tool: 'ask', parameters: { message: 'Rain?' } }),
});
assert.match(await response.text(), /Light rain/);
await server.close();
