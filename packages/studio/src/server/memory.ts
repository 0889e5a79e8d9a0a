import { z } from 'zod';
import type { Redact } from '../view/redacted.js';
import type { StudioMemory } from './options.js';
import { type Route, route } from './route.js';
import { unmasked } from './unmask.js';

const OWNER = z.object({ owner: z.string().min(1) });
const FACT = OWNER.extend({ topic: z.string() });

/** The routes that list, change and delete an owner's facts. */
export function memoryRoutes(
  memory: StudioMemory | undefined,
  redact: Redact,
): Record<'reads' | 'writes', Record<string, Route>> {
  if (!memory) return { reads: {}, writes: {} };
  const facts = route(OWNER, async ({ owner }) =>
    (await memory.facts(owner)).map((fact) => ({ ...fact, text: redact(fact.text) })),
  );
  const setFact = route(FACT.extend({ text: z.string() }), async ({ owner, topic, text }) => {
    const real = (await memory.facts(owner)).find((fact) => fact.topic === topic)?.text;
    await memory.setFact(owner, topic, unmasked(text, redact(real), real) as string);
  });
  const deleteFact = route(FACT, ({ owner, topic }) => memory.deleteFact(owner, topic));
  return { reads: { facts }, writes: { setFact, deleteFact } };
}
