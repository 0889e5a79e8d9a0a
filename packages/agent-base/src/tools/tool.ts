import { AgentError, messageOf } from '../error.js';
import type { Json, JsonSchema } from '../json.js';
import type { Asking, Scope } from '../middleware/scope.js';
import type { ToolSpec } from '../model/provider.js';
import { TOOL_NAME } from '../model/reply.js';
import { type Infer, type Schema, toJsonSchema } from './schema.js';

/** What a tool does to the world. One that declares nothing counts as neither read-only nor idempotent. */
export interface ToolAnnotations {
  /** It changes nothing, so it may run again after a crash. */
  readonly readOnly?: boolean;
  /** A second run with the same `idempotencyKey` adds no effect, so it may run again after a crash. */
  readonly idempotent?: boolean;
  /** It may destroy something, so it asks for approval unless `needsApproval` says otherwise. */
  readonly destructive?: boolean;
  /** It reaches outside the application, as the web does. */
  readonly openWorld?: boolean;
  /** It runs commands of the caller's choosing, so it is never served without authentication. */
  readonly runsCommands?: boolean;
}

/** What a tool gets beside its arguments. Its `signal` also aborts on a timeout. */
export interface ToolContext<Context = unknown> extends Scope<Context>, Asking {
  readonly callId: string;
  /** The same each time this call is entered, in any process. Safe in an HTTP header. */
  readonly idempotencyKey: string;
  /** Sends a `tool-progress` event. */
  progress(progress: Json): void;
}

/** Something that a model can call. `Tool` with no type arguments stands for any tool that needs no context. */
export interface Tool<Args = never, Context = unknown> {
  readonly name: string;
  readonly description: string;
  readonly input: Schema;
  /** What the model is shown instead of `input`, which still validates. */
  readonly jsonSchema?: JsonSchema;
  readonly annotations?: ToolAnnotations;
  /**
   * Throws to refuse a call that cannot succeed, before anyone is asked to approve it. It runs each time the call is
   * entered, so again after an approval, and what it notes is committed with the question.
   */
  readonly check?: (args: Args, scope: Scope<Context> & { readonly callId: string }) => unknown;
  readonly needsApproval?: boolean | ((args: Args, scope: Scope<Context>) => boolean | Promise<boolean>);
  /** Narrows `allow-always` to calls that give the same value here, such as a command or a host. */
  readonly approvalScope?: (args: Args) => string;
  /** Default 10 minutes. `Infinity` sets no limit. */
  readonly timeoutMs?: number;
  /** Runs alone: after the earlier calls of its reply, and before the later ones. */
  readonly serial?: boolean;
  /** The same call with the same result is normal for this tool, and does not count as repeating. */
  readonly poll?: boolean;
  /** Texts that teach its use, for hosts that offer prompts. */
  readonly prompts?: readonly string[];
  /** Returns text, any other value to be sent as JSON, or a `toolResult`. What it throws is shown to the model. */
  readonly execute: (args: Args, context: ToolContext<Context>) => unknown;
}

/** Defines a tool whose arguments are typed by its `input`. */
export function defineTool<const S extends Schema, Context = unknown>(
  tool: Tool<Infer<S>, Context> & { readonly input: S },
): Tool<Infer<S>, Context> {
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
  if (typeof tool.execute !== 'function') fail('needs an `execute` function');
  if (tool.timeoutMs !== undefined && !(tool.timeoutMs > 0)) fail('needs a `timeoutMs` above zero');
}

const specs = new WeakMap<Tool<never, never>, ToolSpec>();

/** A tool as the model sees it. Each is converted once. */
export function toolSpec(tool: Tool<never, never>): ToolSpec {
  let spec = specs.get(tool);
  if (!spec) {
    checkTool(tool);
    spec = { name: tool.name, description: (tool.description ?? '').toWellFormed(), parameters: parametersOf(tool) };
    specs.set(tool, spec);
  }
  return spec;
}

function parametersOf({ name, input, jsonSchema }: Tool<never, never>): JsonSchema {
  try {
    const schema = toJsonSchema(jsonSchema ?? input);
    if (schema.type === 'object') return schema;
    // A union of objects has no type of its own, and every provider wants one.
    if (schema.type === undefined) return { type: 'object', ...schema };
    throw new Error(`Its root is ${JSON.stringify(schema.type)}, and arguments must be an object.`);
  } catch (cause) {
    throw new AgentError('config', `The tool "${name}" has an unusable schema. ${messageOf(cause)}`, { cause });
  }
}

export function isRepeatable({ annotations }: Tool<never, never>): boolean {
  return annotations?.readOnly === true || annotations?.idempotent === true;
}
