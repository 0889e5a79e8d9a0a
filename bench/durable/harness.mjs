// Runs each contender in a process of its own. They take turns, so that a change in the machine's load meets them all.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startModel } from './model.mjs';

// eve's build would fetch a catalogue of models.
const NODE_OPTIONS = `--no-warnings --import=${import.meta.resolve('../lib/loopback-only.mjs')}`;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function start(name, setup, model) {
  const folder = mkdtempSync(join(tmpdir(), 'durable-bench-'));
  const spare = await startModel();
  const place = { url: `http://127.0.0.1:${model.address().port}/v1`, folder, port: spare.address().port };
  spare.close();
  const quiet = { EVE_TELEMETRY_DISABLED: '1', MASTRA_TELEMETRY_DISABLED: '1' };
  const child = fork(join(import.meta.dirname, 'process.mjs'), [JSON.stringify({ ...setup, ...place })], {
    env: { PATH: process.env.PATH, HOME: folder, NODE_OPTIONS, ...quiet },
    stdio: [0, 'ignore', 2, 'ipc'],
  });
  const exit = once(child, 'exit').then(() => rmSync(folder, { recursive: true }));
  async function answer() {
    const [message] = (await Promise.race([once(child, 'message'), exit])) ?? [];
    if (!message) throw new Error(`${name} exited.`);
    return message;
  }
  await answer();
  return {
    async run(prompt, times) {
      const before = model.finished;
      child.send({ prompt, times });
      const samples = await answer();
      if (model.finished !== before + times) throw new Error(`${name} did not finish "${prompt}".`);
      return samples;
    },
    stop: () => child.kill('SIGKILL') && exit,
  };
}

/**
 * Gives the median CPU ms of a run, by contender and prompt. A workload is `{ prompt, times, rounds }`, and one with
 * `isWarmUp` is not kept. A set-up's `skips` lists prompts to leave out. ONLY picks contenders by a regular expression.
 */
export async function compare(setups, workloads) {
  const model = await startModel();
  const running = [];
  for (const [name, setup] of Object.entries(setups).filter(([one]) => one.match(process.env.ONLY))) {
    running.push({ name, skips: setup.skips ?? [], samples: {}, ...(await start(name, setup, model)) });
  }
  for (const { prompt, times = 1, rounds = 1, isWarmUp } of workloads) {
    for (let round = 0; round < rounds; round++) {
      for (const { run, samples } of running.filter(({ skips }) => !skips.includes(prompt))) {
        const taken = await run(prompt, times);
        if (!isWarmUp) samples[prompt] = [...(samples[prompt] ?? []), ...taken];
      }
    }
  }
  for (const { stop } of running) await stop();
  model.close();
  return Object.fromEntries(running.map(({ name, samples }) => [name, mapValues(samples, median)]));
}

export function mapValues(object, change) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
}

export function printTable(rows) {
  console.table(mapValues(rows, (row) => mapValues(row, (ms) => Number(ms.toPrecision(2)))));
}

/** For each column, how many times less `own` takes than the best of `peers`. */
export function printRatios(rows, own, peers, target) {
  for (const [column, ms] of Object.entries(rows[own] ?? {})) {
    const [best] = peers.filter((name) => rows[name]?.[column]).sort((a, b) => rows[a][column] - rows[b][column]);
    const ratio = best && (rows[best][column] / ms).toFixed(1);
    if (best) console.log(`${own}, ${column}: ${ratio} times less than ${best} (target: ${target})`);
  }
}
