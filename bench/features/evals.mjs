// What `evaluate` adds to a scripted trial, and whether its memory grows. TRIALS sets the size; the default is 10,000.
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { createAgent, defineTool } from '../../packages/agent-base/dist/index.js';
import { calledTool, caseFromSession, evaluate, textIncludes } from '../../packages/evals/dist/index.js';

setFlagsFromString('--expose-gc');
const gc = runInNewContext('gc');
const TRIALS = Number(process.env.TRIALS ?? 10_000);

// Unlike `scriptedModel`, this keeps no requests.
const usage = { input: 100, output: 10, cachedInput: 0 };
const call = { type: 'tool-call', id: 'c1', name: 'refund', arguments: '{"order":7}' };
const model = {
  id: 'bench/instant',
  generate: async ({ messages }) => ({
    content: [messages.length === 1 ? call : { type: 'text', text: 'Refunded.' }],
    finish: 'stop',
    usage,
  }),
};
const input = { type: 'object', properties: { order: { type: 'number' } } };
const agent = createAgent({
  model,
  tools: [defineTool({ name: 'refund', description: 'Refunds.', input, execute: () => 'Sent.' })],
});
await agent.run('Refund order 7', { session: 'stored' });
const stubbed = {
  input: 'Refund order 7',
  stubs: { refund: 'Sent.' },
  checks: [calledTool('refund', { order: 7 }), textIncludes('refunded')],
};
const folder = mkdtempSync(join(tmpdir(), 'bench-evals-'));
let files = 0;

const cpuMs = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;

/** CPU for each of `count` trials, without the collections that measure the heap after a tenth and at the end. */
async function measure(run, count) {
  const heap = [];
  let paused = 0;
  const began = cpuMs();
  await run(count, ({ done }) => {
    if (done !== count / 10 && done !== count) return;
    const from = cpuMs();
    gc();
    heap.push(process.memoryUsage().heapUsed / 1e6);
    paused += cpuMs() - from;
  });
  return { ms: (cpuMs() - began - paused) / count, heap };
}

async function bare(count, onProgress) {
  for (let done = 1; done <= count; done++) {
    await agent.run('Refund order 7');
    onProgress({ done });
  }
}

const evaluating = (one, { more = () => ({}), casesOf = () => 10 } = {}) =>
  async function run(count, onProgress) {
    const cases = Array.from({ length: casesOf(count) }, (_, at) => ({ ...one, name: `case ${at}` }));
    const prices = { [model.id]: { input: 1, output: 1 } };
    const { agents } = await evaluate({
      agents: { agent },
      cases,
      trials: count / cases.length,
      prices,
      onProgress,
      ...more(),
    });
    if (agents.agent.passed + agents.agent.failed !== count) throw new Error('Some trials were not graded.');
  };

const ROWS = {
  'agent.run alone': bare,
  stubs: evaluating(stubbed),
  'a stored session': evaluating(await caseFromSession(agent.store, 'stored')),
  'every trial fails': evaluating({ ...stubbed, checks: [textIncludes('sorry')] }),
  'a case for each trial': evaluating(stubbed, { casesOf: (count) => count }),
  'a cap and a checkpoint': evaluating(stubbed, {
    more: () => ({ maxUsd: 1e6, checkpoint: join(folder, `${files++}.jsonl`) }),
  }),
};

console.log(`${TRIALS} trials of two steps and a call; Node ${process.versions.node}, ${cpus()[0].model}`);
console.log('Targets: under 1 ms of overhead a trial, and a flat heap.\n');
console.log('| Trials | CPU ms a trial | Overhead | Heap MB after a tenth, and at the end |\n|---|---|---|---|');
let floor;
for (const [name, run] of Object.entries(ROWS)) {
  await measure(run, 500);
  const { ms, heap } = await measure(run, TRIALS);
  floor ??= ms;
  console.log(
    `| ${name} | ${ms.toFixed(2)} | ${(ms - floor).toFixed(2)} | ${heap.map((mb) => mb.toFixed(1)).join(', ')} |`,
  );
}
rmSync(folder, { recursive: true });
