import { execFileSync } from 'node:child_process';
import { createAgent, sleep } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { postgresStore } from '@x/sessions';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { createRunner, waitTools } from './index.js';
import { runnerContract } from './testing.js';

const { DATABASE_URL, POSTGRES_CTL } = process.env;
const stores = [];

function store(url = DATABASE_URL, options = {}) {
  stores.push(postgresStore(url, { tablePrefix: `t_${crypto.randomUUID().slice(0, 8)}`, ...options }));
  return stores.at(-1);
}

afterEach(() => Promise.all(stores.splice(0).map((one) => one.close())));

describe('createRunner on Postgres', () => {
  for (const { name, run } of runnerContract({ store, runner: (agent) => createRunner(agent) })) it(name, run);
});

it.each([
  ['user', DATABASE_URL.replace('postgres@', 'nobody:typo@'), 'nobody'],
  ['database', `${DATABASE_URL}_typo`, 'postgres_typo'],
])('refuses to work with a wrong %s', async (_, url, named) => {
  const runner = createRunner(createAgent({ model: scriptedModel([]), store: store(url) }));
  await expect(runner.work()).rejects.toThrow(named);
});

it('fires a timer that came due while the server was down, for longer than the store waits', async () => {
  const model = scriptedModel([{ calls: [{ name: 'wait', args: { seconds: 1 } }] }, 'Awake.']);
  const agent = createAgent({ model, tools: waitTools(), store: store(DATABASE_URL, { retryMs: 200 }) });
  const onError = vi.fn();
  const runner = createRunner(agent, { onError });
  const working = runner.work();
  await runner.run('go', { session: 's' });
  execFileSync(POSTGRES_CTL, ['stop', '-m', 'immediate']);
  await sleep(2000);
  execFileSync(POSTGRES_CTL, ['start'], { stdio: 'ignore' });
  await vi.waitFor(async () => expect((await runner.join('s')).text).toBe('Awake.'), 30_000);
  expect(onError).toHaveBeenCalled();
  await runner.stop();
  await working;
});
