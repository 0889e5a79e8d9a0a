import { AsyncLocalStorage } from 'node:async_hooks';
import type { Context } from '@opentelemetry/api';
import { NO_USAGE, type Scope, type SessionStore, type Usage } from '@x/agent-base';
import { modelAttributes } from './conventions.js';
import { type Instruments, Operation } from './operation.js';

const ROOT = 'root';

/** One run of one agent. An MCP server's call has one too, without a span. */
export interface AgentNode {
  readonly path: string;
  /** The id of the session whose middleware traces it. */
  readonly root: string;
  readonly operation?: Operation;
  readonly context: Context;
  readonly calls: Map<string, Operation>;
  /** The call that began it, if one did. */
  readonly caller?: CallNode;
  usage: Usage;
}

interface CallNode {
  readonly agent: AgentNode;
  readonly context: Context;
}

/** The children of one session that have not ended: by the call that began them, if any, and then by path. */
type Children = Map<CallNode | undefined, Map<string, AgentNode>>;

/**
 * Finds the run that a hook or event belongs to. Hooks name a child only by its path, which two children of parallel
 * calls can share, so the call that is under way tells them apart.
 */
export class AgentTree {
  readonly #instruments: Instruments;
  /** By session, since children work on through a pause, and end in the run that resumes. */
  readonly #children = new WeakMap<SessionStore, Map<string, Children>>();
  readonly #call = new AsyncLocalStorage<CallNode>();

  constructor(instruments: Instruments) {
    this.#instruments = instruments;
  }

  get isInCall(): boolean {
    return this.#call.getStore() !== undefined;
  }

  begin(scope: Scope, name: string | undefined): void {
    const { session, model, path } = scope;
    const parent = this.#instruments.api.context.active();
    const operation = this.#invoke(path ? nameOf(path) : name, path, session.id, parent);
    operation.span.setAttributes(modelAttributes(model.id));
    this.#rootOf(scope).node = { ...node(path ?? ROOT, session.id, operation.context), operation };
  }

  /** A child's span begins with its first event. */
  find(scope: Scope, path = ROOT): AgentNode {
    const root = this.#rootOf(scope).node;
    if (path === root.path || !path.includes('/')) return root;

    const { id } = scope.session;
    const above = path.slice(0, path.lastIndexOf('/'));
    let caller = this.#call.getStore();
    for (; caller && caller.agent.path !== above; caller = caller.agent.caller) {
      if (caller.agent.path === path && caller.agent.root === id) return caller.agent;
    }
    if (caller?.agent.root !== id) caller = undefined;
    const known = this.#children.get(scope.store)?.get(id)?.get(caller)?.get(path);
    if (known) return known;
    const operation = this.#invoke(nameOf(path), path, id, (caller ?? this.find(scope, above)).context);
    const child = { ...node(path, id, operation.context), operation, caller };
    mapAt(mapAt(mapAt(this.#children, scope.store), id), caller).set(path, child);
    return child;
  }

  /** Forgets a run that has ended. */
  remove({ store }: Scope, { root, caller, path }: AgentNode): void {
    const children = this.#children.get(store)?.get(root);
    const siblings = children?.get(caller);
    if (siblings?.delete(path) && siblings.size === 0) children?.delete(caller);
    if (children?.size === 0) this.#children.get(store)?.delete(root);
  }

  /** The scope's own run, and those of its children that have not ended. */
  family(scope: Scope): AgentNode[] {
    const children = this.#children.get(scope.store)?.get(scope.session.id)?.values() ?? [];
    return [...[...children].flatMap((siblings) => [...siblings.values()]).reverse(), this.#rootOf(scope).node];
  }

  inCall<T>(agent: AgentNode, call: Operation, work: () => T): T {
    return this.#call.run({ agent, context: call.context }, () => call.around(work));
  }

  #rootOf({ local, session }: Scope): { node: AgentNode } {
    return local(this, () => ({ node: node(ROOT, session.id, this.#instruments.api.context.active()) }));
  }

  #invoke(name: string | undefined, path: string | undefined, session: string, parent: Context): Operation {
    const named = name === undefined ? {} : { 'gen_ai.agent.name': name };
    return new Operation(this.#instruments, {
      kind: 'invoke_agent',
      subject: name,
      parent,
      // A model chooses its children's names, so there is no end to them.
      labels: path ? {} : named,
      attributes: { ...named, 'gen_ai.conversation.id': session, 'agent_works.path': path },
    });
  }
}

function node(path: string, root: string, context: Context): AgentNode {
  return { path, root, context, calls: new Map(), usage: NO_USAGE };
}

function mapAt<Key, Inner, Value>(
  maps: { get(key: Key): Map<Inner, Value> | undefined; set(key: Key, map: Map<Inner, Value>): unknown },
  key: Key,
): Map<Inner, Value> {
  const map = maps.get(key) ?? new Map();
  maps.set(key, map);
  return map;
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}
