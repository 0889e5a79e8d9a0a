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

/** What a step has to offer. */
export interface Gathered {
  readonly instructions: string;
  readonly available: Toolset;
}

/** Reads the instructions and tools of the agent and of its middleware, as they are now. */
export async function gather(run: Run, scope: Scope): Promise<Gathered> {
  const sources = sourcesOf(run.config, scope);
  const available = await gatherTools(run, sources, scope);
  let instructions = '';
  for (const source of sources) {
    const text = typeof source.instructions === 'function' ? await source.instructions(scope) : source.instructions;
    instructions = withText(instructions, text);
  }
  return { instructions, available };
}

/** As `gather`, without waiting. Gives nothing if a function must be asked. */
export function gatherFixed(run: Run): Gathered | undefined {
  if (run.config.hooks.standIn.length > 0) return undefined;
  let instructions = '';
  let all: readonly Tool[] = [];
  for (const source of run.config.sources) {
    if (typeof source.instructions === 'function' || typeof source.tools === 'function') return undefined;
    instructions = withText(instructions, source.instructions);
    all = withTools(all, source.tools);
  }
  run.toolset = toolsetOf(all);
  return { instructions, available: run.toolset };
}

async function gatherTools(run: Run, sources: Config['sources'], scope: Scope): Promise<Toolset> {
  let all: readonly Tool[] = [];
  for (const source of sources) {
    all = withTools(all, typeof source.tools === 'function' ? await source.tools(scope) : source.tools);
  }
  run.toolset = toolsetOf(all);
  return run.toolset;
}

function withText(instructions: string, text: string | undefined): string {
  return instructions && text ? `${instructions}\n\n${text}` : text || instructions;
}

function withTools(all: readonly Tool[], more: readonly Tool[] | undefined): readonly Tool[] {
  const tools = more ?? [];
  if (!Array.isArray(tools)) throw new AgentError('config', '`tools` must be a list of tools, or a ToolRegistry.');
  return all.length === 0 ? tools : tools.length === 0 ? all : all.concat(tools);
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
export function offeredToolset(run: Run, all: Toolset): Toolset {
  const { setup } = run.log.view;
  if (!setup || setup.digest === all.digest) return all;
  return toolsetOf(setup.tools.flatMap((name) => all.byName.get(name) ?? []));
}
