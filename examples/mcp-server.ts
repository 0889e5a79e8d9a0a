// A secured MCP server, and a client that is turned away without the token and asked before a deletion.
// Offline, it prints: Deleted todo for ada
import { randomUUID } from 'node:crypto';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { defineTool, type ToolContext } from '@x/agent-base';
import { type McpCaller, McpServerBuilder } from '@x/mcp-server';
import { z } from 'zod';

const notes = new Map([['todo', 'Water the plants.']]);

const deleteNote = defineTool({
  name: 'delete_note',
  description: 'Delete a note.',
  input: z.object({ id: z.string() }),
  annotations: { destructive: true },
  execute: ({ id }, { context }: ToolContext<McpCaller>) =>
    notes.delete(id) ? `Deleted ${id} for ${context.user}` : `There is no note ${id}`,
});

const token = randomUUID();
const server = await new McpServerBuilder({ name: 'notes', version: '1.0.0' })
  .withTools([deleteNote])
  .withResources([{ uri: 'notes://{id}', name: 'note', read: ({ id = '' }) => notes.get(id) }])
  .withBearerToken(token, 'ada')
  .allowLocalhostOnly()
  .startOn(0);

console.log('Without the token:', (await fetch(server.url, { method: 'POST' })).status);

const client = new Client({ name: 'example', version: '1.0.0' }, { capabilities: { elicitation: {} } });
client.setRequestHandler('elicitation/create', ({ params }) => {
  console.log(params.message);
  return { action: 'accept', content: { approve: true } };
});
const requestInit = { headers: { authorization: `Bearer ${token}` } };
await client.connect(new StreamableHTTPClientTransport(new URL(server.url), { requestInit }));

console.log((await client.readResource({ uri: 'notes://todo' })).contents);
console.log((await client.callTool({ name: 'delete_note', arguments: { id: 'todo' } })).content);

await client.close();
await server.close();
