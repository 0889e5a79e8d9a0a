import { join, resolve } from 'node:path';
import { type Agent, AgentError, isRecord, messageOf } from '@x/agent-base';
import { type EvalCase, type EvaluateOptions, readCases } from '@x/evals';
import type { Launched } from '../agents/launch.js';
import { choiceOf } from '../agents/model.js';
import { DEFAULT_AGENT } from '../agents/roster.js';
import { createLoader } from '../project/modules.js';
import { type Project, statOf } from '../project/project.js';
import { settleTrust } from '../project/trust.js';
import { Terminal } from '../terminal/terminal.js';
import type { Flags } from './flags.js';
import { warn } from './report.js';

/** The options of `agent-works eval` that say what runs. */
export interface SuiteFlags extends Flags {
  readonly agent?: readonly string[];
}

export const EVALS_FOLDER = 'evals';
const MODULE = /\.m?[jt]s$/i;

/**
 * The agents and cases of some paths. A module gives any of `evaluate`'s options, and runs only if it is named.
 * The agents that it launches are added to `launched`, for the caller to close.
 */
export async function loadSuite(
  project: Project,
  paths: readonly string[],
  flags: SuiteFlags,
  launched: Launched[],
): Promise<EvaluateOptions> {
  const [module, second] = paths.filter((path) => MODULE.test(path));
  if (second) throw new AgentError('invalid_input', `Name one module, and not both ${module} and ${second}.`);
  const own = module === undefined ? {} : await importOptions(project, module);
  const named = paths.filter((path) => path !== module);
  const usual = named.length === 0 && !own.cases && statOf(join(project.root, EVALS_FOLDER)) ? [EVALS_FOLDER] : [];
  const cases = [...(own.cases ?? []), ...(await readCases(...named, ...usual))];
  if (cases.length === 0) {
    const fix = `Put JSON cases in ${EVALS_FOLDER}/, as the studio's button makes them, or name a file, a folder or a module.`;
    throw new AgentError('invalid_input', `There are no cases. ${fix}`);
  }
  if (own.agents && flags.model && !flags.agent) {
    throw new AgentError('invalid_input', `--model does not apply to the agents of ${module}, which have their own.`);
  }
  const names = flags.agent ?? (own.agents ? [] : [DEFAULT_AGENT]);
  const trusted =
    names.length > 0 && (await settleTrust(project, new Terminal(process.stdin, process.stderr), false)) === true;
  if (names.length > 0) checkLive(cases, flags);
  const agents = { ...own.agents };
  for (const label of names) agents[label] = await agentOf(project, label, { ...flags, trusted }, launched);
  return { ...own, agents, cases };
}

/** A case file can come with a cloned repository, and approves its own calls. So the user must name what really runs. */
function checkLive(cases: readonly EvalCase[], { allow = [] }: Flags): void {
  for (const one of cases) {
    const tool = unaskedIn(one).find((name) => !allow.includes(name));
    if (tool)
      throw new AgentError('invalid_input', `The case "${one.name}" runs ${tool} for real. To let it: --allow ${tool}`);
  }
}

/** The live tools, and the approved ones that nothing stands in for: one that only reads, such as `http_get`, would run. */
function unaskedIn(one: EvalCase | undefined): string[] {
  // A module's cases are checked later, by `evaluate`.
  const listOf = <T>(list: readonly T[] | undefined): readonly T[] => (Array.isArray(list) ? list : []);
  const approved = listOf(one?.recorded ? [] : one?.approvals).filter((given) => /^allow/.test(given?.decision));
  const unstubbed = approved.map(({ tool }) => tool).filter((tool) => !Object.hasOwn(one?.stubs ?? {}, tool));
  return [...listOf(one?.live), ...unstubbed];
}

async function importOptions(project: Project, module: string): Promise<Partial<EvaluateOptions>> {
  try {
    const loader = await createLoader(project);
    const options = (await loader.import<{ default: unknown }>(resolve(module))).default;
    if (isRecord(options) && Array.isArray(options.cases ?? [])) return options;
    throw new Error("Its default export must be evaluate()'s options, such as { agents, cases }.");
  } catch (cause) {
    throw new AgentError('config', `Could not load ${module}: ${messageOf(cause).replace(/\s*Require stack:.*/s, '')}`);
  }
}

/** `label` is an agent's name, and may go on with `=` and a model. */
async function agentOf(
  project: Project,
  label: string,
  flags: Flags & { trusted: boolean },
  launched: Launched[],
): Promise<Agent> {
  const [, name = '', model] = /^([^=]*)(?:=(.*))?$/s.exec(label) ?? [];
  const { launch } = await import('../agents/launch.js');
  const one = await launch(project, { name: name.toLowerCase(), trusted: flags.trusted, warn });
  launched.push(one);
  return one.create(choiceOf(model, flags));
}
