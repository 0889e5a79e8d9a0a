import {
  type Agent,
  AgentError,
  type AgentOptions,
  createAgent,
  type Input,
  type Json,
  type LlmProvider,
  type Middleware,
  NO_USAGE,
  type Reply,
  type RunOptions,
  type RunResult,
  type Scope,
  type StepContext,
  type Usage,
} from '@x/agent-base';
import { checkName, count, oneOf } from '../config.js';
import { tidy } from '../tidy.js';
import {
  Adjourned,
  type CouncilFailure,
  type CouncilMember,
  type CouncilMessage,
  everyoneFailed,
  Floor,
  sessionOf,
} from './floor.js';
import { type CouncilMode, MODES, type Rules } from './modes.js';

/** `use` and `approve` are the council's policy: its `wrapRequest` and `wrapTool` hooks cover every member. */
export interface CouncilOptions<Context = unknown>
  extends Pick<AgentOptions<Context>, 'use' | 'store' | 'approve' | 'questionTimeoutMs'> {
  readonly mode: CouncilMode;
  /** In a hierarchical council each item is a layer, and can be a list. */
  readonly members: readonly (CouncilMember<Context> | readonly CouncilMember<Context>[])[];
  /** Sums up in any mode. `moderated` and `panel` need one. */
  readonly moderator?: CouncilMember<Context>;
  /** For those that name no model. */
  readonly model?: LlmProvider;
  /** Default: 1; 2 for a panel; at most 5 for a debate; at most two speakers a member when moderated. */
  readonly rounds?: number;
  /** The mean similarity of each answer to the member's previous one that ends a debate. Default 0.75. */
  readonly threshold?: number;
}

type Minutes = {
  /** The moderator's summary, or else each member's last answer under its name. */
  readonly text: string;
  readonly transcript: readonly CouncilMessage[];
  readonly failures: readonly CouncilFailure[];
  readonly rounds: number;
  /** Whether a debate's answers stopped changing, and how alike the last two rounds were. */
  readonly converged: boolean;
  readonly similarity?: number;
};

/** A council's answer, or the approvals and questions that its members wait for. */
export type CouncilResult =
  (Minutes & { readonly status: 'completed'; readonly usage: Usage }) | Extract<RunResult, { status: 'paused' }>;

const MINUTES = 'multi-agent.council';

/** Agents that deliberate on a question. It keeps nothing between questions, so one council can take many at once. */
export class Council<Context = unknown> {
  readonly #mode: CouncilMode;
  readonly #rules: Rules;
  readonly #options: AgentOptions;
  readonly #agent: Agent;

  constructor(given: CouncilOptions<Context>) {
    const options = given as CouncilOptions;
    this.#mode = oneOf('mode', options.mode, Object.keys(MODES) as CouncilMode[]);
    this.#rules = rulesOf(options);
    const { use, store, approve, questionTimeoutMs, model = this.#rules.members[0]?.model as LlmProvider } = options;
    this.#agent = createAgent({ model, store, use });
    this.#options = { model, use, approve, questionTimeoutMs, store: this.#agent.store };
  }

  /** Deliberates until there is an answer or a pause. As with an agent, no question resumes `session`. */
  async run(question?: Input, options: RunOptions<Context> = {}): Promise<CouncilResult> {
    let root: Scope;
    let sitting: Promise<unknown> | undefined;
    let minutes: Minutes | undefined;
    // The council is an agent whose one step is the sitting, so it pauses, resumes and is cancelled like any other.
    const chair: Middleware = {
      onStart(scope) {
        root = scope;
      },
      wrapStep: (step) => {
        const reply = this.#sit(new Floor(root), step);
        sitting = reply.catch(() => {});
        return reply;
      },
      onEnd: async (scope, end) => {
        await sitting;
        minutes = scope.session.notes.get(MINUTES) as Minutes | undefined;
        await tidy(
          scope,
          end,
          everyone(this.#rules).map(({ name }) => sessionOf(scope, name)),
        );
      },
    };
    const agent = createAgent({ ...this.#options, use: [...(this.#options.use ?? []), chair] });
    const result = await agent.run(question, options);
    if (result.status === 'paused') return result;
    // Middleware may have answered in the council's place.
    return { transcript: [], failures: [], rounds: 0, converged: false, ...minutes, ...result };
  }

  /** Records the answer to a member's approval or question. `run` resumes. */
  answer(session: string, id: string, answer: Json): Promise<void> {
    return this.#agent.answer(session, id, answer);
  }

  async #sit(floor: Floor, step: StepContext): Promise<Reply | undefined> {
    try {
      const { summary, converged = false, similarity } = await MODES[this.#mode](floor, this.#rules);
      const { transcript, failures, round: rounds } = floor;
      if (transcript.length === 0) throw everyoneFailed(floor);
      const text = summary ?? this.#lastAnswers(transcript);
      step.note(MINUTES, { text, transcript, failures, rounds, converged, similarity } satisfies Minutes);
      return { content: [{ type: 'text', text }], finish: 'stop', usage: NO_USAGE };
    } catch (thrown) {
      if (!(thrown instanceof Adjourned)) throw thrown;
      if (floor.exhausted) throw floor.exhausted;
      const asked = thrown.pauses.map((pause) => floor.log.relay(pause, step.ask));
      // An `allow-always` that came meanwhile leaves nothing to ask.
      return asked.includes(true) || thrown.pauses.length === 0 ? undefined : this.#sit(new Floor(floor.scope), step);
    }
  }

  #lastAnswers(transcript: readonly CouncilMessage[]): string {
    const lastRound = transcript.at(-1)?.round;
    const counted = transcript.filter(
      ({ member, round }) =>
        member !== this.#rules.moderator?.name && (this.#mode !== 'hierarchical' || round === lastRound),
    );
    const answers = [...new Map(counted.map(({ member, text }) => [member, text]))];
    return answers.map(([member, text]) => (answers.length > 1 ? `${member}: ${text}` : text)).join('\n\n');
  }
}

function everyone({ members, moderator }: Pick<Rules, 'members' | 'moderator'>): readonly CouncilMember[] {
  return moderator ? [...members, moderator] : members;
}

function rulesOf({ mode, members: given = [], moderator, model, rounds, threshold = 0.75 }: CouncilOptions): Rules {
  const fail = (problem: string): never => {
    throw new AgentError('config', problem);
  };
  const layers = given.map((layer) => [layer].flat());
  const members = layers.flat();
  if (members.length === 0) fail('A council needs at least one member.');
  if (!moderator && (mode === 'moderated' || mode === 'panel')) fail(`The mode "${mode}" needs a \`moderator\`.`);
  if (!(threshold > 0 && threshold <= 1)) fail(`\`threshold\` must be above 0 and at most 1, and is ${threshold}.`);
  const names = new Set<string>();
  for (const member of everyone({ members, moderator })) {
    const name = checkName(member.name).toLowerCase();
    if (names.has(name)) fail(`Two in the council are named "${member.name}". Rename one.`);
    if (typeof member.persona !== 'string') fail(`"${member.name}" needs a \`persona\`.`);
    if (!(member.model ?? model)) fail(`"${member.name}" has no model. Give it one, or give the council one.`);
    names.add(name);
  }
  const usual: Partial<Record<CouncilMode, number>> = { panel: 2, debate: 5, moderated: 2 * members.length };
  return { members, layers, moderator, threshold, rounds: count('rounds', rounds ?? usual[mode] ?? 1) };
}
