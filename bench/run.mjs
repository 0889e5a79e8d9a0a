// Runs workloads × contenders, interleaved, each sample in a fresh process. See README.md.
import { writeFileSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { basename, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { makeCertificate } from './lib/certificate.mjs';
import { floors, ours, peers, pinned, variants } from './lib/registry.mjs';
import { printTable, summarise } from './lib/report.mjs';
import { sample, sampleBare, startMock } from './lib/sample.mjs';
import { workloads } from './lib/workloads.mjs';

const { values: opts } = parseArgs({
  options: {
    only: { type: 'string', default: '' },
    adapter: { type: 'string', multiple: true, default: [] },
    json: { type: 'string' },
    rounds: { type: 'string', default: '5' },
    cap: { type: 'string', default: '60' },
    budget: { type: 'string', default: '60' },
    profile: { type: 'string' },
    variants: { type: 'boolean' },
    tls: { type: 'boolean' },
  },
});

const builtIn = opts.variants ? [ours[0], ...variants] : [...ours, ...Object.keys(peers), ...floors];
const only = opts.only.split(',').filter(Boolean);
const unknown = only.filter((name) => !builtIn.includes(name) && !(name in workloads));
if (unknown.length) {
  console.error(`Unknown name: ${unknown}\nWorkloads: ${Object.keys(workloads)}\nContenders: ${builtIn}`);
  process.exit(2);
}
const select = (names) =>
  names.some((name) => only.includes(name)) ? names.filter((name) => only.includes(name)) : names;

const contenders = [
  ...select(builtIn).map((name) => [
    name,
    new URL(`./contenders/${name.replace(/\?|$/, '.mjs$&')}`, import.meta.url).href,
  ]),
  ...opts.adapter.map((path) => [`+${basename(path, '.mjs')}`, pathToFileURL(resolve(path)).href]),
];

async function measure(mock, workload) {
  const entries = workloads[workload].cold ? [...contenders, ['bare-node']] : contenders;
  const samples = Object.fromEntries(entries.map(([name]) => [name, []]));
  for (let round = 0; round < Number(opts.rounds); round++) {
    // Rotating the order keeps drift in machine load from favouring anyone.
    for (let i = 0; i < entries.length; i++) {
      const [name, url] = entries[(i + round) % entries.length];
      const spentMs = samples[name].reduce((sum, taken) => sum + (taken.processMs ?? Infinity), 0);
      if (spentMs > opts.budget * 1000) continue;
      const nodeArgs = opts.profile
        ? ['--cpu-prof', `--cpu-prof-dir=${opts.profile}`, `--cpu-prof-name=${workload}.${name}.cpuprofile`]
        : [];
      samples[name].push(
        await (url ? sample(mock, url, workload, { capMs: opts.cap * 1000, nodeArgs }) : sampleBare()),
      );
    }
  }
  return Object.fromEntries(Object.entries(samples).map(([name, taken]) => [name, summarise(workload, taken)]));
}

const report = {
  node: process.version,
  cpu: `${cpus().length} × ${cpus()[0].model}`,
  versions: pinned,
  load: {},
  results: {},
};
const mock = await startMock(opts.tls ? makeCertificate() : undefined);
try {
  for (const workload of select(Object.keys(workloads))) {
    const cells = await measure(mock, workload);
    report.results[workload] = cells;
    report.load[workload] = loadavg()[0];
    printTable(workload, cells, opts.variants ? [ours[0]] : Object.keys(peers), opts.cap);
    if (opts.json) writeFileSync(opts.json, `${JSON.stringify(report, null, 2)}\n`);
    if (Object.values(cells).some((cell) => cell.error)) process.exitCode = 1;
  }
} finally {
  mock.stop();
}
