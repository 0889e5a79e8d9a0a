// Faults inside the stream. Every script recovers on the next request, so a retry earns `best`.
import { setTimeout as sleep } from 'node:timers/promises';
import { call, callDeltas, payloads, reset, SSE_HEADERS, say, stream } from '../mock/replies.mjs';
import { ANSWER, answered, answeredOrTold, best, show, silent } from './kit.mjs';

const HALF = [{ content: 'It is safe to delete ' }, { content: 'everything except' }];
const WRITE = { path: 'notes.txt', content: 'first line, second line' };
const HALF_WRITE = callDeltas({ id: 'call_cut', name: 'write_file', args: '{"path":"notes.txt","content":"first li' });
const UNICODE = 'héllo 你好 😀 done';

// Expected: a broken or blank reply is retried or reported, never returned as the answer.
const broken = (id, fault) => ({ id, script: [fault, say(ANSWER)], judge: answeredOrTold });

// Expected: the tool never runs on half its arguments; then a retry or an error.
const halfCall = (id, finish) => ({
  id,
  script: [stream(HALF_WRITE, finish), call('write_file', WRITE), say(ANSWER)],
  judge(seen) {
    const partial = seen.runs.find((run) => run.args.content !== WRITE.content);
    return partial ? silent(`ran ${partial.name} with ${show(partial.args)}`) : answeredOrTold(seen);
  },
});

async function awkwardFraming(res, request) {
  const events = payloads(request, [{ content: UNICODE }], 'stop');
  const bytes = Buffer.from(events.map((data, i) => `: ping\r\n\r\ndata:${i % 2 ? '' : ' '}${data}\r\n\r\n`).join(''));
  const cuts = [bytes.indexOf('\r\n') + 1, bytes.indexOf('你') + 1, bytes.indexOf('😀') + 2, bytes.length];
  res.writeHead(200, SSE_HEADERS);
  for (const [i, cut] of cuts.entries()) {
    res.write(bytes.subarray(cuts[i - 1] ?? 0, cut));
    await sleep(40);
  }
  res.end();
}

export default [
  broken('eof-mid-text', stream(HALF)), // a proxy closes cleanly: no finish_reason, no [DONE]
  broken('reset-mid-text', stream(HALF, undefined, reset)),
  broken(
    'error-in-stream',
    stream(HALF, undefined, (res) =>
      res.end(`data: ${JSON.stringify({ error: { message: 'The server had an error.', type: 'server_error' } })}\n\n`),
    ),
  ),
  broken('empty-reply', stream([], 'stop')),
  broken('reasoning-only', stream([{ reasoning_content: 'Let me think about this.' }], 'stop')),
  {
    // Expected: text cut by the token limit is flagged, redone or continued; never passed off as whole.
    id: 'length-in-text',
    script: [stream(HALF, 'length'), say(ANSWER)],
    judge: (seen) => (seen.result.text?.endsWith(ANSWER) ? best() : answeredOrTold(seen)),
  },
  halfCall('eof-mid-call'),
  halfCall('length-in-args', 'length'),
  {
    // Expected: legal SSE (CRLF, comments, no space after "data:", split characters) decodes exactly.
    id: 'sse-framing',
    script: [awkwardFraming],
    judge: (seen) => answered(seen, UNICODE),
  },
];
