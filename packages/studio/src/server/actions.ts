import { AgentError, type Json, openSession } from '@x/agent-base';
import { z } from 'zod';
import { type Redact, redactedJson } from '../view/redacted.js';
import { FORK_AGENT, fork } from './forks.js';
import type { StudioOptions } from './options.js';
import { type Route, route, summaryOf } from './route.js';
import { needed, type Runners } from './runners.js';
import { unmasked } from './unmask.js';
import { isForPerson } from './waiting.js';

const session = z.string().min(1);
const text = z.string().regex(/\S/, 'Write something first');
const SESSION = z.object({ session });
const DECISION = SESSION.extend({
  id: z.string(),
  decision: z.enum(['allow-once', 'allow-always', 'deny']),
  reason: z.string().optional(),
  args: z.record(z.string(), z.unknown()).optional(),
});
const FORK = SESSION.extend({
  before: z.int(),
  text: text.optional(),
  model: text.optional(),
  instructions: z.string().optional(),
});

/** The routes that change a session. Each gives that session's id. */
export function actions(
  { store, agent, by = 'studio' }: StudioOptions,
  runners: Runners,
  redact: Redact,
): Record<string, Route> {
  const runnerOf = async (id: string) => runners.of(await summaryOf(store, id));
  return {
    decide: route(DECISION, async ({ session, id, decision, reason, args: edited }) => {
      const summary = await summaryOf(store, session);
      if (decision === 'allow-always' && summary.agent === FORK_AGENT) {
        throw new AgentError(
          'invalid_input',
          'A fork asks before every call with an effect, so approve this one alone.',
        );
      }
      const real = summary.approvals.find((approval) => approval.id === id)?.args;
      const args = edited && real ? unmasked(edited as Json, redactedJson(JSON.stringify(real), redact), real) : edited;
      await (runners.of(summary) ?? runners.client).answer(session, id, { decision, reason, args, by });
      return { session };
    }),

    answer: route(SESSION.extend({ id: z.string(), answer: z.json() }), async ({ session, id, answer }) => {
      const { questions } = await openSession(store, session);
      if (!questions.some((question) => question.id === id && isForPerson(question))) {
        throw new AgentError('unknown_question', 'The session no longer waits for this answer.');
      }
      await ((await runnerOf(session)) ?? runners.client).answer(session, id, answer as Json);
      return { session };
    }),

    /** The page makes the `key`, so a message that is sent again begins one run. */
    send: route(z.object({ session: session.optional(), text, key: z.string().min(1) }), async (given) => {
      const runner = needed(given.session ? await runnerOf(given.session) : runners.chats);
      const session = given.session ?? agent?.newSession?.() ?? crypto.randomUUID();
      await runner.start(given.text, { session, key: given.key });
      return { session };
    }),

    resume: route(SESSION, async ({ session }) => {
      await needed(await runnerOf(session)).start(undefined, { session });
      return { session };
    }),

    cancel: route(SESSION, async ({ session }) => {
      await ((await runnerOf(session)) ?? runners.client).cancel(session);
      return { session };
    }),

    fork: route(FORK, async ({ session, before, text, ...trial }) => {
      const runner = needed(runners.forks);
      // A model that cannot be found is refused before anything is copied.
      if (trial.model !== undefined && !agent?.resolveModel?.(trial.model)) {
        throw new AgentError('config', 'This studio was given no way to find another model.');
      }
      const copy = await fork(store, session, before, trial);
      await runner.start(text, { session: copy });
      return { session: copy };
    }),
  };
}
