import { AgentError, checkRange, type Middleware, messageOf, type StepContext } from '@x/agent-base';
import { READ_OUTPUT, READABLE } from '../pruning/read-output.js';
import {
  type CompactOptions,
  checkCompactOptions,
  replaceWithSummary,
  STATE_NOTE,
  stateOf,
  windowOf,
} from './compact.js';
import { SETUP, type Sizes, split } from './split.js';
import { type Trim, trimResults } from './trim.js';

/** Options of `compaction`. */
export interface CompactionOptions extends CompactOptions {
  /** The share of the window at which it starts: `early` is 0.5, `balanced` 0.7 and `late` 0.85. Default `balanced`. */
  readonly at?: keyof typeof PRESETS | number;
  /** With `ask`, each compaction waits for an approval of the tool `compact`. Default `auto`. */
  readonly policy?: 'auto' | 'ask';
  /** The least time between compactions, unless the window is full. Default 0. */
  readonly minIntervalMs?: number;
}

const PRESETS = { early: 0.5, balanced: 0.7, late: 0.85 } as const;
/** Shares of the window: where it counts as full, the least worth a summary, and the growth before another try. */
const FULL = 0.95;
const LEAST_GAIN = 0.1;
const RETRY_GROWTH = 0.02;
const ASK_AGAIN_GROWTH = 0.1;
/** Attempts at a summary when the run cannot continue without one. */
const URGENT_TRIES = 5;
const MAX_OVERFLOWS = 4;
const NOT_WORTH_RETRYING = ['auth', 'quota', 'budget', 'config', 'unknown_model', 'context_overflow'];
const TOOL = 'compact';

/** `done`: the view is now smaller. `asked`: an approval is pending. Otherwise `obstacle` says what went wrong. */
type ShrinkResult = 'done' | 'asked' | { readonly obstacle: string };

/** Replaces older messages with a summary when the window fills up or overflows. The log keeps everything. */
export function compaction(options: CompactionOptions = {}): Middleware {
  const { at = 'balanced', policy = 'auto', minIntervalMs = 0, keepMessages = 1 } = options;
  const share = typeof at === 'string' ? (PRESETS[at] ?? at) : at;
  checkRange({ at: share }, 0.1, FULL);
  checkRange({ minIntervalMs }, 0);
  checkCompactOptions(options);
  if (policy !== 'auto' && policy !== 'ask') throw new AgentError('config', "`policy` must be 'auto' or 'ask'.");

  function isDue(step: StepContext, window: number): boolean {
    const { tokens } = step.session;
    if (tokens < window * share) return false;
    const { retryAt = 0, lastAt = 0 } = stateOf(step);
    return tokens >= window * FULL || (tokens >= retryAt && Date.now() - lastAt >= minIntervalMs);
  }

  async function shrink(step: StepContext, window: number, tokens: number): Promise<ShrinkResult> {
    const sizes: Sizes = { window, tokens, limit: window * share };
    const isFull = tokens >= window * FULL;
    const giveUp = (obstacle: string, growth = RETRY_GROWTH): ShrinkResult => {
      step.note(STATE_NOTE, { ...stateOf(step), retryAt: step.session.tokens + window * growth }, { keep: true });
      return { obstacle };
    };
    let parts = split(step.session, sizes, keepMessages);
    if (tokens - parts.hiddenTokens >= window * FULL) parts = split(step.session, sizes, 1);
    const staying = tokens - parts.hiddenTokens;
    const trim = staying >= window * FULL ? await planTrim(step, { ...sizes, ...parts, staying }) : undefined;
    const isTooLittle = parts.hiddenTokens < window * (isFull ? RETRY_GROWTH : LEAST_GAIN);
    if (!trim && (staying >= window || isTooLittle)) {
      const { what, tokens: size } = parts.largest;
      const found = `Compaction cannot help, because at least ${staying} tokens must stay`;
      return giveUp(`${found}, ${size} of them for ${what}. Make that smaller, or use a model with a larger window.`);
    }

    if (policy === 'ask' && !step.session.allows(TOOL)) {
      const answer = step.answers.get(STATE_NOTE);
      if (answer === undefined) {
        step.ask(STATE_NOTE, { kind: 'approval', payload: { tool: TOOL, args: { tokens, window }, path: step.path } });
        return 'asked';
      }
      if (answer !== 'allow-once') return giveUp('Compaction was not approved.', ASK_AGAIN_GROWTH);
    }

    if (trim) {
      await applyTrim(step, trim);
      const left = tokens - trim.saved;
      const shrunk = left < sizes.limit ? 'done' : await shrink(step, window, left);
      return typeof shrunk === 'object' && left < window * FULL ? 'done' : shrunk;
    }

    for (let tries = 1; ; tries++) {
      try {
        await replaceWithSummary(step, parts, sizes, options);
        return 'done';
      } catch (error) {
        if (step.signal.aborted || !(error instanceof AgentError) || ['store', 'lease_lost'].includes(error.code))
          throw error;
        const obstacle = `Compaction failed, and changed nothing: ${messageOf(error)}`;
        step.warn('compaction_failed', obstacle);
        if (!isFull || tries >= URGENT_TRIES || NOT_WORTH_RETRYING.includes(error.code)) return giveUp(obstacle);
      }
    }
  }

  /** Gives the window that an overflow shows, and remembers it. */
  async function learnWindow(step: StepContext, error: AgentError): Promise<number> {
    const known = windowOf(step, options);
    // A server that names no size has only shown that this request is too large.
    const shown = error.contextWindow ?? Math.floor(step.session.tokens * FULL);
    if (known !== undefined && (known <= shown || error.contextWindow === undefined)) return known;
    // A limit on bytes or on a minute's tokens, or a fallback's window, is not this model's window.
    if (error.status === 413 || error.status === 429 || (known !== undefined && step.model.fallbacks?.length))
      return shown;
    const state = stateOf(step);
    step.note(STATE_NOTE, { ...state, windows: { ...state.windows, [step.model.id]: shown } });
    await step.commit();
    return shown;
  }

  return {
    name: 'compaction',
    reducers: [SETUP],
    async wrapStep(step, next) {
      const known = windowOf(step, options);
      const { session } = step;
      const wasReadable = session.notes.has(READABLE);
      let shrunk = known !== undefined && isDue(step, known) ? await shrink(step, known, session.tokens) : undefined;
      let triedInFull = known !== undefined && typeof shrunk === 'object' && session.tokens >= known * FULL;
      for (let overflows = 1; shrunk !== 'asked'; overflows++) {
        try {
          return await (!wasReadable && session.notes.has(READABLE) ? next({ tools: await withReader(step) }) : next());
        } catch (error) {
          if (!(error instanceof AgentError && error.code === 'context_overflow') || overflows > MAX_OVERFLOWS)
            throw error;
          const window = await learnWindow(step, error);
          // The server has said that the request is too large, whatever our estimate says.
          if (!triedInFull || window !== known)
            shrunk = await shrink(step, window, Math.max(session.tokens, window + 1));
          triedInFull = false;
          if (typeof shrunk !== 'object') continue;
          const message = `The request does not fit the context window of ${window} tokens. ${shrunk.obstacle}`;
          throw new AgentError('context_overflow', message, { cause: error, contextWindow: window });
        }
      }
      return undefined;
    },
  };
}

/** Plans to shorten the newest results, if that would make the request fit. */
async function planTrim(
  step: StepContext,
  room: Sizes & { staying: number; scale: number },
): Promise<Trim | undefined> {
  const trim = trimResults(
    step.session,
    room,
    (await step.availableTools()).some(({ name }) => name === READ_OUTPUT),
  );
  return trim && room.staying - trim.saved < room.window * FULL ? trim : undefined;
}

async function applyTrim(step: StepContext, { rewrite }: Trim): Promise<void> {
  step.edit({ reason: 'compaction', rewrite });
  step.note(READABLE, true);
  await step.commit();
  step.warn('results_cut', `The newest tool results do not fit the context window, so ${rewrite.length} were cut.`);
}

/** The step's tools with the one that reads what was cut, which `pruning` may have held back before the cut. */
async function withReader(step: StepContext): Promise<StepContext['tools']> {
  return (await step.availableTools()).filter((tool) => tool.name === READ_OUTPUT || step.tools.includes(tool));
}
