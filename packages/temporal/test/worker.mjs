// One worker process of fleet.mjs. Its model follows the plan in the user's message.
import { setTimeout as sleep } from 'node:timers/promises';
import { DefaultLogger, NativeConnection, Runtime } from '@temporalio/worker';
import { createAgent, defineTool, NO_USAGE, textOf } from '@x/agent-base';
import { subAgents } from '@x/multi-agent';
import { postgresStore } from '@x/sessions';
import { postgresEvents, temporalWorker } from '@x/temporal';
import pg from 'pg';

const { taskQueue, codePath, leaseMs, toolMs = 0, modelMs = 0, live } = JSON.parse(process.argv[2]);
const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL });
const input = { type: 'object', properties: { key: { type: 'string' } }, required: ['key'] };

/** Told to, it dies just after its next effect, where a kill from outside might come too late. */
let isDoomed = false;
process.on('message', () => {
  isDoomed = true;
});

async function effect({ key }, { context }) {
  await pool.query('INSERT INTO effects VALUES ($1, $2)', [context.owner, key]);
  if (isDoomed) process.kill(process.pid, 'SIGKILL');
  process.send({ effect: key });
  await sleep(toolMs);
  return `done ${key}`;
}

const model = {
  id: 'test/planned',
  async generate({ messages }, { onDelta }) {
    const calls = JSON.parse(textOf(messages[0].content));
    const step = (messages.length - 1) / 2;
    if (modelMs) await sleep(modelMs);
    const [name, args] = calls[step] ?? [];
    const text = name ? `Step ${step}.` : `Finished after ${step} calls.`;
    onDelta?.({ type: 'text-delta', text });
    const call = name ? [{ type: 'tool-call', id: `call-${step}`, name, arguments: JSON.stringify(args) }] : [];
    return { content: [{ type: 'text', text }, ...call], finish: 'stop', usage: NO_USAGE };
  },
};

const agent = createAgent({
  model,
  store: postgresStore(pool, { leaseMs }),
  maxSteps: 10_000,
  context: (session) => ({ owner: session }),
  use: [subAgents()],
  tools: [
    defineTool({
      name: 'look',
      description: 'Reads.',
      input,
      annotations: { readOnly: true },
      execute: ({ key }) => key,
    }),
    defineTool({ name: 'charge', description: 'Has an effect.', input, execute: effect }),
    defineTool({ name: 'refund', description: 'Asks first.', input, needsApproval: true, execute: effect }),
  ],
});

Runtime.install({ logger: new DefaultLogger('ERROR'), telemetryOptions: { logging: { filter: 'off' } } });
const connection = await NativeConnection.connect({ address: process.env.TEMPORAL_ADDRESS });
const events = live ? postgresEvents(pool) : undefined;
const worker = await temporalWorker(agent, { connection, taskQueue, events, workflowBundle: { codePath } });
process.on('disconnect', () => process.exit());
process.send({ ready: true });
await worker.run();
process.exit();
