import { AgentError } from '../error.js';
import type { ToolSpec } from '../model/provider.js';
import { textTokens } from '../model/usage.js';
import { digest } from '../text.js';
import { type Tool, toolSpec } from './tool.js';

/** A list of tools, with everything that a step derives from it. */
export interface Toolset {
  readonly tools: readonly Tool[];
  readonly byName: ReadonlyMap<string, Tool>;
  readonly names: readonly string[];
  readonly specs: readonly ToolSpec[];
  readonly digest: string;
  readonly tokens: number;
}

const KEPT = 16;

/** Returns a function that builds toolsets and remembers the recent ones, so that providers encode each once. */
export function toolsetCache(): (tools: readonly Tool[]) => Toolset {
  const recent: Toolset[] = [];
  return (tools) => {
    const matches = (set: Toolset) => set.tools.length === tools.length && set.tools.every((t, i) => t === tools[i]);
    let toolset = recent.find((set) => set.tools === tools || matches(set));
    if (!toolset) {
      toolset = buildToolset([...tools]);
      if (recent.unshift(toolset) > KEPT) recent.pop();
    }
    return toolset;
  };
}

function buildToolset(tools: readonly Tool[]): Toolset {
  const specs = tools.map(toolSpec);
  const byName = new Map<string, Tool>();
  for (const tool of tools) {
    if (byName.has(tool.name)) {
      throw new AgentError('config', `Two tools are named "${tool.name}". Rename one, or give its source a prefix.`);
    }
    byName.set(tool.name, tool);
  }
  const json = JSON.stringify(specs);
  return { tools, byName, names: [...byName.keys()], specs, digest: digest(json), tokens: textTokens(json) };
}
