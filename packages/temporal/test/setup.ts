import { createRequire } from 'node:module';
import { Client, Connection } from '@temporalio/client';
import { bundleWorkflowCode, DefaultLogger, NativeConnection, Runtime } from '@temporalio/worker';
import { type AgentOptions, createAgent, defineTool, type Tool, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { postgresStore } from '@x/sessions';
import pg from 'pg';
import { afterAll, onTestFinished, vi } from 'vitest';
import { postgresEvents, type TemporalWorkerOptions, temporalAgent, temporalWorker } from '../src/index.js';

const address = process.env.TEMPORAL_ADDRESS;
if (!address) throw new Error('These tests need servers. Run .ci/suites/temporal.sh.');

const logger = new DefaultLogger('ERROR', () => {});
Runtime.install({ logger, telemetryOptions: { logging: { filter: 'off' } } });
export const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL });
export const client = new Client({ connection: await Connection.connect({ address }) });
const workflowsPath = createRequire(import.meta.url).resolve('@x/temporal/workflow');
export const workflowBundle = await bundleWorkflowCode({ workflowsPath, logger });
afterAll(() => Promise.all([pool.end(), client.connection.close()]));

/** A task queue and tables of the test's own. Each worker has its own store, as it would in another process. */
export function fleet(options: AgentOptions | (() => AgentOptions), heartbeatTimeoutMs?: number) {
  const taskQueue = `t${crypto.randomUUID().replaceAll('-', '')}`;
  const events = postgresEvents(pool);
  const newStore = () => postgresStore(pool, { tablePrefix: taskQueue });
  const newAgent = (more?: Partial<AgentOptions>) =>
    createAgent({ store: newStore(), ...(typeof options === 'function' ? options() : options), ...more });
  const local = newAgent();
  const agent = temporalAgent(local, { client, taskQueue, events, heartbeatTimeoutMs });

  async function addWorker(own: Partial<TemporalWorkerOptions> = {}, more?: Partial<AgentOptions>) {
    const connection = await NativeConnection.connect({ address });
    const worker = await temporalWorker(newAgent(more), { connection, taskQueue, events, workflowBundle, ...own });
    const running = worker.run().then(() => connection.close());
    const stop = () => {
      worker.shutdown();
      return running;
    };
    onTestFinished(stop);
    return stop;
  }

  /** The history of each execution of a session's workflow, newest first. */
  async function histories(session: string) {
    const all = [];
    let runId: string | undefined;
    do {
      const handle = client.workflow.getHandle(`${taskQueue}/${session}`, runId);
      const history = await handle.fetchHistory();
      all.push({ history, bytes: (await handle.describe()).historySize ?? Number.NaN });
      runId = history.events?.[0]?.workflowExecutionStartedEventAttributes?.continuedExecutionRunId || undefined;
    } while (runId);
    return all;
  }

  const logged = async (session: string, type: string) =>
    (await agent.session(session)).entries.filter((entry) => entry.type === type);
  return { agent, local, taskQueue, newStore, addWorker, histories, logged };
}

export function tool(name: string, execute: Tool['execute'], more?: Partial<Tool>) {
  return defineTool({ name, description: name, input: { type: 'object' }, execute, ...more });
}

/** A place where code waits until the test lets it go on. */
export function gate() {
  let open = () => {};
  let arrive = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  const reached = new Promise<void>((resolve) => (arrive = resolve));
  const pass = vi.fn(async () => {
    arrive();
    await opened;
    return 'passed';
  });
  return { open, reached, pass };
}

export function eventually<T>(check: () => T) {
  return vi.waitFor(check, { timeout: 60_000, interval: 20 });
}

export function call(name: string, args = {}) {
  return { calls: [{ name, args }] };
}

export function echo() {
  return scriptedModel(({ messages }) => `re ${textOf(messages.at(-1)?.content ?? [])}`);
}
