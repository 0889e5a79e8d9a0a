// A server on the current SDK. Run as a program, it serves only 2026-07-28 over stdio.
import { acceptedContent, inputRequired, McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';

const text = (value) => ({ content: [{ type: 'text', text: value }] });

export function currentServer({ extra = [], deployed = [] } = {}) {
  const server = new McpServer({ name: 'current', version: '1' });
  const form = z.object({ confirm: z.boolean(), region: z.string().default('eu') });
  server.registerTool('deploy', {}, ({ mcpReq }) => {
    const answer = acceptedContent(mcpReq.inputResponses, 'form');
    if (answer) {
      deployed.push(answer);
      return text(`deployed to ${answer.region} as ${mcpReq.requestState()}`);
    }
    if (mcpReq.inputResponses?.form) return text(`not deployed: ${mcpReq.inputResponses.form.action}`);
    const inputRequests = { form: inputRequired.elicit({ message: 'Deploy?', requestedSchema: form }) };
    return inputRequired({ inputRequests, requestState: 'ticket-1' });
  });
  for (const name of extra) server.registerTool(name, {}, () => text(name));
  return server;
}

if (process.argv[1] === import.meta.filename) serveStdio(() => currentServer(), { legacy: 'reject' });
