import { expect, test } from 'vitest';
import { eventsOf, input, serve } from '../test/client.js';
import { longSessions } from '../test/long-session.js';

const message = (id: string, content: string, more = {}) =>
  input('', { messages: [{ id, role: 'user', content }], ...more });

/** Each request goes to a new process, which has nothing but the store. */
function setUp() {
  const host = longSessions();
  async function call(route: string, body?: unknown, headers = {}, hasStates = true) {
    const { call, runner, errors } = serve(host.options(hasStates));
    const response = await call(route, body, headers);
    const text = await response.text();
    await runner.stop();
    expect(errors).toEqual([]);
    return { status: response.status, text };
  }
  const run = async (body: unknown) => eventsOf((await call('POST', body)).text);
  let turns = 0;
  async function grow(by: number) {
    for (const end = turns + by; turns < end; turns++) await run(message(`m${turns}`, 'Read'));
  }
  return { host, call, run, grow };
}

test('a turn on a long session reads no more than an early one', async () => {
  const { host, grow } = setUp();
  async function readIn(turns: number) {
    host.read = 0;
    await grow(turns);
    return host.read;
  }
  await grow(6);
  const early = await readIn(6);
  await grow(18);
  expect(await readIn(6)).toBeLessThan(early * 1.2);
  expect(JSON.parse(host.states.get('t')).first).toBeGreaterThan(200);
});

test('old turns, old questions and the history are served as from the whole log', async () => {
  const { host, call, run, grow } = setUp();
  const [{ id: question }] = (await run(message('pay', 'Pay'))).at(-1).outcome.interrupts;
  const resume = [{ interruptId: question, status: 'resolved', payload: 'allow-once' }];
  const paid = await run(message('pay', 'Pay', { resume }));
  await grow(8);
  const requests: [string, unknown?, object?][] = [
    ['GET /sessions/t/messages'],
    ['POST', message('m1', 'Read')],
    ['POST', message('pay', 'Pay'), { 'last-event-id': paid.find(({ id }) => id).id }],
    ['POST', message('pay', 'Pay', { resume })],
    ['POST', input('', { messages: [] })],
    ['POST /sessions/t/answers', { id: question, answer: 'deny' }],
  ];
  for (const [route, body, headers] of requests)
    expect(await call(route, body, headers)).toEqual(await call(route, body, headers, false));
  expect((await call('POST /sessions/t/forks', { id: 'f', before: 'm1' })).status).toBe(201);
  expect(JSON.parse(host.states.get('t')).first).toBeGreaterThan(40);
});

test('a long session pauses, resumes, fails and is tried again', async () => {
  const { host, run, grow } = setUp();
  await grow(8);
  const [{ id: interruptId }] = (await run(message('pay', 'Pay'))).at(-1).outcome.interrupts;
  const resume = [{ interruptId, status: 'resolved', payload: 'allow-once' }];
  expect(await run(message('pay', 'Pay', { resume }))).toContainEqual(expect.objectContaining({ content: 'Paid' }));
  expect((await run(message('fail', 'Fail'))).at(-1).code).toBe('quota');
  const retried = await run(message('fail', 'Fail', { forwardedProps: { retry: true } }));
  expect(retried.at(-1).outcome).toEqual({ type: 'success' });
  expect(JSON.parse(host.states.get('t')).first).toBeGreaterThan(40);
});
