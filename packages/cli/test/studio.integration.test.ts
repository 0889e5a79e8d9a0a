import { createAgent } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { postgresStore } from '@x/sessions';
import { expect, test } from 'vitest';
import { call, world } from './world.js';

const soon = (read) => expect.poll(read, { timeout: 60_000 });

/** Waits for a studio's address, and gives a client for its routes. */
async function clientOf(running) {
  const printed = new Promise((resolve) => running.child.stdout.once('data', (data) => resolve(String(data))));
  const { origin, search } = new URL(await Promise.race([printed, running.then(({ stderr }) => expect.fail(stderr))]));
  const send = async (path, init?) => (await fetch(`${origin}/api/${path}`, init)).json();
  const headers = { 'content-type': 'application/json' };
  return {
    get: (name, query = {}) => send(`${name}${search}&${new URLSearchParams(query)}`),
    post: (name, body) => send(name + search, { method: 'POST', headers, body: JSON.stringify(body) }),
  };
}

test('approves a run that the command paused, forks it to another model, and stops on Ctrl-C', async (t) => {
  const { ask, cli, model, read } = await world(t, { '.env': 'TOKEN=made-up-one' });
  model.replies.push(call('execute_command', { command: 'echo done > out.txt' }));
  expect((await ask('Try made-up-one')).code).toBe(3);
  const running = ask(['studio', 'assistant']);
  const { get, post } = await clientOf(running);
  const [{ session, id, title }] = (await get('inbox', { limit: 9 })).waiting;
  expect(title).toBe('Try [masked:TOKEN]');
  await post('decide', { session, id, decision: 'allow-once' });
  await soon(async () => (await get('timeline', { session })).status).toBe('completed');
  expect(read('out.txt')).toBe('done\n');
  expect(JSON.stringify(await get('case', { session }))).toContain('Try [masked:TOKEN]');

  const { key } = (await get('timeline', { session })).rows.findLast(({ kind }) => kind === 'model');
  const before = (await get('detail', { session, key })).forkAt;
  const fork = await post('fork', { session, before, model: 'compatible/other' });
  await soon(async () => (await get('timeline', fork)).status).toBe('completed');
  expect(model.requests.at(-1)).toMatchObject({ model: 'other', messages: model.requests.at(-2).messages });
  running.child.kill('SIGINT');
  expect((await running).code).toBe(0);
  // Outside the studio, nothing would make the fork ask.
  expect((await cli(['--load-session', fork.session, '-m', 'compatible/m', 'Go on'])).stderr).toContain(
    'no agent "fork"',
  );
});

test('shows the sessions at a Postgres URL, live, and not its password', async (t) => {
  const url = new URL(process.env.DATABASE_URL);
  url.password ||= 'made-up-password';
  const store = postgresStore(url.href);
  t.onTestFinished(() => store.close());
  const running = (await world(t)).cli(['studio', '--store', url.href]);
  const { get } = await clientOf(running);
  await createAgent({ model: scriptedModel(['Hello.']), store }).run('Hi', { session: 'ticket-7', owner: 'ann' });
  const filter = { limit: 9, from: 0, periodMs: 1, periods: 1, owner: 'ann' };
  await soon(() => get('sessions', filter)).toMatchObject({ sessions: [{ id: 'ticket-7', status: 'completed' }] });
  expect((await get('timeline', { session: 'ticket-7' })).rows).toContainEqual(
    expect.objectContaining({ preview: 'Hello.' }),
  );
  const abilities = await get('abilities');
  running.child.kill();
  expect(JSON.stringify([abilities, await running])).not.toContain(url.password);
});

test('names what is wrong with a folder, a port or an output file', async (t) => {
  const { cli } = await world(t);
  const wrong = [
    ['studio', '--store', 'nowhere'],
    ['studio', '--port', 'x'],
    ['inspect', '-o', 'nowhere/page.html'],
    ['inspect', '-o', '.'],
  ];
  const said = [
    /There is no folder .*nowhere\./,
    /--port takes a number/,
    /^There is no folder .*nowhere\. Make it first/,
    /is a folder/,
  ];
  expect(await Promise.all(wrong.map((args) => cli(args)))).toMatchObject(
    said.map((one) => ({ code: 2, stderr: expect.stringMatching(one) })),
  );
});
