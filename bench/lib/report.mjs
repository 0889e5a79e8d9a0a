import { workloads } from './workloads.mjs';

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

// Medians of every field. One wrong sample fails the cell; capped samples count as infinitely slow.
export function summarise(name, samples) {
  const failed = samples.find((sample) => sample.error);
  if (failed) return failed;
  const { score, plan } = workloads[name];
  const scores = samples.map((sample) => (sample.over ? Infinity : score(sample, plan)));
  if (median(scores) === Infinity) return samples.find((sample) => sample.over);
  const done = samples.filter((sample) => !sample.over);
  const medians = Object.keys(done[0]).map((key) => [key, median(done.map((sample) => sample[key]))]);
  return { ...Object.fromEntries(medians), score: median(scores), scores };
}

const show = (value) => (value >= 100 ? value.toFixed(0) : value.toPrecision(3));

export function printTable(name, cells, peerNames, capSeconds) {
  const { unit, growth, cold } = workloads[name];
  const best = Math.min(...peerNames.map((peer) => cells[peer]?.score ?? Infinity));
  const columns = {
    [unit]: (cell) => show(cell.score),
    [`${peerNames.length > 1 ? 'best peer' : peerNames[0]} ÷ this`]: (cell) =>
      best < Infinity ? `${(best / cell.score).toFixed(2)}x` : '-',
    range: (cell) => `${show(Math.min(...cell.scores))}-${show(Math.max(...cell.scores))}`,
    n: (cell) => cell.scores.length,
    'CPU ms': (cell) => show(cell.cpuMs),
    'wall ms': (cell) => show(cell.wallMs),
    'RSS MB': (cell) => show(cell.rssMB),
    ...(cold && { 'minus bare node': (cell) => (cell.wallMs - cells['bare-node'].wallMs).toFixed(0) }),
    ...(growth && { 'first→last tenth': (cell) => `${show(cell.firstTenthMs)}→${show(cell.lastTenthMs)}` }),
  };
  const status = ({ over, requests, due, cpuSeconds = '?', error }) =>
    over ? `over ${capSeconds} s (${requests}/${due} requests, ${cpuSeconds} s CPU)` : `FAILED: ${error}`;
  const header = [name, ...Object.keys(columns)];
  const rows = Object.entries(cells)
    .sort(([, a], [, b]) => (a.score ?? Number.MAX_VALUE) - (b.score ?? Number.MAX_VALUE))
    .map(([contender, cell]) => [
      contender,
      ...(cell.scores ? Object.values(columns).map((f) => f(cell)) : [status(cell)]),
    ]);
  const full = [header, ...rows.filter((row) => row.length === header.length)];
  const width = header.map((_, i) => Math.max(i ? 0 : 22, ...full.map((row) => String(row[i]).length)));
  for (const row of [header, ...rows])
    console.log(
      row
        .map((value, i) => String(value).padEnd(width[i]))
        .join('  ')
        .trimEnd(),
    );
  console.log();
}
