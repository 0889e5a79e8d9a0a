import type { Tool } from '@x/agent-base';
import type { Config } from './config.js';
import type { AgentPreset } from './presets.js';

/** Tools that work only with the middleware that brought them, and so are never handed down. */
export const parentOnly = new WeakSet<Tool>();

/** What the deployment lets any child have of the tools that its parent has. */
export function permittedTools(parentTools: readonly Tool[], config: Config): Tool[] {
  const own = new Set(config.childTools.map((tool) => tool.name));
  const inherited = parentTools.filter((tool) => !parentOnly.has(tool) && !own.has(tool.name));
  return [...inherited, ...config.childTools].filter((tool) => isPermitted(tool, config));
}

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
