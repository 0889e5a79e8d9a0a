// Runs one workload with one adapter and prints one RESULT line.
// Usage: node worker.mjs <adapter URL> <workload> <base URL>
import './loopback-only.mjs';
import { answer, SYSTEM, toolDescription, toolName, toolResult, toPrompt } from './script.mjs';
import { warmupPlan, workloads } from './workloads.mjs';

const [adapterURL, workloadName, baseURL] = process.argv.slice(2);
const workload = workloads[workloadName];

function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

let plan = warmupPlan(workload.plan);
let cpuAtCall = [];
const tools = Array.from({ length: plan.tools }, (_, i) => ({
  name: toolName(i),
  description: toolDescription(i),
  async execute(args) {
    if (workload.growth) cpuAtCall.push(cpuMs());
    return toolResult(plan, toolName(i), args);
  },
}));

const { create } = await import(adapterURL);
const maxSteps = Math.max(plan.calls, workload.plan.calls) + 2;
const run = await create({ baseURL, apiKey: 'unused', model: 'bench-model', system: SYSTEM, tools, maxSteps });

let nextId = 0;
let expected = answer(plan);
async function checkedRun() {
  let text = '';
  let deltas = 0;
  await run(toPrompt({ ...plan, id: nextId++ }), (delta) => {
    text += delta;
    if (delta) deltas++;
  });
  if (text !== expected || deltas !== plan.deltas) throw new Error(`wrong answer (${deltas}/${plan.deltas} deltas)`);
}

for (let i = 0; i < workload.warmups; i++) await checkedRun();
plan = workload.plan;
expected = answer(plan);
cpuAtCall = [];
// Let background compilation from start-up finish outside the measured window.
if (!workload.cold) await new Promise((resolve) => setTimeout(resolve, 300));

const start = workload.cold ? { cpu: 0, wall: 0 } : { cpu: cpuMs(), wall: performance.now() };
if (!workload.cold) console.log('MEASURING');
if (workload.parallel) await Promise.all(Array.from({ length: workload.runs }, checkedRun));
else for (let i = 0; i < workload.runs; i++) await checkedRun();

const result = {
  cpuMs: cpuMs() - start.cpu,
  wallMs: performance.now() - start.wall,
  rssMB: process.resourceUsage().maxRSS / 1024,
  steps: workload.runs * (plan.calls + 1),
};
if (workload.growth) {
  const tenth = plan.calls / 10;
  result.firstTenthMs = (cpuAtCall[tenth] - cpuAtCall[0]) / tenth;
  result.lastTenthMs = (cpuAtCall.at(-1) - cpuAtCall.at(-1 - tenth)) / tenth;
}
process.stdout.write(`RESULT ${JSON.stringify(result)}\n`, () => process.exit());
