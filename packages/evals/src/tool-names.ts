// Under a wrong name, a denial, a stub or a `notCalledTool` would apply to no call, and the case would pass.
import { AgentError, type Tool } from '@x/agent-base';
import { nearestName } from '@x/agent-base/kit';
import { checksOf, type EvalCase } from './case.js';

const lettersOf = (name: string): string => name.toLowerCase().replace(/[_-]/g, '');

function namesIn(evalCase: EvalCase): string[] {
  const { approvals = [], stubs = {}, varying = {}, live = [] } = evalCase;
  const checked = [...checksOf(evalCase), ...approvals].flatMap((one) => ('tool' in one ? one.tool : []));
  return [...checked, ...Object.keys(stubs), ...Object.keys(varying), ...live];
}

/** Refuses a name that differs from a tool's only in letter case or separators, and so is surely a slip. */
export function checkSpelling(evalCase: EvalCase, tools: ReadonlyMap<string, Tool>): void {
  for (const name of namesIn(evalCase).filter((one) => !tools.has(one))) {
    const meant = [...tools.keys()].find((known) => lettersOf(known) === lettersOf(name));
    if (meant) throw new AgentError('config', `The case names the tool "${name}", and the agent's is "${meant}".`);
  }
}

/** The tools that any agent had in any trial. */
export class ToolNames {
  readonly #seen = new Set<string>();

  add(tools: readonly Tool[]): void {
    for (const { name } of tools) this.#seen.add(name);
  }

  /** Only warnings, since a name may be that of a child's tool which no trial reached. */
  warningsFor(cases: readonly EvalCase[]): string[] {
    const unknown = new Map<string, string>();
    for (const one of this.#seen.size > 0 ? cases : []) {
      for (const name of namesIn(one)) if (!this.#seen.has(name) && !unknown.has(name)) unknown.set(name, one.name);
    }
    return Array.from(unknown, ([name, place]) => {
      const nearest = nearestName(name, this.#seen);
      const hint = nearest ? ` Did you mean "${nearest}"?` : '';
      return `The case ${JSON.stringify(place)} names the tool ${JSON.stringify(name)}, which no agent was seen to have.${hint}`;
    });
  }
}
