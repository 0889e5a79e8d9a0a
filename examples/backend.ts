// A backend for many tenants, with no table of its own: chats, approvals, a webhook, live events, a budget and erasure.
// Offline, it prints: Agent: The bank says {"event":"settled","data":{"usd":40}}
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createAgent, defineTool, textOf } from '@x/agent-base';
import { budget } from '@x/guard';
import { createRunner, waitTools } from '@x/runner';
import { deleteOwner, fileStore, listSessions, pendingApprovals, postgresStore } from '@x/sessions';
import { type Context, Hono } from 'hono';
import { streamSSE } from 'hono/streaming';
import { z } from 'zod';
import { exampleModel } from './model.js';

const refund = defineTool({
  name: 'refund',
  description: 'Refund an order. The bank confirms it later, with the event "settled".',
  input: z.object({ usd: z.number().positive() }),
  needsApproval: true,
  execute: () => 'Sent to the bank.',
});

const model = exampleModel([
  { calls: [{ name: 'refund', args: { usd: 40 } }] },
  { calls: [{ name: 'wait_for_event', args: { name: 'settled' } }] },
  ({ messages }) => `The bank says ${textOf(messages.at(-1)?.content ?? [])}`,
]);

const directory = mkdtempSync(join(tmpdir(), 'backend-'));
const store = process.env.BACKEND_DATABASE ? postgresStore(process.env.BACKEND_DATABASE) : fileStore(directory);
const tools = [refund, ...waitTools({ events: ['settled'] })];
const use = [budget({ tokens: 1_000_000, per: 'owner', period: 'month' })];

/** Stands in for your authentication. A real backend must not believe a header. */
const tenantOf = (c: Context) => c.req.header('x-tenant') ?? 'nobody';

// The backend. With the tenant in each session's id, no tenant can name another's chat.
const runner = createRunner(createAgent({ name: 'support', model, tools, use, store }));
const chat = (c: Context) => `${encodeURIComponent(tenantOf(c))}:${c.req.param('chat')}`;
const run = (c: Context) => ({ session: chat(c), owner: tenantOf(c), key: c.req.header('idempotency-key') });
const ok = (c: Context) => () => c.body(null, 202);
const app = new Hono()
  .get('/chats', async (c) => c.json(await listSessions(store, { owner: tenantOf(c), order: 'newest' })))
  .post('/chats/:chat', async (c) => runner.start(await c.req.text(), run(c)).then(ok(c)))
  .get('/approvals', async (c) => c.json(await pendingApprovals(store, { owner: tenantOf(c) })))
  .put('/chats/:chat/:id', async (c) => runner.answer(chat(c), c.req.param('id'), await c.req.json()).then(ok(c)))
  .post('/chats/:chat/settled', async (c) => runner.send(chat(c), 'settled', await c.req.json()).then(ok(c)))
  .delete('/account', (c) => deleteOwner(store, tenantOf(c)).then(ok(c)))
  .get('/chats/:chat/events', (c) =>
    streamSSE(c, async (sse) => {
      const events = runner.subscribe(chat(c), { after: c.req.header('last-event-id'), signal: c.req.raw.signal });
      for await (const event of events) await sse.writeSSE({ id: event.position, data: JSON.stringify(event) });
    }),
  );
const working = runner.work();
process.once('SIGTERM', runner.stop);

// A client. The webhook comes before the model waits for it, and is kept.
const ask = (method: string, path: string, body?: string) =>
  app.request(path, { method, body, headers: { 'x-tenant': 'acme' } });
await ask('POST', '/chats/1', 'My $40 kettle leaks. Please refund it.');
await ask('POST', '/chats/1/settled', '{"usd":40}');
const { body } = await ask('GET', '/chats/1/events');
for await (const chunk of body?.pipeThrough(new TextDecoderStream()) ?? []) {
  const event = JSON.parse(/^data: (.*)/m.exec(chunk)?.[1] ?? '{}');
  if (event.type === 'approval-requested') {
    console.log(`Approving ${event.approval.tool}`, event.approval.args);
    await ask('PUT', `/chats/1/${event.approval.id}`, '{"decision":"allow-once","by":"ann"}');
  }
  if (event.type !== 'run-finished' || event.outcome === 'paused') continue;
  console.log(`Agent: ${event.result?.text ?? event.error.message}`);
  break;
}
await runner.stop();
await working;
console.log(`Erasing the tenant: ${(await ask('DELETE', '/account')).status}`);
rmSync(directory, { recursive: true });
