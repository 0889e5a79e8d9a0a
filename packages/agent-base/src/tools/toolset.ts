import { AgentError } from '../error.js';
import type { Tool } from '../middleware/contract.js';
import type { ToolSpec } from '../model/provider.js';
import { textTokens } from '../model/usage.js';
import { isSameList } from '../same-list.js';
import { digest } from '../text.js';
import { toolSpec } from './tool.js';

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
// By first tool, so that agents made for each request or child share the work, and it goes when the tools do.
const built = new WeakMap<object, Toolset[]>();

/** The toolset for a list. Recent ones are remembered, so that providers encode each once. */
export function toolsetOf(tools: readonly Tool[]): Toolset {
  const key = tools[0] ?? built;
  const recent = built.get(key) ?? [];
  let toolset = recent.find((set) => isSameList(set.tools, tools));
  if (!toolset) {
    toolset = buildToolset([...tools]);
    built.set(key, [toolset, ...recent].slice(0, KEPT));
  }
  return toolset;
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
