import { abortable } from '../abort.js';
import { AgentError } from '../error.js';
import type { Scope } from '../middleware/scope.js';
import type { Tool } from '../tools/tool.js';
import { type Toolset, toolsetOf } from '../tools/toolset.js';
import type { Config } from './config.js';
import type { Run } from './run.js';

/** Reads the instructions and tools of the agent and of its middleware, as they are now. */
export async function gather(run: Run, scope: Scope): Promise<{ instructions: string; available: Toolset }> {
  const sources = sourcesOf(run.config, scope);
  let all: readonly Tool[] = [];
  for (const source of sources) {
    const tools = (typeof source.tools === 'function' ? await source.tools(scope) : source.tools) ?? [];
    if (!Array.isArray(tools)) throw new AgentError('config', '`tools` must be a list of tools, or a ToolRegistry.');
    if (tools.length > 0) all = all.length > 0 ? all.concat(tools) : tools;
  }
  const available = toolsetOf(all);
  run.toolset = available;

  let instructions = '';
  for (const source of sources) {
    const text = typeof source.instructions === 'function' ? await source.instructions(scope) : source.instructions;
    if (text) instructions = instructions ? `${instructions}\n\n${text}` : text;
  }
  return { instructions, available };
}

function sourcesOf({ sources, hooks }: Config, scope: Scope): Config['sources'] {
  for (const standIn of hooks.standIn) {
    const own = standIn(scope);
    if (own) return sources.with(0, own);
  }
  return sources;
}

export async function availableToolset(run: Run): Promise<Toolset> {
  return run.toolset ?? (await abortable(gather(run, run.scope), run.signal)).available;
}

/** The tools of the last step. A process that resumes a run finds them again by the names in the log. */
export async function offeredToolset(run: Run): Promise<Toolset> {
  const all = run.toolset ?? (await availableToolset(run));
  const { setup } = run.log.view;
  if (!setup || setup.digest === all.digest) return all;
  return toolsetOf(setup.tools.flatMap((name) => all.byName.get(name) ?? []));
}
