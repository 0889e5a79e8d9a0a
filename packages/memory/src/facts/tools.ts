import { defineTool, type Scope, type SessionStore, type Tool } from '@x/agent-base';
import { z } from 'zod';
import { lastingSession } from '../lasting-session.js';
import { MAX_FACT, MAX_TOPIC, mayBePlanted } from './fact.js';
import type { WithFacts } from './owner-facts.js';
import { noteRemoved } from './prompt.js';
import { sourceIn } from './source.js';

/** When saving or removing a fact asks for approval. `after-tools`: once the model has read another tool's result. */
export type FactApproval = 'never' | 'after-tools' | 'always';

interface FactToolsOptions {
  readonly store: SessionStore;
  readonly maxFacts: number;
  readonly approval: FactApproval;
  readonly withFacts: WithFacts;
}

/** The tools by which the model keeps facts. Neither takes an owner. */
export function factTools({ store, maxFacts, approval, withFacts }: FactToolsOptions): Tool[] {
  const topic = z.string().max(MAX_TOPIC).describe('What the fact is about, such as "home city".');
  const common = {
    annotations: { idempotent: true },
    // Each adds to the note that the one before it wrote.
    serial: true,
    needsApproval: async (_: unknown, scope: Scope) =>
      approval === 'after-tools' ? mayBePlanted(await sourceIn(scope)) : approval === 'always',
  };

  const remember = defineTool({
    ...common,
    name: 'remember',
    description: 'Save a lasting fact about the user for later conversations. It replaces the fact on the same topic.',
    input: z.object({ topic, fact: z.string().max(MAX_FACT).describe('One sentence.') }),
    async execute({ topic, fact: text }, scope) {
      const { session, callId, idempotencyKey: key } = scope;
      const source = { ...(await sourceIn(scope)), callId };
      const fact = { topic, text, source, key, session: await lastingSession(store, scope) };
      const old = await withFacts(session.owner, (facts) => facts.set(fact, maxFacts));
      noteRemoved(scope, old);
      scope.emit('fact-saved', { topic, text, source });
      return old ? 'Saved, in place of the earlier fact on this topic.' : 'Saved.';
    },
  });

  const forget = defineTool({
    ...common,
    name: 'forget',
    description: 'Remove a saved fact that is wrong, or that the user wants forgotten.',
    input: z.object({ topic }),
    async execute({ topic }, scope) {
      const old = await withFacts(scope.session.owner, (facts) => facts.delete(topic));
      if (!old) return 'There is no fact on this topic.';
      noteRemoved(scope, old);
      scope.emit('fact-removed', { topic: old.topic });
      return 'Removed.';
    },
  });

  return [remember, forget];
}
