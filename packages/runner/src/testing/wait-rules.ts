import { sleep } from '@x/agent-base';
import { QUIET_MS } from './run-rules.js';
import { codeOf, same, until, type World } from './world.js';

const session = 's';
const EVERY_SECOND = '* * * * * *';
const WAIT = 'wait_for_event {"name":"paid"}';
const PAID = '{"event":"paid","data":{"usd":5}}';

export const WAIT_RULES: Record<string, (world: World) => Promise<void>> = {
  async 'a timer wakes its run, in a worker that started later'(world) {
    const [client, old] = [await world.client(), await world.worker()];
    const earliest = Date.now() + 1000;
    await client.run('wait {"seconds":1}', { session });
    await old.stop();
    await world.worker();
    await until('the wait is over', () => world.heard.length === 2);
    same(Date.now() >= earliest, true, 'whether it waited long enough');
  },

  async 'an event wakes its run'(world) {
    const [client] = [await world.client(), await world.worker()];
    same((await client.run(WAIT, { session })).status, 'paused', 'the status');
    await client.send(session, 'other', {});
    await client.send(session, 'paid', { usd: 5 });
    same((await client.join(session)).text, `Heard: ${PAID}`, 'the answer');
  },

  async 'an event that comes early is kept, and one key delivers it once'(world) {
    const client = await world.client();
    await client.start(WAIT, { session });
    await Promise.all([1, 2].map(() => client.send(session, 'paid', { usd: 5 }, { key: 'hook' })));
    await world.worker();
    same((await client.join(session)).text, `Heard: ${PAID}`, 'the answer');
    same((await client.run(WAIT, { session })).status, 'paused', 'the status of a second wait');
  },

  async 'a message does not cancel the wait for an event'(world) {
    const [client] = [await world.client(), await world.worker()];
    await client.run(WAIT, { session });
    same((await client.run('Any news?', { session })).text, 'Heard: Any news?', 'the answer meanwhile');
    await client.send(session, 'paid', { usd: 5 });
    same((await client.join(session)).text, `Heard: ${PAID}`, 'the answer');
  },

  async 'a message does not cancel the wait for a time'(world) {
    const [client] = [await world.client(), await world.worker()];
    await client.start('wait {"seconds":2}', { session });
    await client.run('Any news?', { session });
    await until('the model is woken', () => world.heard.some((said) => said.includes('is over')));
  },

  async 'an approval that expires wakes its run'(world) {
    const [client] = [await world.client(), await world.worker({ questionTimeoutMs: 300 })];
    await client.start('pay', { session });
    await until('the run completes', async () => (await client.session(session)).status === 'completed');
    same(world.effects, [], 'effects');
  },

  async 'each firing of a schedule begins one run, until it is removed'(world) {
    const runners = [await world.client(), await world.worker(), await world.worker()] as const;
    const schedule = { cron: EVERY_SECOND, input: 'tick', session, owner: 'ann' };
    const from = Date.now();
    await Promise.all(runners.map((runner) => runner.schedule('tick', schedule)));
    await until('it has fired twice', () => world.heard.length >= 2);
    await runners[0].unschedule('tick');
    const most = Math.floor(Date.now() / 1000) - Math.floor(from / 1000);
    await sleep(1000 + QUIET_MS);
    same(world.heard.length <= most, true, `whether ${world.heard.length} runs are at most one a second`);
    same((await runners[0].session(session)).owner, 'ann', 'the owner');
  },

  async 'a bad cron line or time zone is refused at once'(world) {
    const client = await world.client();
    const bad = [{ cron: 'daily' }, { cron: '61 * * * *' }, { cron: '0 0 30 2 *' }, { timezone: 'Mars/Olympus' }];
    for (const part of bad) {
      const stored = client.schedule('bad', { cron: EVERY_SECOND, input: 'tick', ...part });
      same(await codeOf(stored), 'config', JSON.stringify(part));
    }
  },
};
