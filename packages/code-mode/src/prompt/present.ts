import {
  type CallContext,
  type RequestContext,
  type Scope,
  type ToolResult,
  type ToolSpec,
  textOf,
  toolSpec,
} from '@x/agent-base';
import { nearestName } from '@x/agent-base/kit';
import { RUN_CODE, type Settings } from '../options.js';
import { declaration } from './declarations.js';

export const GUIDE = `Runs JavaScript or TypeScript. \`code\` is the body of an async function: call tools with \`await tools.NAME(args)\`, and \`return\` the answer. You see only what it returns or logs, so filter and sum in the script.
Example: \`const rows = await tools.NAME({}); return rows.length;\`
A call gives the tool's result, or throws. Promise.all runs calls side by side. If you do not know a result's shape, return a sample first.
There are no imports, files or network, and no variable outlasts a script. \`await tools.whole_output({ id })\` gives the uncut output of an earlier call.`;

/** The note that names the tools which a search result has declared. */
const FOUND = 'code-mode.found';

const foundIn = ({ session }: Scope) => session.notes.get(FOUND) as readonly string[] | undefined;

/** Makes the function that gives a request's tools as the model should see them, or nothing if `run_code` is absent. */
export function toolPresenter(
  settings: Settings,
): (attempt: RequestContext) => Promise<readonly ToolSpec[] | undefined> {
  // Providers encode a list once, so the same tools must give the same list.
  const cache = new WeakMap<readonly ToolSpec[], { key: string; shown: readonly ToolSpec[] }>();

  return async (attempt) => {
    const { tools: specs } = attempt.request;
    if (!specs?.some(({ name }) => name === RUN_CODE)) return undefined;
    const found = foundIn(attempt) ?? [];
    const key = found.join();
    const cached = cache.get(specs);
    if (cached?.key === key) return cached.shown;

    const returns = new Map((await attempt.availableTools()).map((tool) => [tool.name, tool.returns]));
    warnOfTypos(attempt, settings.named, [...returns.keys()]);
    const declared = specs
      .filter(({ name }) => settings.isCallable(name) && !found.includes(name))
      .map((spec) => declaration(spec, returns.get(spec.name), settings.isScriptOnly(spec.name)));
    const description = declared.length > 0 ? `${GUIDE}\n\n${block(declared)}` : GUIDE;
    const shown = specs
      .filter(({ name }) => !settings.isScriptOnly(name))
      .map((spec) => (spec.name === RUN_CODE ? { ...spec, description } : spec));
    cache.set(specs, { key, shown });
    return shown;
  };
}

/** A tool may come later, as a server's does, so only a name that is close to another's is taken for a mistake. */
function warnOfTypos(scope: Scope, named: readonly string[], known: readonly string[]): void {
  const others = known.filter((name) => !named.includes(name));
  for (const name of named) {
    const nearest = !known.includes(name) && nearestName(name, others);
    if (nearest) scope.warn('unknown_tool', `codeMode() names "${name}", which is no tool. Did you mean "${nearest}"?`);
  }
}

/** Declares the tools that a search has loaded in its result, so that the start of the prompt stays as it is. */
export async function declareMatches(
  call: CallContext,
  result: ToolResult | undefined,
  settings: Settings,
): Promise<ToolResult | undefined> {
  if (result?.status !== 'ok') return result;
  const listed = new Set(textOf(result.content).match(/(?<=^- )[\w-]+(?=:)/gm));
  const matches = (await call.availableTools()).filter(({ name }) => listed.has(name) && settings.isCallable(name));
  if (matches.length === 0) return result;

  const offered = await call.offeredTools();
  const added = matches.filter((tool) => !offered.includes(tool)).map(({ name }) => name);
  if (added.length > 0) call.note(FOUND, [...new Set([...(foundIn(call) ?? []), ...added])]);
  const declared = matches.map((tool) => declaration(toolSpec(tool), tool.returns, settings.isScriptOnly(tool.name)));
  return { ...result, content: [...result.content, { type: 'text', text: `\nIn ${RUN_CODE}:\n${block(declared)}` }] };
}

function block(declarations: readonly string[]): string {
  return `declare const tools: {\n${declarations.join('\n')}\n};`;
}
