// Every parser, on damaged and on repetitive input, in a process with a cap on time and memory.
// STRESS=20 runs twenty times as many inputs.
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { seed } from '../../../scripts/seed.mjs';
import { WIRES } from '../../agent-base/test/providers/wires.js';
import { TARGETS } from './fuzz/targets.mjs';

const { STRESS } = process.env;
const scale = Number(STRESS ?? 1);
const program = join(import.meta.dirname, `fuzz/dist/${process.pid}.mjs`);
const counts = {};

const stream = (events) =>
  events.map((event) => `data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`).join('');
const usage = { input_tokens: 9, output_tokens: 2 };
const ENDS_WITH_USAGE = {
  chat: [{ choices: [{ delta: {}, finish_reason: 'stop' }], usage: { prompt_tokens: 9, completion_tokens: 2 } }],
  responses: [{ type: 'response.completed', response: { status: 'completed', usage } }],
  anthropic: [{ type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage }, { type: 'message_stop' }],
  gemini: [{ candidates: [{ finishReason: 'STOP' }], usageMetadata: { promptTokenCount: 9, candidatesTokenCount: 2 } }],
};
const wires = Object.entries(WIRES).map(([name, { model, start, call, whole, overloaded }]) => {
  const samples = [[...start('Hi'), ...ENDS_WITH_USAGE[name]], call('{"city":"Oslo"}'), [overloaded]].map(stream);
  return [name, { model, samples: [...samples, JSON.stringify(whole('Hi'))] }];
});

// Some parsers are not exported, so the program is bundled with their source.
beforeAll(async () => {
  await build({
    entryPoints: [join(import.meta.dirname, 'fuzz/run.mjs')],
    outfile: program,
    bundle: true,
    platform: 'node',
    format: 'esm',
    external: ['@x/*'],
    banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
  });
});

test.each(Object.keys(TARGETS))('%s gives a value or a clear error', { timeout: 0 }, async (name) => {
  const cwd = mkdtempSync(join(tmpdir(), `fuzz-${name}-`));
  writeFileSync(join(cwd, 'wires.json'), JSON.stringify(Object.fromEntries(wires)));
  const settings = JSON.stringify({ name, seed, rounds: 40 * scale });
  const args = ['--no-warnings', '--max-old-space-size=256', program, settings];
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd, timeout: 60_000 + 3000 * scale });
  const report = JSON.parse(stdout);
  counts[name] = report.counts;
  expect(report.faults).toEqual([]);
  expect(report.accepted).toBeGreaterThan(0);
  rmSync(cwd, { recursive: true });
});

afterAll(() => {
  rmSync(program, { force: true });
  if (STRESS) console.table(counts);
});
