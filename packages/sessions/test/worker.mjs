// One process that drives a session, for tests to kill, block or starve. It reports on stdout, a JSON line at a time.
import { createHash } from 'node:crypto';
import { readSync, writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { callsOf, createAgent, defineTool, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { fileStore, postgresStore } from '../dist/index.js';

const { place, session, script, answer, gated, trouble, approve, deploy = 0, retries } = JSON.parse(process.argv[2]);

/** Unbuffered, so that what was said before a kill is heard. */
const say = (line) => writeSync(1, `${JSON.stringify(line)}\n`);

/** Blocks the event loop until the test writes a byte. */
function block(where) {
  say({ blocked: where });
  readSync(0, Buffer.alloc(1));
}

function meet(where) {
  if (trouble === `die in ${where}`) process.kill(process.pid, 'SIGKILL');
  if (trouble === `block in ${where}`) block(where);
}

const { url, ...options } = place;
const inner = url ? postgresStore(url, options) : fileStore(place.directory, { onDamage() {} });
const store = {
  ...inner,
  async append(id, entries, options) {
    const written = await inner.append(id, entries, options);
    const hash = createHash('sha1').update(JSON.stringify(entries)).digest('hex');
    if (written) say({ acknowledged: { at: options.at, count: entries.length, hash } });
    return written;
  },
};

const tool = (name, settings) =>
  defineTool({
    name,
    description: name,
    input: { type: 'object' },
    ...settings,
    async execute({ job, size = 1, usd }, { idempotencyKey }) {
      say({ ran: { name, job, usd, idempotencyKey } });
      meet(name);
      await sleep(1);
      return 'done '.repeat(size);
    },
  });
const tools = [
  tool('pay'),
  tool('refund', { needsApproval: deploy !== 2 }),
  tool('sync', { annotations: { idempotent: true } }),
  tool('look', { annotations: { readOnly: true } }),
].filter(({ name }) => deploy !== 3 || name !== 'look');

// The code differs between deploys: 1 caps refunds, 2 asks nobody about them, and 3 has lost a tool.
const cap = {
  wrapTool: ({ tool, args }, next) => next(tool.name === 'refund' ? { args: { ...args, usd: 100 } } : undefined),
};
const use = deploy === 1 ? [cap] : [];

// It refuses any request that a provider would, which fails the run.
const model = scriptedModel(async ({ messages }) => {
  meet('model');
  await sleep(1);
  const replies = messages.filter(({ role }) => role === 'assistant');
  const asked = callsOf(replies.at(-1)?.content ?? []);
  const isUnknown = ({ id }) =>
    messages.some((one) => one.callId === id && /outcome.*unknown/is.test(textOf(one.content)));
  const again = retries
    ? asked.filter(isUnknown).map(({ name, arguments: text }) => ({ name, args: JSON.parse(text) }))
    : [];
  if (again.length > 0) return { calls: again };
  const jobs = replies.flatMap(({ content }) => callsOf(content).map((call) => JSON.parse(call.arguments).job));
  const step = new Set(jobs.map((job) => job.split('.')[0])).size;
  const calls = script[step]?.map(({ name, size }, index) => ({
    name,
    args: { job: `${step}.${index}`, size, usd: 900 },
  }));
  return calls ? { calls } : 'Finished.';
});
const decide = ({ repeats }) => (repeats ? 'deny' : 'allow-once');
const agent = createAgent({ model, tools, use, store, maxSteps: 1000, approve: approve ? decide : undefined });

try {
  const { input } = await agent.session(session);
  say({ ready: true });
  if (gated) block('gate');
  if (answer) await agent.answer(session, answer.id, answer.decision);
  const { status } = await agent.run(input.length === 0 ? 'Go.' : undefined, { session });
  say({ ended: status });
} catch (error) {
  say({ ended: error.code, message: error.message });
}
