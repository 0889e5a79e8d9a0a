import { addUsage, type EntryOf, NO_USAGE } from '@x/agent-base';
import { type AgentLog, type Family, ROOT } from './family.js';
import { stepsOf } from './log-steps.js';
import type { Totals } from './shapes.js';
import { isWork, requestStep, type Step, stretchesOf } from './step.js';

/** What the agents did, in order of time. Each request and question is there once, though parents log them too. */
export function familySteps(agents: Family<AgentLog>): Step[] {
  const asked = new Set<string>();
  for (const { entries } of agents) for (const one of entries) if (one.type === 'question') asked.add(one.question.id);
  const own = agents.flatMap((agent, log) => stepsOf(agent, { log, asked }));
  return underScripts([...own, ...unlogged(agents[0], own)].sort((a, b) => a.start - b.start));
}

/** Requests of children whose own logs are gone, or never existed. */
function unlogged({ entries, path }: AgentLog, known: readonly Step[]): Step[] {
  const counts = new Map<string, number>();
  function add({ path, model, usage, error }: EntryOf<'request'>, change: number): number {
    const key = JSON.stringify([path, model, usage.input, usage.output, error]);
    const count = (counts.get(key) ?? 0) + change;
    counts.set(key, count);
    return count;
  }
  for (const { request } of known) if (request?.path) add(request, 1);
  return entries.flatMap((entry, position) =>
    entry.type === 'request' && (entry.path ?? ROOT) !== path && add(entry, -1) < 0
      ? requestStep(entry, 0, position)
      : [],
  );
}

/** Moves each nested call to below the call that made it. */
function underScripts(steps: readonly Step[]): Step[] {
  const nested = groupBy(steps, ({ script }) => script);
  const withNested = (step: Step): Step | Step[] =>
    nested.has(step) ? [step, ...(nested.get(step) ?? []).flatMap(withNested)] : step;
  return (nested.get(undefined) ?? []).flatMap(withNested);
}

/** As `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Key>(steps: readonly Step[], keyOf: (step: Step) => Key): Map<Key, Step[]> {
  const groups = new Map<Key, Step[]>();
  for (const step of steps) if (!groups.get(keyOf(step))?.push(step)) groups.set(keyOf(step), [step]);
  return groups;
}

/** Where each step begins on a clock that runs only while some agent works, and where that clock ends. */
export function workingClock(steps: readonly Step[]): { offsets: Map<Step, number>; total: number } {
  const offsets = new Map<Step, number>();
  const stretches = steps.flatMap((step) => stretchesOf(step).map((stretch) => ({ ...stretch, step })));
  let total = 0;
  let reached = Number.NEGATIVE_INFINITY;
  for (const { start, end, step } of stretches.sort((a, b) => a.start - b.start)) {
    reached = Math.max(reached, start);
    if (!offsets.has(step)) offsets.set(step, total - (reached - start));
    if (!isWork(step) || end <= reached) continue;
    total += end - reached;
    reached = end;
  }
  return { offsets, total };
}

/** In US dollars, or nothing for a model with no known price. `withPrices` has put the price in `meta`. */
export function costOf({ request }: Step): number | undefined {
  return request && (request.meta?.usd ?? (request.error ? 0 : undefined));
}

export function totalsOf(steps: readonly Step[]): Totals {
  const unpriced = new Set<string>();
  const totals = { requests: 0, calls: 0, usage: NO_USAGE, cost: 0 };
  for (const step of steps) {
    if (step.kind === 'tool') totals.calls++;
    if (!step.request) continue;
    totals.requests++;
    totals.usage = addUsage(totals.usage, step.request.usage);
    totals.cost += costOf(step) ?? 0;
    if (costOf(step) === undefined) unpriced.add(step.request.model);
  }
  return { ...totals, unpriced: [...unpriced] };
}
