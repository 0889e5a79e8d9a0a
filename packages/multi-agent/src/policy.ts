import { AgentError, type AgentEvent, type Middleware, type Parent, type Scope, type Tool } from '@x/agent-base';
import type { Config } from './config.js';
import type { AgentPreset } from './presets.js';

/** Tools that work only with the middleware that brought them, and so are never handed down. */
export const parentOnly = new WeakSet<Tool>();

/** The agent at the top of a tree, whose middleware rules every agent in it. */
export interface Root {
  /** Its newest run in this process. */
  readonly scope: Scope;
  /** Hears that its budget refused a child. */
  onExhausted(error: AgentError): void;
}

/** What the deployment lets any child have of the tools that its parent has. */
export function permittedTools(parentTools: readonly Tool[], config: Config): Tool[] {
  const own = new Set(config.childTools.map((tool) => tool.name));
  const inherited = parentTools.filter((tool) => !parentOnly.has(tool) && !own.has(tool.name));
  return [...inherited, ...config.childTools].filter((tool) => isPermitted(tool, config));
}

export function isPermitted(tool: Tool, config: Config): boolean {
  return !config.childExcludedTools.includes(tool.name) && (!config.childReadOnly || onlyReads(tool, config));
}

export function fitsPreset(tool: Tool, { tools = 'all' }: Partial<AgentPreset>, config: Config): boolean {
  return tools === 'all' || (tools === 'read' ? onlyReads(tool, config) : tools.includes(tool.name));
}

function onlyReads(tool: Tool, { writeTools }: Config): boolean {
  return tool.annotations?.readOnly === true && !writeTools.includes(tool.name);
}

/**
 * The root's `wrapTool` hooks, as middleware for a child. They keep the root's session and notes, as `wrapRequest`
 * does, so a mode that the root is in or a count that it keeps holds for the whole tree.
 */
export function rootToolPolicy(root: Root): Middleware[] {
  return (root.scope.agent.use ?? []).flatMap((middleware): Middleware[] => {
    const hook = middleware.wrapTool?.bind(middleware);
    if (!hook) return [];
    const wrapTool: Middleware['wrapTool'] = (call, next) => {
      const { session, note, commit, context } = root.scope;
      const stop: Scope['stop'] = (code, message) => {
        noticeBudget(root, new AgentError(code, message));
        return call.stop(code, message);
      };
      return watchBudget(root, () => hook({ ...call, session, note, commit, context, stop }, next));
    };
    return [{ name: middleware.name, wrapTool }];
  });
}

/** Gives what `work` does, and tells the root if that is its budget's refusal. */
export async function watchBudget<T>(root: Root, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    noticeBudget(root, error);
    throw error;
  }
}

function noticeBudget(root: Root, error: unknown): void {
  if (error instanceof AgentError && error.code === 'budget') root.onExhausted(error);
}

/** Passes a child's event up, unless it announces a question that the parent will announce under its own id. */
export function emitRelayed(parent: Parent, event: AgentEvent): void {
  if (event.type !== 'approval-requested' && event.type !== 'question-asked') parent.emit(event);
}
