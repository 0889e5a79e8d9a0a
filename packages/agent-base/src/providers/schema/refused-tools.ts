import type { JsonSchema } from '../../json.js';
import type { ToolSpec } from '../../model/provider.js';
import { childrenOf, listOf } from '../../schema/walk.js';
import { toolSchema } from './tool-schema.js';

const ABOUT_SCHEMA = /schema|parameters|grammar/i;
const ABOUT_TOOLS = /tool|function|grammar|schema conversion/i;
const ABOUT_OUTPUT = /response_format|output_config|output_format|text\.format|response_?(json_?)?schema/i;
// Gemini counts its one list of declarations as `tools[0]`, so the declaration's index comes first.
const INDEXES = [/function_?declarations[.[](\d+)/gi, /\btools[.[](\d+)/gi];
const UNUSUAL_KEYWORDS = ['$ref', 'anyOf', 'allOf', 'const', 'prefixItems', 'pattern', 'format', 'uniqueItems'];

/** The tools whose schema a server's error blames, by name or index. That is all of them if the error names none. */
export function refusedTools(error: string, tools: readonly ToolSpec[]): ToolSpec[] {
  if (!ABOUT_SCHEMA.test(error) || !ABOUT_TOOLS.test(error) || ABOUT_OUTPUT.test(error)) return [];
  const names = Array.from(error.matchAll(/(?:function|tool):? \\?['"`]([\w-]+)/gi), ([, name]) => name);
  const named = tools.filter(({ name }) => names.includes(name));
  if (named.length > 0) return named;
  const indexes = INDEXES.map((pattern) => Array.from(error.matchAll(pattern), ([, index]) => Number(index)));
  const blamed = indexes.find((found) => found.length > 0);
  if (blamed) return tools.filter((_, index) => blamed.includes(index));
  // Many errors speak of a request's "parameters".
  return /schema|grammar/i.test(error) ? [...tools] : [];
}

/** Whether a tool's schema goes beyond what every server takes: single types, lists, properties and enums of text. */
export function isUnusual({ parameters }: ToolSpec): boolean {
  const isOdd = (node: JsonSchema): boolean =>
    typeof node.type !== 'string' ||
    (node.type === 'object' && !node.properties) ||
    listOf(node.enum).some((value) => typeof value !== 'string' || value === '') ||
    UNUSUAL_KEYWORDS.some((keyword) => keyword in node) ||
    childrenOf(node).some(isOdd);
  return childrenOf(toolSchema(parameters)).some(isOdd);
}

/** A tool that any server takes: its arguments are any object, and its description holds their schema. */
export function looseTool({ name, description, parameters }: ToolSpec): ToolSpec {
  return {
    name,
    description: `${description}\n\nThe arguments must match this JSON Schema: ${JSON.stringify(parameters)}`.trim(),
    parameters: { type: 'object', additionalProperties: true },
  };
}
