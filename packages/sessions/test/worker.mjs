// One process that drives a session, for tests to kill, block or starve. It reports on stdout, a JSON line at a time.
import { createHash } from 'node:crypto';
import { readSync, writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { createAgent, defineTool } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { fileStore, postgresStore } from '../dist/index.js';

const { place, session, script, answer, gated, trouble, approve } = JSON.parse(process.argv[2]);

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

const inner = place.url ? postgresStore(place.url, place) : fileStore(place.directory, { onDamage() {} });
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
    async execute({ job, size = 1 }, { idempotencyKey }) {
      say({ ran: { name, job, idempotencyKey } });
      meet(name);
      await sleep(1);
      return 'done '.repeat(size);
    },
  });
const tools = [
  tool('pay'),
  tool('refund', { needsApproval: true }),
  tool('sync', { annotations: { idempotent: true } }),
  tool('look', { annotations: { readOnly: true } }),
];

// It refuses any request that a provider would, which fails the run.
const model = scriptedModel(async ({ messages }) => {
  meet('model');
  await sleep(1);
  const step = messages.filter(({ role }) => role === 'assistant').length;
  const calls = script[step]?.map(({ name, size }, index) => ({ name, args: { job: `${step}.${index}`, size } }));
  return calls ? { calls } : 'Finished.';
});
const agent = createAgent({ model, tools, store, maxSteps: 1000, approve: approve ? () => 'allow-once' : undefined });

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
