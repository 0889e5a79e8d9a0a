import { AgentError } from '../error.js';
import { isRecord, type Json } from '../json.js';
import type { EntryBody } from '../log/entry.js';
import type { Ask, Scope } from '../middleware/scope.js';
import { parentLink, sideRequest } from './request.js';
import type { Run } from './run.js';
import { availableToolset, offeredToolset } from './sources.js';

/** A question that is not in the log yet. */
export interface Asked extends Ask {
  readonly key: string;
}

/** The decisions made during one input, step or call, held until they can be committed together with it. */
export class Draft {
  readonly asked: Asked[] = [];
  readonly #run: Run;
  #entries: EntryBody[] = [];
  #closed = false;

  constructor(run: Run) {
    this.#run = run;
  }

  /** Whether a decision of one of these types is held. */
  has(...types: EntryBody['type'][]): boolean {
    return this.#entries.some((entry) => types.includes(entry.type));
  }

  take(): EntryBody[] {
    const entries = this.#entries;
    this.#entries = [];
    return entries;
  }

  /** Hands what is left, and what is decided from now on, to the run's next commit. */
  close(): this {
    this.#closed = true;
    for (const entry of this.take()) this.#run.stage(entry);
    return this;
  }

  /** The entries for the questions asked, on behalf of one call or of the whole run. */
  questions(callId?: string, reenters?: boolean): EntryBody[] {
    return this.asked.splice(0).map(({ key, kind = 'question', payload = null, expiresAt }) => {
      const latest = Math.min(expiresAt ?? Number.POSITIVE_INFINITY, Date.now() + this.#run.questionLifeMs);
      const question = { id: crypto.randomUUID(), key, kind, payload, callId };
      return {
        type: 'question',
        question: copy({ ...question, expiresAt: Number.isFinite(latest) ? latest : undefined }),
        reenters,
      };
    });
  }

  readonly ask = (key: string, question: Ask = {}): undefined => {
    const { kind, payload } = question;
    if (kind === 'approval' && !(isRecord(payload) && typeof payload.tool === 'string' && isRecord(payload.args))) {
      throw new AgentError('config', 'A question of the kind "approval" needs the payload { tool, args }.');
    }
    this.asked.push({ ...question, key });
  };

  #stage(entry: EntryBody): undefined {
    if (this.#closed) this.#run.stage(entry);
    else this.#entries.push(entry);
  }

  /** A scope that decides into this draft. Its functions are closures, so that they can be destructured. */
  scope(): Scope {
    const run = this.#run;
    return {
      session: run.log,
      context: run.context,
      signal: run.signal,
      model: run.config.model,
      store: run.config.store,
      agent: run.config.options,
      path: run.parent?.path,
      note: (key, value) => this.#stage({ type: 'note', key, value: value === undefined ? value : copy(value) }),
      nudge: (text, options) => this.#stage(nudgeEntry(text, options?.pinned)),
      edit: (edit) => this.#stage({ type: 'edit', edit: copy(edit) }),
      stop: (code, message) => this.#stage({ type: 'halt', code, message }),
      commit: () => run.commit(this.take(), true),
      show: (text) => run.ephemeral.show(text),
      emit: (name, data) => run.emit({ type: 'custom', name, data }),
      warn: (code, message) => run.emit({ type: 'warning', code, message }),
      callModel: (request, options) => sideRequest(run, request, options),
      availableTools: async () => (await availableToolset(run)).tools,
      offeredTools: async () => (await offeredToolset(run)).tools,
      child: (name) => parentLink(run, name),
    };
  }
}

export function nudgeEntry(text: string, pinned?: boolean): EntryBody {
  if (text.trim() === '') throw new AgentError('config', 'A nudge needs some text.');
  return { type: 'input', source: 'nudge', content: [{ type: 'text', text: text.toWellFormed() }], pinned };
}

/** What a store would give back, so that the memory store behaves like any other. */
export function copy<T extends Json | object>(value: T): T {
  return JSON.parse(JSON.stringify(value));
}
