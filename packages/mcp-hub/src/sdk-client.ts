import { AgentError, type McpCallResult, type McpService, type McpToolInfo } from '@x/agent-base';
import { inStableOrder, MAX_PAGES, repairTools } from './listing.js';

/** What `fromSdkClient` needs of a `Client` from `@modelcontextprotocol/sdk` 1.x. */
export interface McpSdkClient {
  request(request: { method: string; params?: object }, resultSchema: never, options?: object): Promise<unknown>;
}

/**
 * Makes an `McpService`, for a `ToolRegistry`, of a connected 1.x client. The client stays yours to close.
 * `onWarning` is called for each tool that had to be left out; by default that is a process warning.
 */
export function fromSdkClient(
  client: McpSdkClient,
  { onWarning = (message: string): void => process.emitWarning(message) } = {},
): McpService {
  return {
    async listTools() {
      const { z } = await import('zod');
      const pageSchema = z.object({ tools: z.array(z.unknown()), nextCursor: z.string().nullish() });
      const tools: McpToolInfo[] = [];
      let cursor: string | undefined;
      for (let pages = 0; pages < MAX_PAGES; pages++) {
        const answer = await client.request({ method: 'tools/list', params: { cursor } }, pageSchema as never);
        const page = pageSchema.parse(answer);
        for (const { _meta, ...tool } of repairTools(page.tools, onWarning)) tools.push({ ...tool, ..._meta });
        if (!page.nextCursor || page.nextCursor === cursor) return inStableOrder(tools);
        cursor = page.nextCursor;
      }
      throw new AgentError('tool_listing', `The server's list of tools did not end after ${MAX_PAGES} pages.`);
    },
    async callTool(name, args, { signal } = {}) {
      const { z } = await import('zod');
      // The SDK asks for progress, which keeps a long call alive, only when there is a listener.
      const options = { signal, resetTimeoutOnProgress: true, onprogress: () => {} };
      const request = { method: 'tools/call', params: { name, arguments: args } };
      return (await client.request(request, z.unknown() as never, options).catch(asRefusal)) as McpCallResult;
    },
  };
}

/** The SDK's own codes, for a closed connection and a timeout. */
const NO_ANSWER: readonly unknown[] = [-32000, -32001];

/** An error that the server sent becomes a failed result. Any other is rethrown, and the outcome is then unknown. */
function asRefusal(thrown: Error & { code?: unknown }): McpCallResult {
  if (thrown?.name !== 'McpError' || NO_ANSWER.includes(thrown.code)) throw thrown;
  return { content: [{ type: 'text', text: thrown.message }], isError: true };
}
