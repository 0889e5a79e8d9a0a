import { AgentError } from '../error.js';
import type { JsonObject, JsonSchema } from '../json.js';
import type { Tool, ToolContext } from '../middleware/contract.js';
import { type McpPolicy, type McpService, mcpTools } from './mcp-service.js';
import { toolSpec } from './tool.js';

interface FunctionDefinition {
  readonly type?: string;
  readonly strict?: boolean | null;
  readonly name: string;
  readonly description?: string | null;
  readonly parameters?: JsonSchema | null;
}

/** Function definitions in either of OpenAI's shapes, with a handler for each name. */
export interface FunctionSource<Context = unknown> {
  readonly definitions: readonly (
    | FunctionDefinition
    | { readonly type?: string; readonly function: FunctionDefinition }
  )[];
  readonly handlers: Readonly<Record<string, (args: never, context: ToolContext<Context>) => unknown>>;
}

/** Anything that a registry can take tools from. */
export type ToolSource<Context = unknown> = readonly Tool<never, Context>[] | FunctionSource<Context> | McpService;

/** Options of a registry's `addSource`. `trusted` and `allow` are for an `McpService`. */
export interface SourceOptions extends McpPolicy {
  /** Put before each tool's name. */
  readonly prefix?: string;
}

/** Tools from many named sources. Pass it as an agent's `tools`; a change takes effect at the next step. */
export class ToolRegistry<Context = unknown> {
  readonly #sources = new Map<string, readonly Tool<never, Context>[]>();
  readonly #owners = new Map<string, string>();

  /** Adds all of a source's tools, or rejects and adds none. */
  async addSource(name: string, source: ToolSource<Context>, options: SourceOptions = {}): Promise<void> {
    const tools = 'listTools' in source ? await mcpTools(source, options) : localTools(source, options.prefix);
    if (this.#sources.has(name)) throw new AgentError('config', `A source named "${name}" exists. Remove it first.`);
    const names = new Set<string>();
    for (const tool of tools) {
      toolSpec(tool);
      if (names.has(tool.name))
        throw new AgentError('config', `The source "${name}" has two tools named "${tool.name}".`);
      names.add(tool.name);
      const owner = this.#owners.get(tool.name);
      if (owner === undefined) continue;
      const fix = `Add it with a prefix, such as { prefix: '${name.replace(/\W/g, '_')}_' }.`;
      throw new AgentError('config', `The tool "${tool.name}" of "${name}" clashes with one of "${owner}". ${fix}`);
    }
    this.#sources.set(name, tools);
    for (const tool of names) this.#owners.set(tool, name);
  }

  /** Returns whether there was such a source. */
  removeSource(name: string): boolean {
    for (const tool of this.#sources.get(name) ?? []) this.#owners.delete(tool.name);
    return this.#sources.delete(name);
  }

  /** The name of the source that a tool came from. */
  sourceOf(tool: string): string | undefined {
    return this.#owners.get(tool);
  }

  /** The names of the sources, in the order added. */
  sources(): string[] {
    return [...this.#sources.keys()];
  }

  /** Every tool, in the order added. */
  tools(): Tool<never, Context>[] {
    return [...this.#sources.values()].flat();
  }
}

function localTools<Context>(source: Exclude<ToolSource<Context>, McpService>, prefix = ''): Tool<never, Context>[] {
  const tools = 'definitions' in source ? functionTools(source) : source;
  return tools.map((tool) => (prefix ? { ...tool, name: prefix + tool.name } : tool));
}

function functionTools<Context>({ definitions, handlers }: FunctionSource<Context>): Tool<never, Context>[] {
  return definitions.map((definition) => {
    const { name, description, parameters } = 'function' in definition ? definition.function : definition;
    const execute = Object.hasOwn(handlers, name) ? handlers[name] : undefined;
    if (!execute) throw new AgentError('config', `The function "${name}" has no handler.`);
    const input = parameters ?? ({ type: 'object' } satisfies JsonObject);
    return { name, description: description ?? '', input, execute };
  });
}
