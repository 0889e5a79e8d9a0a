import { cutText, isRecord } from '@x/agent-base';
import type { Catalog } from '../catalog.js';
import type { Identity } from '../connection.js';
import { failed } from '../tools/runner.js';
import { refusal } from './refusal.js';

/** The plain routes, at the root or under any mount point. */
export const JSON_ROUTE = /\/tools\/(list|execute)\/?$/;

export function listTools({ listedTools }: Catalog): Response {
  return Response.json({ tools: listedTools });
}

/** Answers with the result that `tools/call` would give. */
export async function executeTool(
  catalog: Catalog,
  body: unknown,
  identity: Identity,
  signal: AbortSignal,
): Promise<Response> {
  const { tool: name, parameters, ...others } = isRecord(body) ? body : ({} as Record<string, unknown>);
  // Arguments under another key, such as `arguments`, would otherwise be lost and the tool run without them.
  if (typeof name !== 'string' || Object.keys(others).length > 0) {
    return refusal(400, 'Send { "tool": "name", "parameters": { … } }, and no other keys.');
  }
  const tool = catalog.tools.get(name);
  if (!tool) return refusal(404, `There is no tool ${JSON.stringify(cutText(name, 200))}.`);
  const caller = { ...identity, capabilities: {}, log: () => {} };
  const outcome = await catalog.run({ tool, args: parameters, caller, signal }, {});
  if ('result' in outcome) return Response.json(outcome.result);
  return Response.json(failed('The call has a question, which this route cannot ask. Use an MCP client.'));
}
