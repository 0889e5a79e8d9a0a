import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { HttpAgent } from '@ag-ui/client';
import { expect, onTestFinished, test } from 'vitest';
import { eventsOf, outcomeOf, PATIENCE, resolving, say, screen } from './client.js';
import { startModel } from './manual-models.js';

const { DATABASE_URL } = process.env;
if (!DATABASE_URL) throw new Error('Set DATABASE_URL, or run .ci/suites/server.sh.');

async function startServer(settings: object) {
  const child = fork(join(import.meta.dirname, 'process.mjs'), { env: { ...process.env, ...settings }, execArgv: [] });
  const kill = async () => void (child.kill('SIGKILL') && (await once(child, 'close')));
  onTestFinished(kill);
  const [url] = await once(child, 'message');
  return { url, kill, work: () => child.send('work') };
}

/** The stock client, with a `fetch` that keeps the last event's id. */
function connect(url: string, threadId: string, sendsId: boolean) {
  let seen = '';
  async function resuming(to, init) {
    const id = sendsId && eventsOf(seen).at(-1)?.id;
    const response = await fetch(to, { ...init, headers: { ...init.headers, ...(id && { 'last-event-id': id }) } });
    const transform = (bytes, controller) => {
      seen += Buffer.from(bytes);
      controller.enqueue(bytes);
    };
    return new Response(response.body.pipeThrough(new TransformStream({ transform })), response);
  }
  return new HttpAgent({ url, threadId, fetch: resuming });
}

test.each([
  ['files', 'with', ''],
  ['files', 'without', ''],
  ['Postgres', 'with', DATABASE_URL],
])('on %s, %s Last-Event-ID, the stock client outlives a killed server', async (_, mode, DATABASE_URL) => {
  const DIRECTORY = mkdtempSync(join(tmpdir(), 'server-'));
  onTestFinished(() => rmSync(DIRECTORY, { recursive: true }));
  const model = await startModel();
  const settings = { ...model.settings, DATABASE_URL, DIRECTORY, NAME: crypto.randomUUID() };
  const [first, second] = await Promise.all([startServer(settings), startServer(settings)]);
  const threadId = crypto.randomUUID();
  const client = connect(second.url, threadId, mode === 'with');
  const shows = (who, ...lines: string[]) => expect.poll(() => screen(who), PATIENCE).toEqual(lines);
  first.work();

  // The second process serves, and the first drives.
  const asking = say(client, 'Refund.');
  const call = await model.next();
  call.say('Asking.');
  call.call('refund', {});
  call.end();
  expect(await asking).toBe('interrupt');

  client.url = first.url;
  const resume = resolving(client, { decision: 'allow-once' });
  const broken = outcomeOf(client, resume).catch(() => 'broken');
  (await model.next()).say('Lost words');
  const paid = ['user: Refund.', 'assistant: Asking. refund()', 'tool: Paid'];
  await shows(client, ...paid, 'assistant: Lost words');
  await first.kill();
  expect(await broken).toBe('broken');

  client.url = second.url;
  const reconnected = outcomeOf(client, resume);
  second.work();
  const reply = await model.next();
  reply.say('It is ');
  reply.say('done.');
  await shows(client, ...paid, 'assistant: It is done.');
  reply.end();
  expect(await reconnected).toBe('success');
  expect(await (await fetch(`${second.url}sessions/${threadId}/messages`)).json()).toEqual(client.messages);
  expect(readFileSync(join(DIRECTORY, 'refunds'), 'utf8')).toBe('refund\n');
});
