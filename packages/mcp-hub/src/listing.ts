import { isRecord, type JsonSchema, type McpToolInfo } from '@x/agent-base';

/** A listing that goes on for longer is taken to be endless. */
export const MAX_PAGES = 1000;
const HINTS = ['readOnlyHint', 'destructiveHint', 'idempotentHint', 'openWorldHint'];

/** A tool with only the fields that the hub reads, each in a form that the SDK accepts. */
export interface ListedTool extends McpToolInfo {
  readonly _meta?: Pick<McpToolInfo, 'outputSchema'>;
  readonly execution?: { readonly taskSupport: 'required' };
}

/**
 * Repairs a page of tools where possible, and reports the rest. The SDK refuses a whole page over one bad tool.
 * `outputSchema` moves into `_meta`: the SDK will not call a tool whose dialect it lacks, and turns a call that has had
 * its effect into a failure when the output differs, which invites a repeat.
 */
export function repairTools(listed: readonly unknown[], report: (problem: string) => void): ListedTool[] {
  return listed.flatMap((tool): ListedTool[] => {
    if (!isRecord(tool) || typeof tool.name !== 'string' || tool.name === '') {
      report('A tool without a name was left out.');
      return [];
    }
    const inputSchema = objectSchema(tool.inputSchema ?? {});
    if (!inputSchema) {
      report(`The tool ${JSON.stringify(tool.name)} was left out: its inputSchema does not describe an object.`);
      return [];
    }
    const hints = isRecord(tool.annotations) ? tool.annotations : {};
    const annotations = Object.fromEntries(
      HINTS.flatMap((hint) => (typeof hints[hint] === 'boolean' ? [[hint, hints[hint]]] : [])),
    );
    const description = [tool.description, tool.title].find((text) => typeof text === 'string') ?? '';
    const isTask = isRecord(tool.execution) && tool.execution.taskSupport === 'required';
    const meta = isRecord(tool.outputSchema) && { _meta: { outputSchema: tool.outputSchema } };
    const repaired = { name: tool.name, description, inputSchema, annotations, ...meta };
    return [isTask ? { ...repaired, execution: { taskSupport: 'required' } } : repaired];
  });
}

function objectSchema(schema: unknown): JsonSchema | undefined {
  if (!isRecord(schema) || ![schema.type ?? 'object'].flat().includes('object')) return undefined;
  const repaired: Record<string, unknown> = { ...schema, type: 'object' };
  // PHP writes an empty object as [], and Go an empty list as null.
  if (!isRecord(repaired.properties)) delete repaired.properties;
  if (!Array.isArray(repaired.required) || repaired.required.some((key) => typeof key !== 'string'))
    delete repaired.required;
  if (typeof repaired.$schema !== 'string') delete repaired.$schema;
  return repaired;
}

/** Each name once, in an order that does not depend on the server's. */
export function inStableOrder<T extends McpToolInfo>(tools: readonly T[]): T[] {
  return [...new Map(tools.map((tool) => [tool.name, tool])).values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}
