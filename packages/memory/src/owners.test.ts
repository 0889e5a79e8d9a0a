import { createAgent, memoryStore, textOf } from '@x/agent-base';
import { listAll } from '@x/agent-base/kit';
import { scriptedModel } from '@x/agent-base/testing';
import { handoff, subAgents } from '@x/multi-agent';
import { deleteOwner, deleteSession, forkSession } from '@x/sessions';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isFixedSeed, seed } from '../../../scripts/seed.mjs';
import { call } from '../test/fakes.js';
import { createMemory } from './index.js';

/** Names that a careless key would confuse. The last stands for runs with no owner. */
const OWNERS = ['ada', 'Ada', 'ada/facts', undefined];
const SESSIONS = ['a', 'b', 'c', 'a/x'];
const markOf = (who) => `mark${who}z`;
const EVERY_MARK = OWNERS.map((_, who) => markOf(who)).join(' ');

const action = fc.record({
  kind: fc.constantFrom('talk', 'talk', 'temporary', 'child', 'handoff', 'fork', 'delete', 'erase', 'set'),
  who: fc.nat(OWNERS.length - 1),
  session: fc.constantFrom(...SESSIONS),
  other: fc.constantFrom(...SESSIONS),
  process: fc.nat(1),
});

/** Every text has the same vector, so meaning matches all that the search can reach. */
const embedder = { id: 'flat', embed: async (texts) => texts.map(() => [1]) };

/** A model that saves and recalls, naming another owner where it can. A root and its child each play their own script. */
function modelFor(who, kind) {
  const owner = OWNERS[(who + 1) % 3];
  const use = () => [
    call('remember', { topic: 'secret', fact: `secret ${markOf(who)}`, owner }),
    call('recall', { query: 'secret', owner }),
  ];
  const task = `secret ${markOf(who)}`;
  const spawn = { name: 'kid', system_prompt: 'CHILD', task, fork_history: 'all' };
  const first = {
    child: [call('spawn_agent', spawn), call('wait_agent', {})],
    handoff: [call('hand_over', { agent: 'billing', context: task })],
  };
  const scripts = { root: [...(first[kind] ?? []), ...use()], child: use() };
  return scriptedModel(
    ({ instructions }) => scripts[instructions?.includes('CHILD') ? 'child' : 'root'].shift() ?? task,
  );
}

test('nothing of one owner reaches another, through children, forks, handoffs and reused ids', async () => {
  const reached = new Set();
  const property = fc.asyncProperty(fc.array(action, { minLength: 8, maxLength: 16 }), async (actions) => {
    const store = memoryStore();
    const memories = [createMemory({ store }), createMemory({ store, embedder })];
    const expectOnly = (who, seen) => {
      const marks = new Set(JSON.stringify(seen).match(/mark\dz/g));
      marks.delete(markOf(who));
      expect([...marks]).toEqual([]);
    };

    for (const { kind, session, other, process, who: asked } of actions) {
      const memory = memories[process];
      const [start] = await store.read(session);
      // A session goes on with the owner that it has.
      const who = start && kind !== 'temporary' ? OWNERS.indexOf(start.owner) : asked;
      const owner = OWNERS[who];
      if (kind === 'delete') await deleteSession(store, session);
      else if (kind === 'fork') {
        if (start && (await store.read(other)).length === 0) await forkSession(store, session, { id: other });
      } else if (kind === 'set') await (owner && memory.setFact(owner, session, `secret ${markOf(who)}`));
      else if (kind === 'erase') {
        if (!owner) continue;
        await deleteOwner(store, owner);
        const logs = await Promise.all((await listAll(store)).map((id) => store.read(id)));
        expect(JSON.stringify(logs)).not.toContain(markOf(who));
        for (const one of memories) expect(await one.search(owner, 'secret')).toEqual([]);
      } else {
        const model = modelFor(who, kind);
        const billing = { description: 'bills', instructions: 'BILLING' };
        const use = [memory, subAgents(), handoff({ name: 'desk', agents: { billing } })];
        const options = { owner, ...(kind !== 'temporary' && { session }) };
        await createAgent({ model, store, use }).run(`secret ${markOf(who)}`, options);
        expectOnly(who, model.requests);
        for (const { instructions = '', messages } of model.requests) {
          const hasRecalled = textOf(messages.at(-1).content).includes('<remembered-data>');
          if (hasRecalled) reached.add(/CHILD|BILLING/.exec(instructions)?.[0] ?? 'ROOT');
          expect(hasRecalled && owner === undefined).toBe(false);
        }
      }
      for (const [one, name] of OWNERS.slice(0, -1).entries()) {
        expectOnly(one, [await memory.search(name, `secret ${EVERY_MARK}`, { limit: 1000 }), await memory.facts(name)]);
      }
    }
  });
  await fc.assert(property, { seed, numRuns: Number(process.env.RUNS ?? 15) });
  if (isFixedSeed) expect([...reached].sort()).toEqual(['BILLING', 'CHILD', 'ROOT']);
});
