import {
  type Agent,
  AgentError,
  type AgentOptions,
  type ApprovalAnswer,
  type Asking,
  createAgent,
  type Input,
  type Json,
  type Middleware,
  openSession,
  type RunOptions,
  type RunResult,
  type Scope,
  type Usage,
} from '@x/agent-base';
import { checkOptions } from '@x/agent-base/kit';
import { checkName, count, oneOf } from '../config.js';
import { deleteWithParent } from '../link.js';
import { POSITIONS } from '../positions.js';
import { askParent, COPIES } from '../relay.js';
import { type CouncilMember, Discussion, sessionOf } from './discussion.js';
import { type Conclusion, type CouncilMode, deliberate, MODES, type Rules } from './modes.js';

/** `use` and `approve` are the council's policy: its `wrapRequest` and `wrapTool` hooks cover every member. */
export interface CouncilOptions<Context = unknown>
  extends Pick<AgentOptions<Context>, 'use' | 'store' | 'approve' | 'questionTimeoutMs'> {
  readonly mode: CouncilMode;
  /** In a hierarchical council each item is a layer, and can be a list. */
  readonly members: readonly (CouncilMember<Context> | readonly CouncilMember<Context>[])[];
  /** Sums up in any mode. `moderated` and `panel` need one. */
  readonly moderator?: CouncilMember<Context>;
  /** For those that name no model. */
  readonly model?: AgentOptions<Context>['model'];
  /** Default: 1; 2 for a panel; at most 5 for a debate; at most two speakers a member when moderated. */
  readonly rounds?: number;
  /** The mean similarity of each answer to the member's previous one that ends a debate. Default 0.75. */
  readonly threshold?: number;
}

/** A council's answer, or the approvals and questions that its members wait for. */
export type CouncilResult =
  (Conclusion & { readonly status: 'completed'; readonly usage: Usage }) | Extract<RunResult, { status: 'paused' }>;

const OPTIONS = ['mode', 'members', 'moderator', 'model', 'rounds', 'threshold'];
const AGENT_OPTIONS = ['use', 'store', 'approve', 'questionTimeoutMs'];
const MEMBER_OPTIONS = ['name', 'persona', 'model', 'tools', 'use', 'settings', 'maxSteps', 'retries'];

/** The note that holds the conclusion of the run with this key, or of the newest that had none. */
const conclusionKey = (key: string | undefined): string => `multi-agent.council${key === undefined ? '' : `:${key}`}`;

/** Agents that deliberate on a question. It keeps nothing between questions, so one council can take many at once. */
export class Council<Context = unknown> {
  readonly #rules: Rules;
  readonly #model: AgentOptions['model'];
  readonly #agent: Agent;

  constructor(given: CouncilOptions<Context>) {
    const options = given as CouncilOptions;
    checkOptions('Council', options, [...OPTIONS, ...AGENT_OPTIONS]);
    this.#rules = rulesOf(options);
    const { use = [], store, approve, questionTimeoutMs } = options;
    this.#model = (options.model ?? this.#rules.members[0]?.model) as AgentOptions['model'];
    const end: Middleware = {
      reducers: [POSITIONS, COPIES],
      onEnd: async (scope, ending) => {
        await Promise.allSettled(this.#inFlight(scope));
        await deleteWithParent(scope, ending, () => everyone(this.#rules).map(({ name }) => sessionOf(scope, name)));
      },
    };
    this.#agent = createAgent({ model: this.#model, store, approve, questionTimeoutMs, use: [...use, end] });
  }

  /** Deliberates until there is an answer or a pause. As with an agent, no question resumes `session`. */
  async run(question?: Input, options: RunOptions<Context> = {}): Promise<CouncilResult> {
    const handle = await this.#agent.open(options);
    try {
      await handle.begin(question);
      const result = await handle.host((scope) => {
        const discussing = this.#discuss(scope);
        this.#inFlight(scope).push(discussing);
        return discussing;
      });
      if (result.status === 'paused') return result;
      const { session } = handle.scope;
      const conclusion = session.notes.get(conclusionKey(session.findRun(options.key)?.key)) as Conclusion | undefined;
      // There is none if middleware dropped the question.
      const none = { transcript: [], failures: [], rounds: 0, converged: false };
      return { ...none, ...conclusion, status: 'completed', text: result.text, usage: result.usage };
    } finally {
      await Promise.allSettled(this.#inFlight(handle.scope));
      await handle.close();
    }
  }

  /** Records the answer to a member's approval or question, as `agent.answer` does. `run` resumes. */
  async answer(session: string, id: string, answer: ApprovalAnswer | Json | object): Promise<void> {
    const path = (await openSession(this.#agent.store, session)).approvals.find((approval) => approval.id === id)?.path;
    // The member's own tools check edited arguments.
    const { tools, use } = everyone(this.#rules).find(({ name }) => path?.split('/')[1] === name) ?? {};
    await createAgent({ model: this.#model, store: this.#agent.store, tools, use }).answer(session, id, answer);
  }

  /** Cancels a session's discussion, in whatever process it is. Gives whether there was one. */
  cancel(session: string): Promise<boolean> {
    return this.#agent.cancel(session);
  }

  /** A cancelled run does not wait for its discussion, whose members must stop before their sessions are deleted. */
  #inFlight(scope: Scope): Promise<unknown>[] {
    return scope.local(this, () => []);
  }

  async #discuss(scope: Scope & Asking): Promise<string | undefined> {
    const discussion = new Discussion(scope);
    try {
      const conclusion = await deliberate(discussion, this.#rules);
      scope.note(conclusionKey(scope.session.findRun()?.key), conclusion);
      return conclusion.text;
    } catch (thrown) {
      const { pauses, fault } = discussion;
      if (!pauses || fault) throw fault ?? thrown;
      // The run was cancelled or stopped. Its first stop is the one that it fails with.
      if (pauses.length === 0) return scope.stop('interrupted', "The council's run was stopped.");
      const asked = pauses.map((pause) => askParent(scope.session, pause, scope.ask));
      // An `allow-always` that came meanwhile leaves nothing to ask.
      return asked.includes(true) ? undefined : this.#discuss(scope);
    }
  }
}

function everyone({ members, moderator }: Pick<Rules, 'members' | 'moderator'>): readonly CouncilMember[] {
  return moderator ? [...members, moderator] : members;
}

function rulesOf({ mode, members: given = [], moderator, model, rounds, threshold = 0.75 }: CouncilOptions): Rules {
  const fail = (problem: string): never => {
    throw new AgentError('config', problem);
  };
  oneOf('mode', mode, Object.keys(MODES) as CouncilMode[]);
  const layers = given.map((layer) => [layer].flat());
  const members = layers.flat();
  if (members.length === 0) fail('A council needs at least one member.');
  if (!moderator && (mode === 'moderated' || mode === 'panel')) fail(`The mode "${mode}" needs a \`moderator\`.`);
  if (!(threshold > 0 && threshold <= 1)) fail(`\`threshold\` must be above 0 and at most 1, and is ${threshold}.`);
  const names = new Set<string>();
  for (const member of everyone({ members, moderator })) {
    checkOptions('A member of a council', member, MEMBER_OPTIONS);
    const name = checkName(member.name).toLowerCase();
    if (names.has(name)) fail(`Two in the council are named "${member.name}". Rename one.`);
    if (typeof member.persona !== 'string') fail(`"${member.name}" needs a \`persona\`.`);
    if (!(member.model ?? model)) fail(`"${member.name}" has no model. Give it one, or give the council one.`);
    names.add(name);
  }
  const usual: Partial<Record<CouncilMode, number>> = { panel: 2, debate: 5, moderated: 2 * members.length };
  return { mode, members, layers, moderator, threshold, rounds: count('rounds', rounds ?? usual[mode] ?? 1) };
}
