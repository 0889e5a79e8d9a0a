// An MCP server with one tool that has an effect. It sometimes dies between the effect and its answer.
import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const tools = [{ name: 'wire', description: 'Wire money.', inputSchema: { type: 'object' } }];
const methods = {
  initialize: () => ({
    protocolVersion: '2025-06-18',
    capabilities: { tools: {} },
    serverInfo: { name: 'bank', version: '1' },
  }),
  'tools/list': () => ({ tools }),
  'tools/call'({ arguments: { nonce, isFatal } }) {
    appendFileSync(process.argv[2], `${JSON.stringify({ type: 'effect', tool: 'wire', nonce })}\n`);
    if (isFatal) process.exit(1);
    return { content: [{ type: 'text', text: 'Wired.' }] };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const answer = methods[method] ? { result: methods[method](params) } : { error: { code: -32601, message: method } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
}
