// An agent in a process of its own: makes one call to the memory at a URL, and prints what its model saw.
import { createAgent, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { McpHub } from '@x/mcp-hub';

const [url, args] = process.argv.slice(2);
const hub = new McpHub().addServer('team', { url });
await hub.connectAll();
const model = scriptedModel([
  { calls: [{ name: 'mcp__team__memory', args: JSON.parse(args) }] },
  ({ messages }) => textOf(messages.at(-1).content),
]);
const { text } = await createAgent({ model, use: [hub] }).run('Go.');
console.log(text);
await hub.close();
