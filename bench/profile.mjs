// Sums a CPU profile from `run.mjs --profile DIR` by whose code was running. Usage: node profile.mjs FILE.cpuprofile
import { readFileSync } from 'node:fs';

const OWNERS = [
  [/agent-base\/dist\/providers/, 'provider, with JSON parsing'],
  [/agent-base\/dist/, 'kernel'],
  [/node_modules/, 'libraries'],
  [/^node:internal\/(process\/task_queues|timers)|^node:timers/, "Node's task queues and timers"],
  [/^node:/, "Node's HTTP, sockets and streams"],
  [/garbage collector/, 'garbage collector'],
  [/./, 'other'],
];

const { nodes, samples, timeDeltas } = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const frames = new Map(nodes.map(({ id, callFrame }) => [id, callFrame.url || callFrame.functionName]));
const totals = new Map();
let idleFor = 0;
let measuring = false;
for (const [index, id] of samples.entries()) {
  const frame = frames.get(id);
  const idle = frame === '(idle)' || frame === '(program)';
  // The worker rests for 300 ms between its warm-up and the measured window.
  idleFor = idle ? idleFor + timeDeltas[index] : 0;
  measuring ||= idleFor > 200_000;
  if (idle || !measuring) continue;
  const [, owner] = OWNERS.find(([pattern]) => pattern.test(frame)) ?? OWNERS.at(-1);
  totals.set(owner, (totals.get(owner) ?? 0) + 1);
}
const all = [...totals.values()].reduce((sum, count) => sum + count);
for (const [owner, count] of [...totals].sort((a, b) => b[1] - a[1])) {
  console.log(`${((100 * count) / all).toFixed(0).padStart(3)}% ${owner}`);
}
