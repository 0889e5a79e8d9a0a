import assert from 'node:assert/strict';
import { Client, Connection } from '@temporalio/client';
import { NativeConnection } from '@temporalio/worker';
import { createAgent } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { temporalAgent, temporalWorker } from '@x/temporal';

const address = String(process.env.TEMPORAL_ADDRESS);
const taskQueue = crypto.randomUUID();
const agent = createAgent({ model: scriptedModel(['Hello']) });
const connection = await NativeConnection.connect({ address });
const worker = await temporalWorker(agent, { connection, taskQueue });
const running = worker.run();

const client = new Client({ connection: await Connection.connect({ address }) });
assert.equal((await temporalAgent(agent, { client, taskQueue }).run('Hi', { session: 'one' })).text, 'Hello');
worker.shutdown();
await running;
await connection.close();
