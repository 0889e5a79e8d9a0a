// Fuzzes one target in the current directory, and prints what went wrong. `current` holds the input of a crash or hang.
import { writeFileSync } from 'node:fs';
import { AgentError } from '@x/agent-works';
import { seeded } from '../random.mjs';
import { mutated, swollen } from './mutate.mjs';
import { TARGETS } from './targets.mjs';

/** Under the parsers' own limits. A linear scan of this takes milliseconds, and a quadratic one many seconds. */
const SIZE = 95_000;
const MAX_CPU_MS = 4000;
const MAX_FAULTS = 4;

const { name, seed, rounds } = JSON.parse(process.argv[2]);
const random = seeded(seed);
const { samples, parse } = await TARGETS[name]();
const faults = new Map();
const counts = { values: 0, errors: 0, mostCpuMs: 0 };

async function attempt(input, shown) {
  writeFileSync('current', input);
  const before = process.cpuUsage();
  try {
    await parse(input);
    counts.values++;
  } catch (error) {
    counts.errors++;
    const isClear =
      error instanceof AgentError && !/Cannot read prop|not a function|not iterable|call stack/.test(error.message);
    if (!isClear) faults.set(String(error.cause?.stack ?? error.stack).slice(0, 400), shown);
  }
  const cpuMs = Math.round(process.cpuUsage(before).user / 1000);
  counts.mostCpuMs = Math.max(counts.mostCpuMs, cpuMs);
  if (cpuMs > MAX_CPU_MS) faults.set(`It took ${cpuMs} ms of CPU.`, shown);
}

for (const sample of samples) await attempt(sample, sample);
const accepted = counts.values;
for (let round = 0; round < rounds && faults.size < MAX_FAULTS; round++) {
  const sample = random.pick(samples);
  if (round % 4 === 3) {
    const { input, piece, at } = swollen(sample, random, SIZE);
    await attempt(input, { after: sample.slice(Math.max(0, at - 40), at), piece, end: input.slice(-20) });
  } else {
    const input = mutated(sample, random);
    await attempt(input, input);
  }
}
console.log(JSON.stringify({ accepted, counts, faults: [...faults] }));
