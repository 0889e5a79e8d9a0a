import { nearestName } from '@x/agent-base/kit';
import { SEARCH_TOOLS } from '../options.js';

/** The names of a script's tools, and of those that only the model can call. */
export interface ToolNames {
  readonly callable: readonly string[];
  readonly direct: readonly string[];
}

const MAX_LISTED = 50;
const HOST_GLOBALS = ['require', 'fetch', 'process', 'fs', 'XMLHttpRequest', 'Deno', 'Bun', 'window', 'document'];
const SLEEP = 'To wait, use `await new Promise((resolve) => setTimeout(resolve, ms))`.';
const IN_PLACE_OF = new Map([
  ['sleep', SLEEP],
  ['setInterval', SLEEP],
  ['print', 'Use console.log.'],
  ['Buffer', 'Use atob, btoa, TextEncoder or TextDecoder.'],
  ['functions', 'The tools are in `tools`.'],
]);
const PYTHON = /^\s*(def \w+\(|(for \w+(, \w+)* in|if|while) [^{;]*:\s*$|import \w+\s*$|from [\w.]+ import )/m;

/** What to do about one of the mistakes that models often make. `line` is the line that failed. */
export function adviceFor(error: string, code: string, line: string, names: ToolNames): string | undefined {
  const [, missing] = /^TypeError: Scripts have no tool named "(.*)"/.exec(error) ?? [];
  if (missing !== undefined) return missingTool(missing, names);
  const hyphenated = names.callable.find((name) => name.includes('-') && line.includes(`tools.${name}`));
  if (hyphenated) return `Write ${accessOf(hyphenated)}.`;

  const [, variable = ''] = /^ReferenceError: (\S+) is not defined/.exec(error) ?? [];
  if (names.callable.includes(variable)) return `Write ${accessOf(variable)}.`;
  if (HOST_GLOBALS.includes(variable)) return 'A script has no modules, files or network. Use its tools.';
  if (error.startsWith('SyntaxError') && PYTHON.test(code)) return 'Write JavaScript, not Python.';
  if (error === "SyntaxError: unexpected token: 'object'") return 'That value is parsed already.';
  if (error.startsWith('The script computed') && /while *\(.*Date/.test(code)) {
    return `The clock stands still while a script computes. ${SLEEP}`;
  }
  return IN_PLACE_OF.get(variable);
}

function missingTool(name: string, { callable, direct }: ToolNames): string {
  if (direct.includes(name)) return 'Call it directly, outside a script.';
  const nearest = callable.find((one) => one.endsWith(`__${name}`)) ?? nearestName(name, callable);
  const known = nearest
    ? `Did you mean ${accessOf(nearest)}?`
    : `They have: ${callable.slice(0, MAX_LISTED).join(', ')}.`;
  return direct.includes(SEARCH_TOOLS) ? `${known} ${SEARCH_TOOLS}, called directly, loads more.` : known;
}

function accessOf(name: string): string {
  return name.includes('-') ? `tools["${name}"]` : `tools.${name}`;
}
