import { AgentError } from '../error.js';
import { copy, isRecord, type Json } from '../json.js';
import { approvalOf, isApproval } from '../log/approval.js';
import { checkEdit } from '../log/edit.js';
import type { EntryBody, Question } from '../log/entry.js';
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

  /** Commits `outcome` with all that was decided. Questions hold up the call that is named, or else the whole run. */
  commit(outcome: readonly EntryBody[], callId?: string, reenters?: boolean): Promise<void> {
    const run = this.#run;
    const entries = outcome.concat(this.take());
    if (this.asked.length === 0) return run.commit(entries);
    const questions = this.asked.splice(0).map((asked) => toQuestion(asked, run.questionLifeMs, callId));
    for (const question of questions) entries.push({ type: 'question', question, reenters });
    return run.commit(entries).then(() => {
      for (const question of questions) {
        if (isApproval(question)) run.emit({ type: 'approval-requested', approval: approvalOf(question), callId });
        else run.emit({ type: 'question-asked', question });
      }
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
      note: (key, value) => this.#stage({ type: 'note', key, value: copy(value) as Json }),
      nudge: (text, options) => this.#stage(nudgeEntry(text, options?.pinned)),
      edit: (edit) => this.#stage({ type: 'edit', edit: checkEdit(copy(edit)) }),
      stop: (code, message) => this.#stage({ type: 'halt', code, message }),
      commit: () => run.commit(this.take(), true),
      refresh: () => run.log.catchUp(),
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

function toQuestion(
  { key, kind = 'question', payload = null, expiresAt }: Asked,
  lifeMs: number,
  callId?: string,
): Question {
  const latest = Math.min(expiresAt ?? Number.POSITIVE_INFINITY, Date.now() + lifeMs);
  const id = crypto.randomUUID();
  return copy({ id, key, kind, payload, callId, expiresAt: Number.isFinite(latest) ? latest : undefined });
}

export function nudgeEntry(text: string, pinned?: boolean): EntryBody {
  if (text.trim() === '') throw new AgentError('config', 'A nudge needs some text.');
  return { type: 'input', source: 'nudge', content: [{ type: 'text', text: text.toWellFormed() }], pinned };
}
