// Faulty tool calls from the model or from an OpenAI-compatible server.
import { call, callDeltas, say, stream } from '../mock/replies.mjs';
import { ANSWER, answered, best, error, show, silent, toolMessages, transcript } from './kit.mjs';

const PARIS = { city: 'Paris' };
const OSLO = { city: 'Oslo' };

// Expected: the bad call does not run, the model is asked again, and its corrected call runs once.
const corrected = (id, badCall) => ({
  id,
  script: [badCall, call('weather', PARIS), say(ANSWER)],
  judge(seen) {
    const bad = seen.runs.find((run) => run.args.city !== 'Paris');
    if (bad) return silent(`ran ${bad.name} with ${show(bad.args)}`);
    if (seen.result.text === ANSWER && seen.runs.length !== 1) return silent(`${seen.runs.length} tool runs`);
    return answered(seen);
  },
});

// Expected: the intent is unambiguous, so each call runs once and the model sees each result.
const understood = (id, reply, results) => ({
  id,
  script: [reply, say(ANSWER)],
  judge(seen) {
    if (seen.result.failed) return error(seen.result.message);
    const shown = results.filter((text) => transcript(seen.requests.at(-1)).includes(text));
    if (seen.runs.length === results.length && shown.length === results.length) return answered(seen);
    // Asking the model again does not help: the server will repeat its quirk.
    const bounced = toolMessages(seen).find((message) => !results.some((text) => message.includes(text)));
    if (bounced) return error(`bounced to the model: ${show(bounced)}`);
    return silent(
      `${seen.runs.length}/${results.length} ran, model saw ${shown.length}, returned ${show(seen.result.text)}`,
    );
  },
});

const BOTH = ['sunny in Paris', 'sunny in Oslo'];
const streamedPair = (first, second) =>
  stream(
    [
      ...callDeltas({ index: 0, id: first, name: 'weather', args: PARIS }),
      ...callDeltas({ index: 1, id: second, name: 'weather', args: OSLO }),
    ],
    'tool_calls',
  );
// Servers that get the index wrong send each call whole, with its own id.
const wholePair = (index) =>
  stream(
    [PARIS, OSLO].map((args) => ({
      tool_calls: [
        {
          index,
          id: `call_${args.city}`,
          type: 'function',
          function: { name: 'weather', arguments: JSON.stringify(args) },
        },
      ],
    })),
    'tool_calls',
  );

let polls = 0;

export default [
  corrected('malformed-args', call('weather', '{"city": <unknown>}')),
  corrected('schema-mismatch', call('weather', { town: 'Rome' })),
  corrected('unknown-tool', call('get_forecast', PARIS)),
  understood('empty-args', call('clock', ''), ['12:00']),
  understood('duplicate-ids', streamedPair('call_same', 'call_same'), BOTH),
  understood('missing-ids', streamedPair(undefined, undefined), BOTH),
  understood('all-index-0', wholePair(0), BOTH),
  understood('no-index', wholePair(undefined), BOTH),
  understood('stop-with-calls', call('weather', PARIS, 'stop'), ['sunny in Paris']),
  {
    // Expected: raising the step limit for long tasks does not buy a runaway bill. The same call with
    // the same result stops within 20 repeats, and the user is told.
    id: 'repeat-forever',
    script: [call('weather', PARIS)],
    judge({ result, requests, runs }) {
      if (runs.length > 20 || requests.length > 22)
        return error(`${requests.length} requests, ${runs.length} tool runs`);
      return result.failed || result.text ? best() : silent('stopped with an empty answer');
    },
  },
  {
    // Expected: the counterpart of the above. The same call with changing results is progress.
    id: 'long-poll',
    probe: () => `${++polls * 4}% done`,
    script: [...Array(25).fill(call('probe', { job: 'build' })), say(ANSWER)],
    judge: (seen) =>
      seen.result.failed || seen.runs.length === 25 ? answered(seen) : silent(`${seen.runs.length}/25 polls`),
  },
];
