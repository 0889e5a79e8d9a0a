// Runs that start at once against a server with a rate limit: how many finish, and their requests and time against the
// fewest possible. `node rate-limits.mjs [PART-OF-NAME]`
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createAgent } from '../../packages/agent-base/dist/index.js';
import { resolveModel } from '../../packages/agent-base/dist/providers/index.js';
import { fixedWindow, slidingWindow, tokenBucket } from '../../packages/agent-base/test/rate-limits.mjs';

const RUNS = 500;
const LIMITS = {
  'bucket, 50 a second': () => tokenBucket(50),
  'fixed window, 50 a second': () => fixedWindow(50),
  'sliding window, 50 a second': () => slidingWindow(50),
  'bucket, 20 a second': () => tokenBucket(20),
  'bucket, 100 a second': () => tokenBucket(100),
  'fixed window, 100 in 5 seconds': () => fixedWindow(100, 5000),
};
const REPLY = 'data: {"choices":[{"delta":{"content":"ok"},"finish_reason":"stop"}]}\n\ndata: [DONE]\n\n';

async function measure(limit, retryAfter) {
  let requests = 0;
  const server = createServer((request, response) =>
    request.resume().on('end', () => {
      requests++;
      if (limit.takes(performance.now())) return response.end(REPLY);
      response.writeHead(429, retryAfter && { 'retry-after': retryAfter }).end('{"error":"Rate limit reached"}');
    }),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const model = resolveModel('compatible/m', { baseURL: `http://127.0.0.1:${server.address().port}/v1` });
  const agent = createAgent({ model });
  const began = performance.now();
  const runs = await Promise.allSettled(Array.from({ length: RUNS }, () => agent.run('Hi')));
  const time = (performance.now() - began) / limit.leastMs(RUNS);
  server.close().closeAllConnections();
  const finished = runs.filter(({ status }) => status === 'fulfilled').length;
  return `${finished} finished, ${(requests / RUNS).toFixed(2)}× the requests, ${time.toFixed(2)}× the time`;
}

for (const [name, create] of Object.entries(LIMITS)) {
  if (!name.includes(process.argv[2] ?? '')) continue;
  for (const retryAfter of ['1', '0', undefined]) {
    console.log(`${name}, retry-after ${retryAfter ?? 'none'}: ${await measure(create(), retryAfter)}`);
  }
}
