import type { Tool } from '@x/agent-base';
import type { Config } from './config.js';
import type { AgentPreset } from './presets.js';

/** Tools that work only with the middleware that brought them, and so are never inherited. */
export const parentOnly = new WeakSet<Tool>();

/** Whether the deployment's restrictions let a child have a tool. */
export function isPermitted(tool: Tool, config: Config): boolean {
  return !config.childExcludedTools.includes(tool.name) && (!config.childReadOnly || onlyReads(tool, config));
}

/** Whether a preset keeps a tool. */
export function fitsPreset(tool: Tool, { tools = 'all' }: Partial<AgentPreset>, config: Config): boolean {
  return tools === 'all' || (tools === 'read' ? onlyReads(tool, config) : tools.includes(tool.name));
}

function onlyReads(tool: Tool, { writeTools }: Config): boolean {
  return tool.annotations?.readOnly === true && !writeTools.includes(tool.name);
}
