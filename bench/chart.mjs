// Draws the results of `run.mjs --json FILE` as an SVG. Usage: node chart.mjs FILE > chart.svg
import { readFileSync } from 'node:fs';
import { peers } from './lib/registry.mjs';

const { results } = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const [LEFT, BAR, ROW, TOP] = [130, 480, 46, 44];
const COLOURS = { ours: '#0b6bcb', floor: '#9fb3c8', peer: '#d9822b' };

const text = (x, y, content, anchor = 'start') => `<text x="${x}" y="${y}" text-anchor="${anchor}">${content}</text>`;
const bar = (x, y, width, kind) =>
  `<rect x="${x}" y="${y}" width="${width.toFixed(1)}" height="11" fill="${COLOURS[kind]}"/>`;

const rows = Object.entries(results).flatMap(([workload, cells], row) => {
  const finished = Object.keys(peers).filter((name) => cells[name]?.score);
  const [best] = finished.sort((a, b) => cells[a].score - cells[b].score);
  const share = (name) => cells[name].score / cells[best].score;
  const y = TOP + row * ROW;
  return [
    text(LEFT - 10, y + 22, workload, 'end'),
    bar(LEFT, y, BAR, 'peer'),
    text(LEFT + BAR + 6, y + 10, best),
    bar(LEFT, y + 12, BAR * share('agent-works'), 'ours'),
    text(Math.round(LEFT + BAR * share('agent-works')) + 6, y + 22, `${(1 / share('agent-works')).toFixed(1)}x less`),
    bar(LEFT, y + 24, BAR * share('floor-http'), 'floor'),
  ];
});
const legend = Object.entries({ peer: 'best peer', ours: 'agent-works', floor: 'bare hand-written loop' }).flatMap(
  ([kind, label], i) => [bar(LEFT + i * 120, 14, 11, kind), text(LEFT + i * 120 + 16, 24, label)],
);
const size = `width="${LEFT + BAR + 110}" height="${TOP + Object.keys(results).length * ROW}"`;
console.log(`<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="12" fill="#1f2933">
<title>Cost of each workload as a share of the best peer's</title>
<rect width="100%" height="100%" fill="#fff"/>
${[...legend, ...rows].join('\n')}
</svg>`);
