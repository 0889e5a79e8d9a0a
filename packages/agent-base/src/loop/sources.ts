import { abortable } from '../abort.js';
import { AgentError } from '../error.js';
import type { Scope, Tool } from '../middleware/contract.js';
import { type Toolset, toolsetOf } from '../tools/toolset.js';
import { type Config, checkModel } from './config.js';
import type { Run } from './run.js';

/** Asks a `model` that is a function, and makes its answer the run's model. */
export async function findModel(run: Run, scope: Scope): Promise<void> {
  const { model } = run.config;
  if (typeof model === 'function') run.scope.model = checkModel(await abortable(model(scope), run.signal));
}

/** Reads the instructions and tools of the agent and of its middleware, as they are now. */
export async function gather(run: Run, scope: Scope): Promise<{ instructions: string; available: Toolset }> {
  const sources = sourcesOf(run.config, scope);
  const available = await gatherTools(run, sources, scope);
  let instructions = '';
  for (const source of sources) {
    const text = typeof source.instructions === 'function' ? await source.instructions(scope) : source.instructions;
    if (text) instructions = instructions ? `${instructions}\n\n${text}` : text;
  }
  return { instructions, available };
}

async function gatherTools(run: Run, sources: Config['sources'], scope: Scope): Promise<Toolset> {
  let all: readonly Tool[] = [];
  for (const source of sources) {
    const tools = (typeof source.tools === 'function' ? await source.tools(scope) : source.tools) ?? [];
    if (!Array.isArray(tools)) throw new AgentError('config', '`tools` must be a list of tools, or a ToolRegistry.');
    if (tools.length > 0) all = all.length > 0 ? all.concat(tools) : tools;
  }
  run.toolset = toolsetOf(all);
  return run.toolset;
}

function sourcesOf({ sources, hooks }: Config, scope: Scope): Config['sources'] {
  for (const standIn of hooks.standIn) {
    const own = standIn(scope);
    if (own) return sources.with(0, own);
  }
  return sources;
}

export async function availableToolset(run: Run): Promise<Toolset> {
  return run.toolset ?? abortable(gatherTools(run, sourcesOf(run.config, run.scope), run.scope), run.signal);
}

/** The tools of the last step. A process that resumes a run finds them again by the names in the log. */
export async function offeredToolset(run: Run): Promise<Toolset> {
  const all = run.toolset ?? (await availableToolset(run));
  const { setup } = run.log.view;
  if (!setup || setup.digest === all.digest) return all;
  return toolsetOf(setup.tools.flatMap((name) => all.byName.get(name) ?? []));
}
