// askMany over 10,000 documents against a mock that enforces rate limits: whole, then killed halfway and restarted.
// The mock is this process, and each batch is a child.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { resolveModel } from '../../packages/agent-base/dist/providers/index.js';
import { Focus } from '../../packages/focus/dist/index.js';

const DOCUMENTS = 10_000;
const BAD = 1234;
const CONCURRENCY = 32;
const LATENCY_MS = 30;
const schema = { type: 'object', properties: { number: { type: 'integer' } }, required: ['number'] };

function* documents() {
  for (let n = 0; n < DOCUMENTS; n++) yield `Document ${n}. ${'Some words. '.repeat(100 + (n % 200))}`;
}

async function batch({ baseURL, ...options }) {
  const focus = new Focus(resolveModel('compatible/mock', { baseURL }), 'Give the number.');
  const report = { right: 0, failed: [], restored: 0, heapMB: [] };
  const onProgress = ({ done, restored }) => {
    report.restored = restored;
    if (done % 2500 !== 0) return;
    globalThis.gc();
    report.heapMB.push((process.memoryUsage().heapUsed / 1e6).toFixed(1));
  };
  for await (const item of focus.askMany(documents(), schema, { ...options, concurrency: CONCURRENCY, onProgress })) {
    if (item.error) report.failed.push(`${item.index} (${item.error.code})`);
    else if (item.result.number === item.index) report.right++;
  }
  process.send(report, () => process.exit());
}

/** Each limit is a bucket that holds one second's worth. */
async function startMock({ requestsPerMinute = 1e9, tokensPerMinute = 1e12 }, onPaid) {
  const perSecond = { requests: requestsPerMinute / 60, tokens: tokensPerMinute / 60 };
  const left = { ...perSecond };
  const tally = { requests: 0, tokens: 0, refused: 0, first: 0, last: 0 };
  const server = createServer(async (request, response) => {
    const raw = await text(request).catch(() => '');
    if (!raw) return;
    const now = performance.now();
    const cost = { requests: 1, tokens: Math.ceil(raw.length / 3.5) + 10 };
    for (const key in left)
      left[key] = Math.min(perSecond[key], left[key] + (perSecond[key] * (now - tally.last)) / 1000);
    tally.first ||= now;
    tally.last = now;
    if (left.requests < cost.requests || left.tokens < cost.tokens) {
      tally.refused++;
      return response.writeHead(429, { 'retry-after': '1' }).end('{"error":{"message":"Rate limit."}}');
    }
    for (const key in left) {
      left[key] -= cost[key];
      tally[key] += cost[key];
    }
    onPaid?.(tally.requests);
    const number = Number(/Document (\d+)/.exec(raw)[1]);
    const content = number === BAD ? 'No idea.' : JSON.stringify({ number });
    const usage = { prompt_tokens: cost.tokens - 10, completion_tokens: 10 };
    await sleep(LATENCY_MS);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(
      `data: ${JSON.stringify({ choices: [{ delta: { content }, finish_reason: 'stop' }], usage })}\n\ndata: [DONE]\n\n`,
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { baseURL: `http://127.0.0.1:${server.address().port}/v1`, tally, perSecond, close: () => server.close() };
}

const start = (options) => fork(import.meta.filename, [JSON.stringify(options)], { execArgv: ['--expose-gc'] });

async function main() {
  for (const [key, limits] of [
    ['requests', { requestsPerMinute: 30_000 }],
    ['tokens', { tokensPerMinute: 25_000_000 }],
  ]) {
    const { baseURL, tally, perSecond, close } = await startMock(limits);
    const [{ right, failed, heapMB }] = await once(start({ baseURL, ...limits }), 'message');
    const share = tally[key] / ((tally.last - tally.first) / 1000) / perSecond[key];
    console.log(`${JSON.stringify(limits)}: ${(100 * share).toFixed(1)}% of the limit, ${tally.refused} refused`);
    console.log(`  ${right} right, failed: ${failed}; heap after each quarter: ${heapMB.join(', ')} MB`);
    close();
  }

  const directory = mkdtempSync(join(tmpdir(), 'focus-bench-'));
  const { baseURL, tally, close } = await startMock({}, (paid) => paid === DOCUMENTS / 2 && victim.kill('SIGKILL'));
  const options = { baseURL, checkpoint: join(directory, 'answers.ndjson') };
  const victim = start(options);
  await once(victim, 'exit');
  const [{ right, restored }] = await once(start(options), 'message');
  // The bad document takes two re-asks.
  const twice = tally.requests - DOCUMENTS - 2;
  console.log(
    `killed halfway: ${right} right, ${restored} restored, ${twice} paid for twice, at most ${CONCURRENCY} in flight`,
  );
  close();
  rmSync(directory, { recursive: true });
}

await (process.argv[2] ? batch(JSON.parse(process.argv[2])) : main());
