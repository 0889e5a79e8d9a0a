// Times a tool through an agent against its library called directly, and a package's import beyond zod.
import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { createAgent, textOf } from '../../packages/agent-base/dist/index.js';
import { scriptedModel } from '../../packages/agent-base/dist/testing/index.js';

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

const clocks = {
  cpu() {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1000;
  },
  wall: () => performance.now(),
};

/** A function that makes one whole run: a reply with the call, the call, and a final reply. */
function throughAgent(tools, name, args) {
  return async () => {
    const model = scriptedModel([{ calls: [{ name, args }] }, 'Done.']);
    await createAgent({ model, tools, approve: () => 'allow-once' }).run('Go.');
    const result = model.requests[1].messages.at(-1);
    if (result.isError) throw new Error(`${name} failed: ${textOf(result.content)}`);
    return textOf(result.content);
  };
}

/**
 * Prints one table row for a small input and one for an input 100 times larger.
 *
 * `prepare(scale)` is called with 1 and with 100, and gives `{ tools, name, args, direct, expect, size }`:
 * the call to make, a function that does the same work with the library alone, text that the result must hold,
 * and a label. Use `clock: 'wall'` where another process does the work, since CPU time leaves that out.
 */
export async function timeTool(label, prepare, { clock = 'cpu', rounds = 15 } = {}) {
  const now = clocks[clock];
  for (const scale of [1, 100]) {
    const { tools, name, args, direct, expect, size } = await prepare(scale);
    const agent = throughAgent(tools, name, args);
    const shown = await agent();
    if (!shown.includes(expect)) throw new Error(`${label}: no ${JSON.stringify(expect)} in ${shown.slice(0, 500)}`);
    const sides = [direct, agent].map((run) => ({ run, times: [] }));
    // The sides alternate so that a busy machine slows both; the first three rounds only warm up.
    for (let round = -3; round < rounds; round++) {
      for (const { run, times } of sides) {
        const start = now();
        await run();
        if (round >= 0) times.push(now() - start);
      }
    }
    const [alone, through] = sides.map(({ times }) => median(times));
    const cells = [label, size, clock, alone.toFixed(2), through.toFixed(2), `${(through / alone).toFixed(2)}x`];
    console.log(`| ${cells.join(' | ')} |`);
  }
}

/** Prints the machine and the head of the table that `timeTool` fills. */
export function printHeader() {
  console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}\n`);
  console.log('| Tool | Input | Clock | Library, ms | Through an agent, ms | Ratio |\n|---|---|---|---|---|---|');
}

/** Prints the CPU time that importing `packages/NAME`, with the kernel, adds to a fresh process that has zod. */
export function timeImport(name, rounds = 7) {
  const cwd = fileURLToPath(new URL(`../../packages/${name}`, import.meta.url));
  const script = `
    await import('zod');
    const before = process.cpuUsage();
    await import('./dist/index.js');
    const { user, system } = process.cpuUsage(before);
    console.log(String((user + system) / 1000));`;
  const sample = () => Number(execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd }));
  console.log(`Importing @x/${name} adds ${median(Array.from({ length: rounds }, sample)).toFixed(1)} ms beyond zod`);
}
