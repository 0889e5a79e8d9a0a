// The CPU of a stored chat turn through agentHandler, beside Mastra's server, and the memory of idle streams.
// Needs `npm install` in bench/, Node 24, and a limit of more than 5,000 open files.
// The idle streams' sessions are files, or with DATABASE_URL, in that database, which should be a scratch one.
// Usage: node bench/features/server.mjs [all | turns | idle] [SCALE]
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, get } from 'node:http';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { FORMAT_VERSION } from '../../packages/agent-base/dist/index.js';
import { fileStore, postgresStore } from '../../packages/sessions/dist/index.js';

const [part = 'all', scale = 1] = process.argv.slice(2);
const [WARM_UP, THREADS, STREAMS] = [40, 40, 5000].map((count) => Math.ceil(count * scale));
const [TURNS, WORDS] = [5, 100];
const IDLE_MS = 10_000;
/** On a large machine V8 lets its young generation alone grow to 134 MB. These are limits for a small container. */
const SMALL_HEAP = ['--max-semi-space-size=1', '--max-old-space-size=128'];

/** Answers a message with one call, and its result with many deltas. */
let longestRequest = 0;
const model = createServer(async (request, response) => {
  const { messages } = await json(request);
  longestRequest = Math.max(longestRequest, messages.length);
  const send = (delta, finish_reason) =>
    response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  const call = {
    index: 0,
    id: crypto.randomUUID(),
    type: 'function',
    function: { name: 'look', arguments: '{"order":"A-1"}' },
  };
  if (messages.at(-1).role !== 'tool') send({ role: 'assistant', tool_calls: [call] }, 'tool_calls');
  else {
    for (let word = 0; word < WORDS; word++) await setImmediate(send({ content: 'word ' }));
    send({ content: 'Goodbye.' }, 'stop');
  }
  response.end('data: [DONE]\n\n');
});
await once(model.listen(0, '127.0.0.1'), 'listening');

async function withServer(name, measure, execArgv = []) {
  const directory = mkdtempSync(join(tmpdir(), 'bench-server-'));
  const baseURL = `http://127.0.0.1:${model.address().port}/v1`;
  const env = { ...process.env, MASTRA_TELEMETRY_DISABLED: '1' };
  const child = fork(new URL('server-process.mjs', import.meta.url), [name, directory, baseURL], { env, execArgv });
  const usage = async () => child.send('usage') && (await once(child, 'message'))[0];
  try {
    const [port] = await once(child, 'message');
    return await measure({ url: `http://127.0.0.1:${port}`, usage, directory });
  } finally {
    if (child.kill()) await once(child, 'exit');
    rmSync(directory, { recursive: true });
  }
}

/** Each is sent only the newest message, and has the rest from its store. */
const REQUESTS = {
  'agent-works': (threadId, message) => ['/', { threadId, runId: message.id, messages: [message] }],
  mastra: (thread, message) => [
    '/api/agents/bench/stream',
    { messages: [message], memory: { thread, resource: thread } },
  ],
};

function cpuOfTurn(name) {
  return withServer(name, async ({ url, usage }) => {
    async function converse(thread) {
      longestRequest = 0;
      for (let turn = 0; turn < TURNS; turn++) {
        const [path, body] = REQUESTS[name](thread, {
          id: crypto.randomUUID(),
          role: 'user',
          content: 'Where is A-1?',
        });
        const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
        const text = await (await fetch(url + path, init)).text();
        if (!/delivered.*Goodbye/s.test(text)) throw new Error(`${name} did not finish: ${text.slice(-300)}`);
      }
      if (longestRequest < 4 * TURNS) throw new Error(`${name} did not send the stored history.`);
    }
    for (let n = 0; n < WARM_UP; n++) await converse(`warm-${n}`);
    const before = await usage();
    for (let n = 0; n < THREADS; n++) await converse(`thread-${n}`);
    return ((await usage()).cpuMs - before.cpuMs) / (THREADS * TURNS);
  });
}

/** Each stream follows a session of its own, whose run is under way elsewhere and silent. */
async function idleStreams(label, { url, usage, directory }, isStored) {
  const { DATABASE_URL } = process.env;
  const store = DATABASE_URL ? postgresStore(DATABASE_URL) : fileStore(directory);
  const ids = Array.from({ length: STREAMS }, () => crypto.randomUUID());
  const stamp = { v: FORMAT_VERSION, at: Date.now() };
  const input = { ...stamp, type: 'input', source: 'user', content: [{ type: 'text', text: 'Where is A-1?' }] };
  for (const id of isStored ? ids : [])
    await store.append(id, [{ ...stamp, type: 'start', key: 'm', owner: id }, input], { at: 0 });
  let open = 0;
  async function connect() {
    for (let id = ids.pop(); id; id = ids.pop()) {
      const [response] = await once(get(`${url}/sessions/${id}/stream`), 'response');
      if (response.statusCode !== 200) throw new Error(`A stream got ${response.statusCode}.`);
      open++;
      response
        .on('close', () => open--)
        .on('error', () => {})
        .resume();
    }
  }
  const empty = await usage();
  await Promise.all(Array.from({ length: 20 }, connect));
  const full = await usage();
  await setTimeout(IDLE_MS);
  const idle = await usage();
  await store.close?.();
  const memory = `${full.mb.toFixed(0)} MB resident, ${idle.mb.toFixed(0)} MB after ${IDLE_MS / 1000} s, ${(idle.mb - empty.mb).toFixed(0)} MB more than with none`;
  console.log(
    `${open} idle streams, ${label}: ${memory}; ${((100 * (idle.cpuMs - full.cpuMs)) / IDLE_MS).toFixed(1)}% of a core`,
  );
}

console.log(`Node ${process.version}, ${cpus()[0].model}.`);
if (part !== 'idle') {
  const [ours, theirs] = [await cpuOfTurn('agent-works'), await cpuOfTurn('mastra')];
  console.log(
    `CPU ms a stored turn: agent-works ${ours.toFixed(1)}, Mastra ${theirs.toFixed(1)}, ${(ours / theirs).toFixed(2)}x (target 0.25)`,
  );
}
if (part !== 'turns') {
  console.log('Target for 5,000 idle streams: 200 MB. `bare` is the HTTP server with streams that do nothing.');
  for (const [heap, flags] of [
    ['small heap', SMALL_HEAP],
    ['default heap', []],
  ]) {
    for (const name of ['bare', 'client-only']) {
      const label = `${name === 'bare' ? name : 'agent-works'}, ${heap}`;
      await withServer(name, (server) => idleStreams(label, server, name !== 'bare'), flags);
    }
  }
}
model.close();
