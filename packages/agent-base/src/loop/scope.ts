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

type Decisions = Pick<Scope, 'note' | 'nudge' | 'edit' | 'stop' | 'commit'>;

/** The scope of hooks that belong to no transaction. Its functions are closures, so that they can be destructured. */
export function runScope(run: Run): Scope {
  const { config, writer, log } = run;
  let locals: Map<unknown, unknown> | undefined;
  return {
    session: log,
    context: run.options.context,
    signal: run.signal,
    model: (typeof config.model === 'function' ? undefined : config.model) as LlmProvider,
    store: config.store,
    agent: config.options,
    path: run.parent?.path,
    ...decisions(
      run,
      (entry) => writer.queue(entry),
      () => writer.write([], true),
    ),
    local<T>(key: unknown, create: () => T) {
      locals ??= new Map();
      if (!locals.has(key)) locals.set(key, create());
      return locals.get(key) as T;
    },
    refresh: () => log.catchUp(),
    show: (text) => run.ephemeral.show(text),
    emit: (name, data) => run.emit({ type: 'custom', name, data }),
    warn: run.warn,
    callModel: (request, options) => sideRequest(run, request, options),
    availableTools: async () => (await availableToolset(run)).tools,
    offeredTools: async () => (await offeredToolset(run)).tools,
    child: (name) => parentLink(run, name),
  };
}

/** A scope that decides into a transaction. */
export function scopeOf(run: Run, transaction: Transaction): Scope {
  const own = decisions(
    run,
    (entry) => transaction.add(entry),
    () => transaction.flush(true),
  );
  return Object.assign({ ...run.scope }, own);
}

function decisions(run: Run, add: (entry: EntryBody) => void, commit: () => Promise<void>): Decisions {
  return {
    note(key, value, options) {
      const entry: EntryBody = { type: 'note', key: String(key), value: copy(value) as Json };
      if (options?.keep) run.keep(entry);
      else add(entry);
    },
    nudge: (text, options) => void add(nudgeEntry(text, options?.pinned)),
    edit: (edit) => add({ type: 'edit', edit: checkEdit(copy(edit)) }),
    stop: (code, message) => void add({ type: 'halt', code: String(code), message: String(message) }),
    commit() {
      const written = commit();
      // The store's failure also fails the run's next write, so a caller that does not wait must not end the process.
      written.catch(() => {});
      return written;
    },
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
      return compose<CallContext, ToolResult | undefined>(toolLayers(run), own, ({ args, approval, progress }) =>
        next({ args, approval, progress }),
      );
    },
  };
}

/** The parent's hooks are innermost, so that its policy sees the call that really runs, and has the last word. */
export function toolLayers({ config: { hooks }, parent }: Run): readonly Parent['wrapTool'][] {
  return parent ? [...hooks.wrapTool, parent.wrapTool] : hooks.wrapTool;
}
