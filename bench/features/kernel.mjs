// Whether the kernel's cost grows: with the steps of one run, and with the number of runs.
// Steps are timed on a model that answers at once, which leaves out sending the bytes. Runs go over HTTP.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { createAgent, defineTool } from '../../packages/agent-base/dist/index.js';
import { resolveModel } from '../../packages/agent-base/dist/providers/index.js';
import { plainSchema } from '../lib/floor.mjs';
import { median } from '../lib/report.mjs';
import { startMock } from '../lib/sample.mjs';
import { SYSTEM, toolDescription, toolName, toolResult, toPrompt } from '../lib/script.mjs';

setFlagsFromString('--expose-gc');
const gc = runInNewContext('gc');
const plan = { tools: 1, calls: 1, resultBytes: 2048, argBytes: 16, deltas: 1, latencyMs: 0, paceMs: 0 };
const tool = defineTool({
  name: toolName(0),
  description: toolDescription(0),
  input: plainSchema().json,
  execute: (args) => toolResult(plan, toolName(0), args),
});

/** The time between each request and the next, in microseconds, over one run. */
async function stepTimes(steps) {
  const times = [];
  const usage = { input: 0, output: 0, cachedInput: 0 };
  const model = {
    id: 'bench/instant',
    async generate() {
      const n = times.push(performance.now());
      const json = JSON.stringify({ query: `q${n}`, limit: n, mode: 'fast', tags: [] });
      const part =
        n > steps
          ? { type: 'text', text: 'Done' }
          : { type: 'tool-call', id: `c${n}`, name: tool.name, arguments: json };
      return { content: [part], finish: 'stop', usage };
    },
  };
  await createAgent({ model, tools: [tool], maxSteps: steps + 1 }).run('Go');
  return times.slice(1).map((time, i) => (time - times[i]) * 1000);
}

await stepTimes(5050);
const runs = [];
for (let i = 0; i < 9; i++) runs.push(await stepTimes(5050));
for (const step of [50, 500, 5000]) {
  console.log(`step ${step}: ${median(runs.flatMap((times) => times.slice(step - 25, step + 25))).toFixed(1)} µs`);
}

const mock = await startMock();
const model = resolveModel('openai-chat/bench-model', { baseURL: mock.baseURL, apiKey: 'unused' });
const agent = createAgent({ model, instructions: SYSTEM, tools: [tool] });
const { signal } = new AbortController();
for (let id = 0; id < 100_000; ) {
  await Promise.all(Array.from({ length: 50 }, () => agent.run(toPrompt({ ...plan, id: id++ }), { signal })));
  if (id % 20_000 !== 0) continue;
  gc();
  console.log(`heap after ${id} runs: ${(process.memoryUsage().heapUsed / 2 ** 20).toFixed(1)} MB`);
}
mock.stop();
