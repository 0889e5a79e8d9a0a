import { AsyncLocalStorage } from 'node:async_hooks';
import type { Context } from '@opentelemetry/api';
import { NO_USAGE, type Scope, type Session, type Usage } from '@x/agent-base';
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
  /** Children that no call began, by path. */
  readonly children: Map<string, AgentNode>;
  /** The call that began it, and the list that holds it. */
  readonly caller?: CallNode;
  readonly siblings?: Map<string, AgentNode>;
  usage: Usage;
}

interface CallNode {
  readonly agent: AgentNode;
  readonly context: Context;
  readonly children: Map<string, AgentNode>;
}

/**
 * Finds the run that a hook or event belongs to. Hooks name a child only by its path, which two children of parallel
 * calls can share, so the call that is under way tells them apart.
 */
export class AgentTree {
  readonly #instruments: Instruments;
  readonly #roots = new WeakMap<Session, AgentNode>();
  readonly #call = new AsyncLocalStorage<CallNode>();

  constructor(instruments: Instruments) {
    this.#instruments = instruments;
  }

  get isInCall(): boolean {
    return this.#call.getStore() !== undefined;
  }

  begin({ session, model, path }: Scope, name: string | undefined): void {
    const parent = this.#instruments.api.context.active();
    const operation = this.#invoke(path ? nameOf(path) : name, path, session.id, parent);
    operation.span.setAttributes(modelAttributes(model.id));
    // Children work on through a pause, and end in the run that resumes.
    const children = this.#roots.get(session)?.children ?? new Map();
    this.#roots.set(session, { ...node(path ?? ROOT, session.id, operation.context), operation, children });
  }

  /** A child's span begins with the first that is heard of it. */
  find(session: Session, path = ROOT): AgentNode {
    let root = this.#roots.get(session);
    if (!root) {
      root = node(ROOT, session.id, this.#instruments.api.context.active());
      this.#roots.set(session, root);
    }
    if (path === root.path || !path.includes('/')) return root;

    const above = path.slice(0, path.lastIndexOf('/'));
    let caller = this.#call.getStore();
    for (; caller && caller.agent.path !== above; caller = caller.agent.caller) {
      if (caller.agent.path === path && caller.agent.root === session.id) return caller.agent;
    }
    if (caller?.agent.root !== session.id) caller = undefined;
    const { children, context } = caller ?? this.find(session, above);
    let child = children.get(path);
    if (!child) {
      const operation = this.#invoke(nameOf(path), path, session.id, context);
      child = { ...node(path, session.id, operation.context), operation, caller, siblings: children };
      children.set(path, child);
    }
    return child;
  }

  inCall<T>(agent: AgentNode, call: Operation, work: () => T): T {
    return this.#call.run({ agent, context: call.context, children: new Map() }, () => call.around(work));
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
  return { path, root, context, calls: new Map(), children: new Map(), usage: NO_USAGE };
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}
