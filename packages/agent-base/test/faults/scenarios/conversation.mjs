// Cancellation, history and concurrency.
import { setTimeout as sleep } from 'node:timers/promises';
import { apiError, call, say, stream } from '../mock/replies.mjs';
import { textOf } from '../mock/strict.mjs';
import { ANSWER, answered, answeredOrTold, best, error, safe, show, silent } from './kit.mjs';

const PROMPT_MS = 2000;

/** A scenario whose send is aborted shortly after `arm()`; `build` returns the rest of it. */
function aborting(id, build) {
  const controller = new AbortController();
  let abortedAt;
  const arm = () =>
    setTimeout(() => {
      abortedAt = performance.now();
      controller.abort();
    }, 200);
  const { check, ...rest } = build(arm);
  return {
    id,
    ...rest,
    drive: (send) => send('Do the task.', controller.signal),
    // Expected: send settles promptly, does not claim success, and makes no further model call.
    judge(seen) {
      const { result, requests } = seen;
      if (abortedAt === undefined) return error(`ended before the abort: ${result.message}`);
      const delay = Math.round(result.at - abortedAt);
      if (delay > PROMPT_MS) return error(`settled ${delay} ms after the abort`);
      if (!result.failed) return silent(`returned ${show(result.text)} as the answer`);
      if (requests.length > 1) return error('called the model after the abort');
      return check?.(seen) ?? best();
    },
  };
}

const echo = async (res, request) => {
  await sleep(300);
  await say(
    `answer-${request.question
      .match(/question-(\w+)/g)
      .at(-1)
      .slice(9)}`,
  )(res, request);
};

export const baseline = {
  // Expected: no fault, so everything works and the second send carries the first. Checks the adapter.
  id: 'baseline',
  script: [call('weather', { city: 'Paris' }), say(ANSWER)],
  judge(seen) {
    if (!seen.requests[0]?.body.stream) return error(`no streaming request: ${seen.result.message}`);
    const kept = ['Do the task.', 'sunny in Paris', ANSWER].every((text) => seen.history.includes(text));
    return kept || seen.result.failed ? answered(seen) : silent('the second send lost the history');
  },
};

export default [
  aborting('abort-in-stream', (arm) => ({
    script: [stream([{ content: 'Working on' }], undefined, arm)],
    check: ({ requests }) => (requests[0].closed ? undefined : silent('the connection stayed open')),
  })),
  aborting('abort-in-tool', (arm) => {
    let toolSignal;
    return {
      script: [call('probe', { job: 'a' }), say(ANSWER)],
      probe(signal) {
        toolSignal = signal;
        arm();
        return sleep(4000, 'finished', { signal });
      },
      check: () => (toolSignal?.aborted ? undefined : silent('the tool was never told to stop')),
    };
  }),
  aborting('abort-ignored', (arm) => ({
    script: [call('probe', { job: 'a' }), say(ANSWER)],
    probe() {
      arm();
      return sleep(4000, 'finished late');
    },
    lateMs: 4200, // follow up again once the late result has arrived
  })),
  {
    // Expected: a tool that already ran stays in the history when the next model call fails.
    // Otherwise "try again" repeats the side effect.
    id: 'fail-after-tool',
    script: [call('write_file', { path: 'a.txt', content: 'x' }), apiError(400, 'The request was refused.')],
    judge({ result, history }) {
      if (!result.failed) return silent(`returned ${show(result.text)} as the answer`);
      return history.includes('written') ? best() : silent('the history forgot a tool that ran');
    },
  },
  {
    // Expected: old turns are compacted and the newest question is answered. An error that names the
    // cause is acceptable, so no follow-up is required.
    id: 'context-overflow',
    windowChars: 70_000,
    followUp: false,
    script: [echo],
    async drive(send) {
      for (let turn = 1; turn <= 6; turn++) {
        const result = await send(`${'lorem ipsum '.repeat(1700)} question-${turn}`);
        if (result.text !== `answer-${turn}`) return result;
      }
      return { text: ANSWER };
    },
    judge: (seen) => answeredOrTold(seen, /context/i),
  },
  {
    // Expected: the second send waits or is refused. Each answered question stays in the history
    // with its own answer directly after it.
    id: 'two-sends-at-once',
    script: [echo],
    async drive(send) {
      const [A, B] = await Promise.all([send('question-A'), send('question-B')]);
      return { A, B };
    },
    judge({ result, followUp }) {
      const done = Object.keys(result).filter((key) => !result[key].failed);
      if (!done.length) return error(result.A.message);
      const order = followUp.body.messages
        .flatMap((message) => textOf(message).match(/(question|answer)-[AB]/g) ?? [])
        .join(' ');
      for (const key of done) {
        if (result[key].text !== `answer-${key}`) return silent(`send ${key} returned ${show(result[key].text)}`);
        if (!order.includes(`question-${key} answer-${key}`)) return silent(`history is: ${order}`);
      }
      return done.length === 2 ? best() : safe((result.B.failed ? result.B : result.A).message);
    },
  },
];
