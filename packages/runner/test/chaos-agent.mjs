// The agent of the chaos test. Its model never repeats an effect, so any repeat is the runtime's.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { createAgent, defineTool, sleep, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { subAgents } from '@x/multi-agent';
import { createRunner, waitTools } from '@x/runner';
import { fileStore, postgresStore } from '@x/sessions';

export const LEASE_MS = 2000;
export const WAIT_SECONDS = 1;
export const ROOT_CALLS = [
  { name: 'charge', args: {} },
  { name: 'refund', args: {} },
  { name: 'spawn_agent', args: { name: 'kid', system_prompt: 'You ship.', task: 'Ship it.' } },
  { name: 'wait_agent', args: {} },
  { name: 'wait', args: { seconds: WAIT_SECONDS } },
  { name: 'wait_for_event', args: { name: 'paid' } },
  { name: 'email', args: {} },
];
const CHILD_CALLS = [{ name: 'ship', args: {} }];

export function chaosRunner({ store: kind, dir, table }) {
  const effect = (name) =>
    defineTool({
      name,
      description: 'Has an effect.',
      input: { type: 'object' },
      needsApproval: name === 'refund',
      async execute(_, { session }) {
        await sleep(Math.random() * 40);
        appendFileSync(join(dir, 'effects'), `${session.id.split('/')[0]} ${name}\n`);
        await sleep(Math.random() * 40);
        return 'done';
      },
    });
  const model = scriptedModel(async ({ messages }) => {
    await sleep(Math.random() * 30);
    const calls = textOf(messages[0].content).includes('Ship it.') ? CHILD_CALLS : ROOT_CALLS;
    // A wait that three kills in a row have cut short is given up, and a model would wait again.
    const ended = messages.filter(
      ({ role, content }) => role === 'tool' && !/3 times, and gave no/.test(textOf(content)),
    );
    const call = calls[ended.length];
    return call ? { calls: [call] } : 'Finished.';
  });
  const store =
    kind === 'files'
      ? fileStore(join(dir, 'sessions'))
      : postgresStore(process.env.DATABASE_URL, { tablePrefix: table, leaseMs: LEASE_MS });
  const tools = [...['charge', 'refund', 'ship', 'email'].map(effect), ...waitTools()];
  // With a wrapInput, queued input takes the longer way, through a session of its own.
  const use = [subAgents(), { wrapInput: (_, next) => next() }];
  // A frozen process is expected to find its lease lost, or its query timed out. Any other error fails the test.
  const onError = ({ code, message }) =>
    ['lease_lost', 'store'].includes(code) || appendFileSync(join(dir, 'errors'), `${code}: ${message}\n`);
  return createRunner(createAgent({ name: 'shop', model, tools, store, use }), { concurrency: 20, onError });
}
