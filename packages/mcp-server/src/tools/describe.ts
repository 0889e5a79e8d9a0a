import type { Tool as ListedTool } from '@modelcontextprotocol/server';
import { type JsonSchema, type Tool, toolSpec } from '@x/agent-base';
import type { ToolOptions } from '../definition.js';

/** A tool as `tools/list` shows it. */
export function describeTool(tool: Tool, approval: ToolOptions['approval']): ListedTool {
  const { name, description, parameters } = toolSpec(tool);
  const { readOnly, destructive, idempotent, openWorld } = tool.annotations ?? {};
  // The hints are all that a client decides by, so they must not call such a tool harmless.
  const clientMustAsk = approval === 'client' && Boolean(tool.needsApproval ?? destructive);
  const annotations = {
    readOnlyHint: clientMustAsk ? false : readOnly,
    destructiveHint: clientMustAsk || destructive,
    idempotentHint: idempotent,
    openWorldHint: openWorld,
  };
  // The kernel drops `$schema` for models. Without it, a client would read a draft-07 schema as 2020-12.
  const { $schema } = (tool.jsonSchema ?? tool.input) as JsonSchema;
  const inputSchema = ($schema ? { $schema, ...parameters } : parameters) as ListedTool['inputSchema'];
  return { name, description, inputSchema, annotations };
}

/** The `<tool>_help` prompt. */
export function helpFor(tool: Tool): { name: string; description: string; get(): string } {
  const { name, description, parameters } = toolSpec(tool);
  const schema = (): string => `Its arguments, as JSON Schema:\n${JSON.stringify(parameters, null, 2)}`;
  return {
    name: `${name}_help`,
    description: `How to use the tool ${name}.`,
    get: () => [`The tool ${name}: ${description}`, ...(tool.prompts ?? []), schema()].join('\n\n'),
  };
}

/** Whether a caller could run commands of its choosing through this tool. */
export function runsCommands({ name, annotations }: Tool): boolean {
  return annotations?.runsCommands === true || name.endsWith('execute_command');
}
