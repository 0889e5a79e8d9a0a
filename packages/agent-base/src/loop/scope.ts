import { copy, type Json } from '../json.js';
import { checkEdit } from '../log/edit.js';
import type { EntryBody } from '../log/entry.js';
import { compose } from '../middleware/compose.js';
import type { CallContext, Parent, Scope } from '../middleware/contract.js';
import type { LlmProvider } from '../model/provider.js';
import type { ToolResult } from '../tools/result.js';
import { sideRequest, throughHooks } from './request.js';
import type { Run } from './run.js';
import { availableToolset, offeredToolset } from './sources.js';
import { nudgeEntry, type Transaction } from './transaction.js';

/** What all scopes of a run have in common. */
type Shared = Pick<
  Scope,
  | 'context'
  | 'model'
  | 'local'
  | 'refresh'
  | 'show'
  | 'emit'
  | 'callModel'
  | 'availableTools'
  | 'offeredTools'
  | 'child'
>;

/** The scope of hooks that belong to no transaction. Its functions are closures, so that they can be destructured. */
export function runScope(run: Run): Scope {
  const { config, writer, log } = run;
  let locals: Map<unknown, unknown> | undefined;
  const shared: Shared = {
    context: run.options.context,
    model: (typeof config.model === 'function' ? undefined : config.model) as LlmProvider,
    local<T>(key: unknown, create: () => T) {
      locals ??= new Map();
      if (!locals.has(key)) locals.set(key, create());
      return locals.get(key) as T;
    },
    refresh: () => log.catchUp(),
    show: (text) => run.ephemeral.show(text),
    emit: (name, data) => run.emit({ type: 'custom', name, data }),
    callModel: (request, options) => sideRequest(run, request, options),
    availableTools: async () => (await availableToolset(run)).tools,
    offeredTools: async () => offeredToolset(run, await availableToolset(run)).tools,
    child: (name) => parentLink(run, name),
  };
  return scopeOf(run, { add: (entry) => writer.queue(entry), flush: (durable) => writer.write([], durable) }, shared);
}

/** A scope that decides into a transaction. */
export function scopeOf(run: Run, into: Pick<Transaction, 'add' | 'flush'>, shared: Shared = run.scope): Scope {
  const { context, model, local, refresh, show, emit, callModel, availableTools, offeredTools, child } = shared;
  return {
    session: run.log,
    context,
    signal: run.signal,
    model,
    store: run.config.store,
    agent: run.config.options,
    path: run.parent?.path,
    note(key, value, options) {
      const entry: EntryBody = { type: 'note', key: String(key), value: copy(value) as Json };
      if (options?.keep) run.keep(entry);
      else into.add(entry);
    },
    nudge: (text, options) => void into.add(nudgeEntry(text, options?.pinned)),
    edit: (edit) => into.add({ type: 'edit', edit: checkEdit(copy(edit)) }),
    stop: (code, message) => void into.add({ type: 'halt', code: String(code), message: String(message) }),
    commit: () => into.flush(true),
    local,
    refresh,
    show,
    emit,
    warn: run.warn,
    callModel,
    availableTools,
    offeredTools,
    child,
  };
}

function parentLink(run: Run, name: string): Parent {
  return {
    session: run.log.id,
    owner: run.log.owner,
    path: `${run.parent?.path ?? 'root'}/${name}`,
    signal: run.signal,
    drain: run.drain,
    stopped: () => run.stop,
    emit: (event) => run.forward(event),
    request: (attempt, send) => throughHooks(run, attempt, send),
    wrapTool(call, next) {
      const { session, context, commit, local, agent, store } = run.scope;
      // No append spans two logs, so a note on a child's call cannot wait for that call's result.
      const note: Scope['note'] = (key, value) => run.scope.note(key, value, { keep: true });
      const own = { ...call, session, context, commit, local, agent, store, note };
      return compose<CallContext, ToolResult | undefined>(toolLayers(run), own, ({ tool, args, approval, progress }) =>
        next({ tool, args, approval, progress }),
      );
    },
  };
}

/** The parent's hooks are innermost, so that its policy sees the call that really runs, and has the last word. */
export function toolLayers({ config: { hooks }, parent }: Run): readonly Parent['wrapTool'][] {
  return parent ? [...hooks.wrapTool, parent.wrapTool] : hooks.wrapTool;
}
