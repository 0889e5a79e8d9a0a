import { AgentError, createAgent, memoryStore } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, test } from 'vitest';
import { bench, call, cast, gate, lastText, never, spawn, together, wait } from '../test/cast.js';
import { Council, subAgents } from './index.js';

/** Fails the first step of a root for which `when` holds. */
function failOnce(when) {
  let failed = false;
  return {
    wrapStep(step, next) {
      if (failed || !when(step)) return next();
      failed = true;
      throw new AgentError('auth', 'No key.');
    },
  };
}

test('the children of a paused run with no session outlast its failure, and go when it completes', async () => {
  const { ran, tools } = bench();
  const model = cast({
    root: [together(spawn('a'), spawn('b'), wait('a')), wait('b'), lastText],
    a: [call('deploy'), 'deployed'],
    b: [call('write'), 'written'],
  });
  const agent = createAgent({ model, tools, use: [failOnce(() => ran.includes('root/a:deploy')), subAgents()] });
  const { session, approvals } = await agent.run('go');
  await agent.answer(session, approvals[0].id, 'allow-once');
  await expect(agent.run(undefined, { session })).rejects.toMatchObject({ code: 'auth', session });
  expect(JSON.parse((await agent.run(undefined, { session })).text)).toMatchObject({ text: 'written' });
  expect(ran.sort()).toEqual(['root/a:deploy', 'root/b:write']);
  expect(await agent.store.list()).toEqual([]);
});

test('so do the members of a council', async () => {
  const { ran, tools } = bench();
  const store = memoryStore();
  const controller = new AbortController();
  const last = () => (controller.signal.aborted ? 'deployed' : [controller.abort(), never()][1]);
  const model = cast({ a: [call('deploy'), last] });
  const council = new Council({ mode: 'parallel', model, store, members: [{ name: 'a', persona: 'I am a.', tools }] });
  const { session, approvals } = await council.run('Ship?');
  await council.answer(session, approvals[0].id, 'allow-once');
  await expect(council.run(undefined, { session, signal: controller.signal })).rejects.toMatchObject({ session });
  expect(await council.run(undefined, { session })).toMatchObject({ text: 'deployed' });
  expect(ran).toHaveLength(1);
  expect(await store.list()).toEqual([]);
});

test('a run with no session that fails without having paused leaves nothing', async () => {
  const agent = createAgent({
    model: cast({ root: [together(spawn('a'), wait()), new AgentError('auth', 'No key.')] }),
    use: [subAgents()],
  });
  await expect(agent.run('go')).rejects.toMatchObject({ code: 'auth' });
  expect(await agent.store.list()).toEqual([]);
});

test("a tree that a tool has started stops with that tool's link", async () => {
  const [began, aborted] = [gate(), gate()];
  const slow = (_, { signal }) => [signal.addEventListener('abort', aborted.open), began.open(), never()][2];
  const inner = createAgent({ model: cast({ root: [together(spawn('a'), wait())], a: [slow] }), use: [subAgents()] });
  const timeout = new AbortController();
  const execute = (_, { child }) => inner.run('go', { parent: { ...child('lead'), signal: timeout.signal } });
  const tools = [{ name: 'lead', description: 'Leads.', input: { type: 'object' }, execute }];
  const running = createAgent({ model: scriptedModel([call('lead'), lastText]), tools }).run('go');
  await began.opened;
  timeout.abort();
  await aborted.opened;
  expect((await running).text).toContain('cancelled');
  expect(await inner.store.list()).toEqual([]);
});

test('a child whose lease is lost is not reported as failed', async () => {
  const { ran, tools } = bench();
  const inner = memoryStore();
  let lost = false;
  const append = async (session, entries, options) => {
    if (lost || !session.includes('/') || ran.length === 0 || !entries.some(({ type }) => type === 'reply'))
      return inner.append(session, entries, options);
    lost = true;
    throw new AgentError('lease_lost', 'Another driver has it.');
  };
  const model = cast({ root: [together(spawn('a'), wait()), lastText], a: [call('write'), 'written'] });
  const { text } = await createAgent({ model, tools, store: { ...inner, append }, use: [subAgents()] }).run('go');
  expect([lost, JSON.parse(text).text, ran.length]).toEqual([true, 'written', 1]);
});

test('spawns made together share their flushes', async () => {
  const inner = memoryStore();
  let flushes = 0;
  const append = (session, entries, options) => {
    if (options.durable) flushes++;
    return inner.append(session, entries, options);
  };
  const model = cast({ root: [together(...Array.from({ length: 50 }, (_, index) => spawn(`c${index}`))), 'end'] });
  const use = [subAgents({ maxConcurrency: 50 })];
  await createAgent({ model, store: { ...inner, append }, use }).run('go', { session: 's' });
  expect(flushes).toBeLessThan(10);
});
