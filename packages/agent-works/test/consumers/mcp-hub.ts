import assert from 'node:assert/strict';
import { McpHub } from '@x/mcp-hub';
import { call } from './call.js';

const hub = new McpHub().addServer('all', { command: process.execPath, args: [String(process.env.MCP_SERVER)] });
assert.match(await call({ use: [hub] }, 'mcp__all__echo', { message: 'Oslo' }), /Echo: Oslo/);
await hub.close();
