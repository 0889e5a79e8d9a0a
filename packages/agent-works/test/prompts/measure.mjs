// Measures the project's own prompts on the model at TRAINED_MODEL_URL. Arguments name families; the default is all.
// SETS picks `tuning` or `heldOut`, and CHECKPOINT names a file, so that a restart pays for no reply twice.
import { evaluate, formatReport } from '@x/agent-works';
import { resolveModel } from '@x/agent-works/providers';
import { FAMILIES } from './families.mjs';

const { TRAINED_MODEL_URL: baseURL, CHECKPOINT: checkpoint, SETS = 'tuning,heldOut' } = process.env;
if (!baseURL) throw new Error('Run .ci/suites/evals.sh.');
const model = resolveModel('llamacpp/smollm2', { baseURL });
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(FAMILIES);
const sets = SETS.split(',');
/** Greedy replies repeat on one machine, but another processor can tip a close case. So only a collapse fails the suite. */
const LEAST_SHARE = 1 / 3;

for (const name of names) {
  if (!Object.hasOwn(FAMILIES, name)) throw new Error(`The families are ${Object.keys(FAMILIES).join(', ')}.`);
  const sum = { passed: 0, total: 0 };
  for (const set of sets) {
    const { agent, [set]: cases } = FAMILIES[name];
    // One at a time, so that the server's one slot keeps the family's shared prefix.
    const report = await evaluate({
      agents: { [name]: agent(model) },
      cases,
      concurrency: 1,
      checkpoint,
      timeoutMs: 3_600_000,
    });
    const { passed, total, errors, interval = [] } = report.agents[name];
    console.log(
      `${name}, ${set}: ${passed} of ${total} (${interval.map((end) => Math.round(end * 100)).join(' to ')}%)`,
    );
    // The replies to held-out cases stay unseen, so that nobody tunes on them.
    if (!report.ok && (set === 'tuning' || errors > 0)) console.log(`${formatReport(report)}\n`);
    if (errors > 0) process.exitCode = 1;
    sum.passed += passed;
    sum.total += total;
  }
  if (sum.passed <= sum.total * LEAST_SHARE && sets.length > 1) {
    console.log(`The prompts of "${name}" no longer work: ${sum.passed} of ${sum.total}.`);
    process.exitCode = 1;
  }
}
