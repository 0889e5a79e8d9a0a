import { type Middleware, sleep, textOf } from '@x/agent-base';
import { codeOf, same, until, type World } from './world.js';

const session = 's';
/** Long enough for a worker to do what it must not. */
export const QUIET_MS = 600;

export const RUN_RULES: Record<string, (world: World) => Promise<void>> = {
  async 'a client alone drives nothing, and a later worker finishes its run'(world) {
    const client = await world.client();
    await client.start('hello', { session });
    await sleep(100);
    same(world.heard, [], 'requests with no worker');
    await world.worker();
    same((await client.join(session)).text, 'Heard: hello', 'the answer');
  },

  async 'one key begins one run, among several workers'(world) {
    const runners = [await world.client(), await world.worker(), await world.worker()];
    const results = await Promise.all(runners.map((runner) => runner.run('slow', { session, key: 'k' })));
    await runners[0]?.run('next', { session });
    results.push(...(await Promise.all(runners.map((runner) => runner.run('slow', { session, key: 'k' })))));
    same(new Set(results.map(({ text }) => text)).size, 1, 'different answers');
    same(world.effects, ['slow'], 'effects');
  },

  async 'runs queue behind the one under way, in order'(world) {
    const [client] = [await world.client(), await world.worker()];
    world.isOpen = false;
    for (const key of ['slow', 'second', 'third']) await client.start(key, { session, key });
    world.isOpen = true;
    same((await client.join(session)).text, 'Heard: third', 'the last answer');
    same(world.heard, ['slow', 'slow done', 'second', 'third'], 'requests');
    same((await client.join(session, { key: 'second' })).text, 'Heard: second', 'an earlier answer');
  },

  async 'another owner is refused, even before the first run has begun'(world) {
    const client = await world.client();
    await client.start('hello', { session, owner: 'ann' });
    same(await codeOf(client.start('hello', { session, owner: 'bob' })), 'wrong_owner', 'the error');
    same((await client.session(session)).owner, 'ann', 'the owner');
  },

  async "input passes the worker's middleware, and input that it refuses blocks no other"(world) {
    const guard: Middleware = {
      wrapInput({ content }, next) {
        if (textOf(content) === 'bad') throw new Error('Refused.');
        return next({ content: [{ type: 'text', text: textOf(content).toUpperCase() }] });
      },
    };
    const [client] = [await world.client(), await world.worker({ use: [guard] })];
    same(await codeOf(client.run('bad', { session })), 'unexpected', 'the error');
    same((await client.run('good', { session })).text, 'Heard: GOOD', 'the answer');
  },

  async 'an answer carries a paused run on, once'(world) {
    const [client] = [await world.client(), await world.worker(), await world.worker()];
    same((await client.run('pay', { session })).status, 'paused', 'the status');
    const [{ id } = { id: '' }] = (await client.session(session)).approvals;
    await Promise.all([1, 2].map(() => client.answer(session, id, { decision: 'allow-once', by: 'ann' })));
    same((await client.join(session)).text, 'Heard: pay done', 'the answer');
    same(world.effects, ['pay'], 'effects');
  },

  async 'a follow-up is answered, also if the run has just ended'(world) {
    const [client] = [await world.client(), await world.worker()];
    await client.run('hello', { session });
    await client.followUp(session, 'more');
    same((await client.join(session)).text, 'Heard: more', 'the answer');
  },

  async 'a failed run is tried again only when asked'(world) {
    const [client] = [await world.client(), await world.worker()];
    const code = await codeOf(client.run('fail', { session, key: 'k' }));
    world.isModelDown = false;
    same(await codeOf(client.run('fail', { session, key: 'k' })), code, 'the error of a repeat');
    await sleep(QUIET_MS);
    same([await codeOf(client.join(session)), world.heard], [code, ['fail']], 'the error and the requests');
    same((await client.run(undefined, { session })).text, 'Heard: fail', 'the answer');
  },

  async 'a cancel ends the run and those behind it, for good'(world) {
    const [client] = [await world.client(), await world.worker()];
    world.isOpen = false;
    for (const key of ['slow', 'behind']) await client.start(key, { session, key });
    await until('the tool runs', () => world.effects.length > 0);
    await client.cancel(session);
    for (const key of ['slow', 'behind']) same(await codeOf(client.join(session, { key })), 'cancelled', key);
    await sleep(QUIET_MS);
    same(world.heard, ['slow'], 'requests');
  },

  async 'a run that is cancelled before any worker sees it ends as cancelled'(world) {
    const client = await world.client();
    await client.start('hello', { session });
    await client.cancel(session);
    same(await codeOf(client.join(session)), 'cancelled', 'the error');
  },

  async 'aborting a run cancels that run alone, and aborting a join cancels nothing'(world) {
    const [client] = [await world.client(), await world.worker()];
    world.isOpen = false;
    await client.start('slow', { session });
    const signal = AbortSignal.timeout(200);
    const aborted = [client.join(session, { signal }), client.run('never', { session, signal })];
    same(await Promise.all(aborted.map(codeOf)), ['cancelled', 'cancelled'], 'the errors');
    world.isOpen = true;
    same((await client.join(session)).text, 'Heard: slow done', 'the answer');
  },

  async 'stop lets a call finish, and another worker carries the run on'(world) {
    const [client, old] = [await world.client(), await world.worker()];
    world.isOpen = false;
    await client.start('slow', { session });
    await until('the tool runs', () => world.effects.length > 0);
    const stopped = old.stop();
    await sleep(100);
    world.isOpen = true;
    await stopped;
    same([(await client.session(session)).status, world.heard], ['running', ['slow']], 'the status and the requests');
    await world.worker();
    same((await client.join(session)).text, 'Heard: slow done', 'the answer');
    same(world.effects, ['slow'], 'effects');
  },

  async 'bad calls are refused at once'(world) {
    const client = await world.client();
    const calls = [
      client.start(' ', { session }),
      client.start('hello', {} as never),
      client.start('hello', { session, context: {} }),
      client.start(undefined, { session }),
      client.join(session),
      client.send(session, 'paid'),
    ];
    const codes = ['invalid_input', 'invalid_input', 'config', 'unknown_session', 'unknown_session', 'unknown_session'];
    same(await Promise.all(calls.map(codeOf)), codes, 'the errors');
  },
};
