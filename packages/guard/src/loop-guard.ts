import {
  callsOf,
  checkRange,
  type ErrorCode,
  type Middleware,
  type ModelSettings,
  type Part,
  type Reply,
  type StepContext,
  textOf,
} from '@x/agent-base';
import { RECENT_CALLS } from './recent-calls.js';

/** What a guard decides on. */
export interface GuardContext<Context = unknown> {
  /** The user's newest input. */
  readonly input: readonly Part[];
  readonly reply: Reply;
  /** The reply's visible text. */
  readonly text: string;
  /** This guard's nudges since a call last ended, by their `strike`. */
  readonly strikes: Readonly<Record<string, number>>;
  /** This guard's nudges in this run. */
  readonly nudges: number;
  /** Whether this run has called a tool. */
  readonly calledTools: boolean;
  /** The session, the tools on offer, `callModel` and the rest. */
  readonly step: StepContext<Context>;
}

/** Sends the model back to work. */
export interface Nudge {
  readonly action: 'nudge';
  readonly message: string;
  /** The name that it is counted under. Default `nudge`. */
  readonly strike?: string;
  /** Keeps the reply out of the conversation, and tells consumers to drop its text. */
  readonly withhold?: boolean;
  /** Applied to the rest of the run. */
  readonly settings?: Pick<ModelSettings, 'reasoning' | 'temperature' | 'maxOutputTokens'>;
}

/** A guard's decision about a reply. */
export type GuardVerdict =
  | { readonly action: 'complete' }
  | Nudge
  /** Ends the run with an error, by default of the code `guard`. The session can be resumed. */
  | { readonly action: 'fail'; readonly message: string; readonly code?: ErrorCode };

/** Decides whether a reply without calls ends the run. `loopGuard` makes middleware of it. */
export interface ReactLoopGuard<Context = unknown> {
  /** Keeps its counts apart from those of other guards. */
  readonly name: string;
  check(context: GuardContext<Context>): GuardVerdict | Promise<GuardVerdict>;
  /** May nudge or fail before the model is asked. */
  beforeStep?(step: StepContext<Context>): Exclude<GuardVerdict, { action: 'complete' }> | undefined;
}

/** Options that every guard takes. */
export interface LoopGuardOptions {
  /** The most nudges in one run. After that a reply is accepted, with a `guard_exhausted` warning. Default 3. */
  readonly maxNudges?: number;
}

type NudgeCounts = {
  readonly run: number;
  readonly toolCalls: number;
  readonly nudges: number;
  readonly strikes: Readonly<Record<string, number>>;
  readonly settings?: Nudge['settings'];
};

export const COMPLETE: GuardVerdict = { action: 'complete' };

/** Middleware that applies a guard. Its counts are kept in the log, so they survive a restart. */
export function loopGuard<Context = unknown>(
  guard: ReactLoopGuard<Context>,
  { maxNudges = 3 }: LoopGuardOptions = {},
): Middleware<Context> {
  checkRange({ maxNudges }, 0);
  const key = `guard.${guard.name}`;

  function countsOf({ session }: StepContext<Context>): NudgeCounts {
    const { position: run, toolCalls } = session.run;
    const noted = session.notes.get(key) as NudgeCounts | undefined;
    if (noted?.run !== run) return { run, toolCalls, nudges: 0, strikes: {} };
    return noted.toolCalls === toolCalls ? noted : { ...noted, toolCalls, strikes: {} };
  }

  function nudge(
    step: StepContext<Context>,
    counts: NudgeCounts,
    { message, strike = 'nudge', settings }: Nudge,
  ): NudgeCounts {
    if (counts.nudges >= maxNudges) {
      step.warn(
        'guard_exhausted',
        `The guard "${guard.name}" has used its ${maxNudges} nudges, and left out: ${message}`,
      );
      return counts;
    }
    const strikes = { ...counts.strikes, [strike]: (counts.strikes[strike] ?? 0) + 1 };
    const after = { ...counts, nudges: counts.nudges + 1, strikes, settings: settings ?? counts.settings };
    step.note(key, after);
    step.nudge(message);
    step.emit('guard-nudge', { guard: guard.name, strike, message });
    return after;
  }

  return {
    name: guard.name,
    reducers: [RECENT_CALLS],
    async wrapStep(step, next) {
      let counts = countsOf(step);
      const early = guard.beforeStep?.(step);
      if (early?.action === 'fail') return step.stop(early.code ?? 'guard', early.message);
      if (early) counts = nudge(step, counts, early);

      const reply = await next(counts.settings && { settings: { ...step.settings, ...counts.settings } });
      if (!reply || !wouldEndRun(reply)) return reply;
      const { input, run } = step.session;
      const { strikes, nudges } = counts;
      const text = textOf(reply.content);
      const verdict = await guard.check({ input, reply, text, strikes, nudges, calledTools: run.toolCalls > 0, step });
      if (verdict.action === 'fail') return step.stop(verdict.code ?? 'guard', verdict.message);
      const isNudged = verdict.action === 'nudge' && nudge(step, counts, verdict) !== counts;
      return isNudged && verdict.withhold ? undefined : reply;
    },
  };
}

/** Cut, paused and refused replies are the kernel's to handle. */
function wouldEndRun({ finish, content }: Reply): boolean {
  if (callsOf(content).length > 0) return false;
  return finish === 'stop' || (finish === 'length' && textOf(content).trim() === '');
}
