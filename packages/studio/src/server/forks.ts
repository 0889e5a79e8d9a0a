import {
  type Agent,
  AgentError,
  type AgentOptions,
  createAgent,
  type Entry,
  type LlmProvider,
  type Middleware,
  type Session,
  type SessionStore,
} from '@x/agent-base';
import { toEntries } from '@x/agent-base/kit';
import { forkSession } from '@x/sessions';
import type { StudioAgent } from './options.js';

/** The agent's name on a fork's runs. No worker of the application has it, so none runs a fork without asking. */
export const FORK_AGENT = 'studio-fork';
const NOTE = 'studio.fork';

/** What a fork tries in place of the agent's own. */
export interface Trial {
  readonly model?: string;
  readonly instructions?: string;
}

/** The studio's agent, changed so that it asks before each call with an effect, and follows the fork's trial. */
export function forkAgent(agent: StudioAgent, store: SessionStore): Agent {
  const { resolveModel } = agent;
  const options = agent.options as AgentOptions;
  const { model, use = [] } = options;
  const models = new Map<string, LlmProvider>();
  const trialOf = ({ notes }: Session): Trial => (notes.get(NOTE) ?? {}) as Trial;

  function chosenModel(session: Session): LlmProvider | undefined {
    const name = trialOf(session).model;
    if (name === undefined) return undefined;
    if (!resolveModel) throw new AgentError('config', `This studio cannot find the fork's model, "${name}".`);
    if (!models.has(name)) models.set(name, resolveModel(name));
    return models.get(name);
  }

  const rules: Middleware = {
    name: NOTE,
    wrapStep: (step, next) =>
      next({
        model: chosenModel(step.session) ?? step.model,
        instructions: trialOf(step.session).instructions ?? step.instructions,
      }),
    // An internal tool acts through nested calls or children, and those pass here too.
    wrapTool: ({ tool: { annotations } }, next) =>
      next(annotations?.readOnly || annotations?.internal ? {} : { approval: 'ask' }),
  };
  return createAgent({
    ...options,
    name: FORK_AGENT,
    store,
    model: (scope) => chosenModel(scope.session) ?? (typeof model === 'function' ? model(scope) : model),
    approve: undefined,
    // Last, so that no other middleware can undo it.
    use: [...use, rules],
  });
}

/** Copies a session up to a position, with its trial and without its `allow-always` grants. Gives the copy's id. */
export function fork(store: SessionStore, session: string, before: number, trial: Trial): Promise<string> {
  const approvals = new Set<string>();
  function withoutGrant(entry: Entry): Entry {
    if (entry.type === 'question' && entry.question.kind === 'approval') approvals.add(entry.question.id);
    const isGrant = entry.type === 'answer' && entry.answer === 'allow-always' && approvals.has(entry.id);
    return isGrant ? { ...entry, answer: 'allow-once' } : entry;
  }
  const note = toEntries([{ type: 'note', key: NOTE, value: { ...trial } }]);
  const into: SessionStore = {
    ...store,
    append: (id, entries, options) => store.append(id, [...entries.map(withoutGrant), ...note], options),
  };
  // The command finds an agent by the start of a session's id, and so finds none for this one.
  return forkSession(store, session, { before, into, id: `fork-${crypto.randomUUID().slice(0, 8)}` });
}
