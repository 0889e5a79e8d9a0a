import { AgentError, NO_USAGE } from '@x/agent-base';
import { expect, test } from 'vitest';
import { listen } from './listen.js';
import { Publisher } from './publisher.js';

const job = { v: 1, session: 's', heartbeatTimeoutMs: 1000, input: 'parcel' };
const delta = (text, session = 's') => ({ type: 'text-delta', text, session });
const reply = (text) => ({
  type: 'reply',
  text,
  reasoning: '',
  toolCalls: [],
  finish: 'stop',
  usage: NO_USAGE,
  session: 's',
});

/** What a client hears when each list of events comes from another worker, and the run then completes. */
async function hear(text, workers, from = job) {
  let listener = (_) => {};
  const channel = {
    publish: async (_, message) => listener(message),
    subscribe: async (_, given) => {
      listener = given;
      return () => {};
    },
  };
  const heard = [];
  await listen(
    channel,
    job,
    (event) => heard.push(event),
    async () => {
      for (const events of workers) {
        const publisher = new Publisher(channel, from);
        for (const event of events) publisher.send(event);
        await publisher.close();
      }
      return { status: 'completed', text, usage: NO_USAGE };
    },
  );
  return heard;
}

const brief = (events) => events.map(({ type, text, code }) => [type, text ?? code].join(' ').trim());

test('what a dead worker had half said is taken back', async () => {
  expect(
    brief(
      await hear('Bye', [
        [delta('Hel'), delta('x', 'child')],
        [delta('Bye'), reply('Bye')],
      ]),
    ),
  ).toEqual([
    'text-delta Hel',
    'text-delta x',
    'attempt-discarded Hel',
    'attempt-discarded x',
    'warning events_missed',
    'text-delta Bye',
    'reply Bye',
    'run-finished',
  ]);
});

test('a reader that comes in the middle of a reply ends up with all of it', async () => {
  expect(brief(await hear('Hello', [[delta('llo'), reply('Hello')]]))).toEqual([
    'text-delta llo',
    'attempt-discarded llo',
    'text-delta Hello',
    'reply Hello',
    'run-finished',
  ]);
});

test('an answer that was recorded but never sent is shown', async () => {
  const heard = brief(await hear('Hello', [[delta('He')]]));
  expect(heard).toEqual(['text-delta He', 'attempt-discarded He', 'text-delta Hello', 'run-finished']);
});

test("the events of the session's earlier run are not this one's", async () => {
  expect(brief(await hear('Mine', [[delta('Theirs')]], { ...job, input: 'earlier' }))).toEqual(['run-finished']);
});

test("a child's error arrives as an AgentError, and a worker cannot announce the run's end", async () => {
  const end = (session) => ({
    type: 'run-finished',
    outcome: 'failed',
    error: new AgentError('quota', 'No credit.'),
    session,
  });
  const ends = (await hear('Fine', [[end('child'), end('s')]])).filter(({ type }) => type === 'run-finished');
  expect(ends).toMatchObject([{ error: { code: 'quota', message: 'No credit.' } }, { outcome: 'completed' }]);
  expect(ends[0].error).toBeInstanceOf(AgentError);
});
