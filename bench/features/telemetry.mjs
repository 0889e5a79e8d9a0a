// What each kind of telemetry adds to the CPU time of a step, over HTTP to a mock that answers at once.
// Set-ups take turns run by run, and each figure is the median of the rounds' ratios to a bare agent.
import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { auditLog, openTelemetry, toolHistory } from '../../packages/telemetry/dist/index.js';
import { agentWorks } from '../lib/agent-works.mjs';
import { median } from '../lib/report.mjs';
import { startMock } from '../lib/sample.mjs';
import { SYSTEM, toolDescription, toolName, toolResult, toPrompt } from '../lib/script.mjs';

const require = createRequire(new URL('../../packages/telemetry/package.json', import.meta.url));
const { TracerProvider } = require('@opentelemetry/sdk-trace');
const directory = mkdtempSync(join(tmpdir(), 'telemetry-bench-'));
const mock = await startMock();
const CALLS = 20;

async function cpuMs(work) {
  const from = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(from);
  return (user + system) / 1000;
}

async function compare(label, sizes, setUps, rounds, runs) {
  const plan = { tools: 1, calls: CALLS, deltas: 20, latencyMs: 0, paceMs: 0, ...sizes };
  const execute = (args) => toolResult(plan, toolName(0), args);
  const tools = [{ name: toolName(0), description: toolDescription(0), execute }];
  const options = {
    baseURL: mock.baseURL,
    apiKey: 'unused',
    model: 'bench-model',
    system: SYSTEM,
    maxSteps: 99,
    tools,
  };
  const all = Object.entries({ bare: [], ...setUps }).map(([name, use]) => {
    return { name, use, run: agentWorks({ use })(options), ms: Array(rounds + 1).fill(0) };
  });
  for (let round = 0; round <= rounds; round++) {
    for (let id = 0; id < runs; id++) {
      for (const { run, ms } of id % 2 ? all : all.toReversed()) {
        ms[round] += await cpuMs(() => run(toPrompt({ ...plan, id }), () => {}));
      }
    }
    for (const { use, ms } of all) ms[round] += await cpuMs(() => use[0]?.close?.());
  }
  // The first round warms up.
  const [bare, ...rest] = all.map(({ name, ms }) => ({ name, ms: ms.slice(1) }));
  const added = ({ name, ms }) => `${name} ${(100 * median(ms.map((one, n) => one / bare.ms[n] - 1))).toFixed(1)}%`;
  const step = (1000 * median(bare.ms)) / (runs * (CALLS + 1));
  console.log(`${label}: bare ${step.toFixed(0)} µs; ${rest.map(added).join(', ')}`);
}

console.log(`Node ${process.version}, ${cpus()[0].model}`);
const history = () => ({ history: [toolHistory({ file: join(directory, 'calls.jsonl') })] });
const usual = { resultBytes: 2048, argBytes: 16 };
await compare('2 KB results', usual, history(), 11, 80);
await compare('40 KB results, 10 KB arguments', { resultBytes: 40_000, argBytes: 10_000 }, history(), 5, 16);
const others = {
  spans: [openTelemetry({ tracerProvider: new TracerProvider() })],
  audit: [auditLog({ file: join(directory, 'steps.jsonl') })],
};
await compare('2 KB results', usual, others, 3, 10);

for (const records of [10_000, 100_000]) {
  const audit = auditLog({ file: join(directory, `${records}.jsonl`) });
  await Promise.all(Array.from({ length: records }, (_, order) => audit.note('refund', { order })));
  console.log(`verify ${records} records: ${(await cpuMs(() => audit.verify())).toFixed(0)} ms`);
}
mock.stop();
rmSync(directory, { recursive: true });
