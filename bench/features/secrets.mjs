// The CPU time of one call under maskSecrets(), by the number of folders and the size of the result.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { callTool, defineTool } from '../../packages/agent-base/dist/index.js';
import { maskSecrets } from '../../packages/guard/dist/secrets/index.js';

const LINE = 'src/a.ts:12: const value = compute(other);\n';
const variables = Array.from({ length: 30 }, (_, n) => `K${n}_TOKEN=madeUp${n}x${(n * 7919).toString(36)}Value`);

async function cpuOf(mask, bytes, readOnly = false) {
  const text = LINE.repeat(bytes / LINE.length);
  const tool = defineTool({
    name: 'read',
    description: '',
    input: { type: 'object' },
    annotations: { readOnly },
    execute: () => text,
  });
  const before = process.cpuUsage();
  await callTool(tool, {}, { use: [mask] });
  const { user, system } = process.cpuUsage(before);
  return Math.round((user + system) / 1000);
}

console.log(
  '| Folders | First call, ms | 50 kB result, ms | 500 kB result, ms | 50 kB, read-only, ms |\n|---:|---:|---:|---:|---:|',
);
for (const count of [200, 2000, 20_000]) {
  const root = mkdtempSync(join(tmpdir(), 'secrets-'));
  for (let n = 0; n < count; n++) mkdirSync(join(root, `p${n % 40}`, `d${n}`), { recursive: true });
  writeFileSync(join(root, '.env'), variables.join('\n'));
  // A folder that has only just changed is listed again.
  await sleep(100);
  const mask = maskSecrets({ folders: [root], env: {} });
  const row = [count.toLocaleString('en-US'), await cpuOf(mask, 100)];
  for (const [bytes, readOnly] of [[50_000], [500_000], [50_000, true]]) {
    const times = [];
    for (let round = 0; round < 7; round++) times.push(await cpuOf(mask, bytes, readOnly));
    row.push(times.sort((a, b) => a - b)[3]);
  }
  console.log(`| ${row.join(' | ')} |`);
  rmSync(root, { recursive: true });
}
