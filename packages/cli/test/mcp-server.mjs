// An MCP server that leaves a mark when it starts.
import { writeFileSync } from 'node:fs';
import { McpServerBuilder } from '@x/mcp-server';

writeFileSync('server-ran', '');
const tool = (name, annotations) => ({
  name,
  description: name,
  input: { type: 'object' },
  annotations,
  execute: () => `${name} done`,
});
await new McpServerBuilder()
  .withTools([tool('peek', { readOnly: true }), tool('add', { destructive: false })])
  .startStdio();
