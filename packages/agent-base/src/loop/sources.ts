import { abortable } from '../abort.js';
import { AgentError } from '../error.js';
import type { Scope } from '../middleware/scope.js';
import type { Tool } from '../tools/tool.js';
import type { Toolset } from '../tools/toolset.js';
import type { Run } from './run.js';

/** Reads the agent's instructions and those of its middleware. */
export async function gatherInstructions({ config }: Run, scope: Scope): Promise<string> {
  let joined = '';
  for (const source of config.sources) {
    const text = typeof source.instructions === 'function' ? await source.instructions(scope) : source.instructions;
    if (text) joined = joined ? `${joined}\n\n${text}` : text;
  }
  return joined;
}

/** Reads the agent's tools and those of its middleware. */
export async function gatherTools(run: Run, scope: Scope): Promise<Toolset> {
  let all: readonly Tool[] = [];
  for (const source of run.config.sources) {
    const tools = (typeof source.tools === 'function' ? await source.tools(scope) : source.tools) ?? [];
    if (!Array.isArray(tools)) throw new AgentError('config', '`tools` must be a list of tools, or a ToolRegistry.');
    if (tools.length > 0) all = all.length > 0 ? all.concat(tools) : tools;
  }
  run.toolset = run.config.toolset(all);
  return run.toolset;
}

export function availableToolset(run: Run): Toolset | Promise<Toolset> {
  return run.toolset ?? abortable(gatherTools(run, run.scope), run.signal);
}

/** The tools of the last step. A process that resumes a run finds them again by the names in the log. */
export async function offeredToolset(run: Run): Promise<Toolset> {
  const all = await availableToolset(run);
  const { setup } = run.log.view;
  if (!setup || setup.digest === all.digest) return all;
  return run.config.toolset(setup.tools.flatMap((name) => all.byName.get(name) ?? []));
}
