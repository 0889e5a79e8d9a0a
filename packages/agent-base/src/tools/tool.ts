import { AgentError, messageOf } from '../error.js';
import type { JsonSchema } from '../json.js';
import { checkOptions } from '../kit/checks.js';
import { memoize } from '../memoize.js';
import type { Tool, ToolContext } from '../middleware/contract.js';
import type { ToolSpec } from '../model/provider.js';
import { TOOL_NAME } from '../model/reply.js';
import { checkSchema } from '../schema/check-schema.js';
import type { ToolResult } from './result.js';
import { type Infer, type Schema, toJsonSchema } from './schema.js';

const FIELDS = [
  ...['name', 'description', 'input', 'jsonSchema', 'annotations', 'check', 'needsApproval', 'approvalScope'],
  ...['timeoutMs', 'serial', 'poll', 'prompts', 'maxOutput', 'toModelOutput', 'returns', 'execute'],
];
const ANNOTATIONS = ['readOnly', 'idempotent', 'destructive', 'openWorld', 'runsCommands', 'internal'];

/** Defines a tool whose arguments are typed by its `input`. */
export function defineTool<const S extends Schema, Context = unknown, Value = unknown>(
  tool: Omit<Tool<Infer<S>, Context>, 'execute' | 'toModelOutput'> & {
    readonly input: S;
    readonly execute: (args: Infer<S>, context: ToolContext<Context>) => Value;
    readonly toModelOutput?: (value: Exclude<Awaited<Value>, ToolResult>, args: Infer<S>) => unknown;
  },
): Tool<Infer<S>, Context> {
  if (!Array.isArray(tool)) checkOptions(`The tool ${JSON.stringify(tool?.name)}`, tool, FIELDS);
  checkTool(tool);
  return tool;
}

function checkTool(tool: Tool<never, never>): void {
  const fail = (problem: string): never => {
    throw new AgentError('config', `The tool ${JSON.stringify(tool?.name)} ${problem}.`);
  };
  if (Array.isArray(tool)) throw new AgentError('config', 'A list stands where a tool should: spread it with `...`.');
  if (typeof tool?.name !== 'string' || !TOOL_NAME.test(tool.name)) {
    fail('needs a name of 1 to 64 letters, digits, _ and -, that begins with a letter or _');
  }
  if (!tool.input) fail("needs an `input` schema; for no arguments, use { type: 'object' }");
  try {
    checkSchema(tool.input);
  } catch (cause) {
    throw unusableSchema(tool.name, cause);
  }
  if (typeof tool.execute !== 'function') fail('needs an `execute` function');
  if (tool.timeoutMs !== undefined && !(tool.timeoutMs > 0)) fail('needs a `timeoutMs` above zero');
  if (tool.maxOutput !== undefined && !(tool.maxOutput >= 200)) fail('needs a `maxOutput` of at least 200');
  checkOptions(`\`annotations\` of the tool "${tool.name}"`, tool.annotations, ANNOTATIONS);
  // A tool that is a plain object may have fields of its own, but a misspelt approval would let it run unasked.
  const aboutApproval = Object.entries(tool).filter(([name]) => /approv|confirm/i.test(name));
  checkOptions(`The tool "${tool.name}"`, Object.fromEntries(aboutApproval), FIELDS);
}

/** A tool as the model sees it. Each is converted once. */
export const toolSpec: (tool: Tool<never, never>) => ToolSpec = memoize((tool) => {
  checkTool(tool);
  return { name: tool.name, description: (tool.description ?? '').toWellFormed(), parameters: parametersOf(tool) };
});

function parametersOf({ name, input, jsonSchema }: Tool<never, never>): JsonSchema {
  try {
    const schema = toJsonSchema(jsonSchema ?? input);
    if (schema.type === 'object') return schema;
    // A union of objects has no type of its own, and every provider wants one.
    if (schema.type === undefined) return { type: 'object', ...schema };
    throw new Error(`Its root is ${JSON.stringify(schema.type)}, and arguments must be an object.`);
  } catch (cause) {
    throw unusableSchema(name, cause);
  }
}

function unusableSchema(tool: string, cause: unknown): AgentError {
  return new AgentError('config', `The tool "${tool}" has an unusable schema. ${messageOf(cause)}`, { cause });
}

export function isRepeatable({ annotations }: Tool<never, never>): boolean {
  return annotations?.readOnly === true || annotations?.idempotent === true;
}

/** Whether no call may run beside this tool's, because it is known to write. */
export function isSerial({ serial, annotations }: Tool<never, never>): boolean {
  return serial ?? (annotations?.destructive === true || annotations?.runsCommands === true);
}
