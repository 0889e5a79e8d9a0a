import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';

const { CHROMIUM, DATABASE_URL, SCREENSHOT } = process.env;
if (!CHROMIUM || !DATABASE_URL) throw new Error('Set CHROMIUM and DATABASE_URL, or run .ci/suites/ai-sdk.sh.');
const PATIENCE = { timeout: 60_000 };
const browser = await chromium.launch({ executablePath: CHROMIUM });
afterAll(() => browser.close());

/** The example as `npm start` runs it. */
async function startServer(settings: Record<string, string>) {
  const directory = mkdtempSync(join(tmpdir(), 'support-chat-'));
  const env = { ...process.env, MODEL: '', PORT: '0', SESSIONS_DIR: directory, ...settings };
  let [output, url] = ['', ''];
  let child;
  async function start() {
    const from = output.length;
    const stdio = ['ignore', 'pipe', 'inherit'] as const;
    child = spawn(process.execPath, ['--import', 'tsx', 'server.ts'], { cwd: import.meta.dirname, env, stdio });
    child.stdout.on('data', (data) => (output += data));
    await expect.poll(() => output.slice(from), PATIENCE).toContain('Open ');
    url = /http:\S+/.exec(output)?.[0] ?? '';
    env.PORT = new URL(url).port;
  }
  async function kill() {
    if (child.kill('SIGKILL')) await once(child, 'close');
  }
  onTestFinished(() => kill().then(() => rmSync(directory, { recursive: true })));
  await start();
  return { url, restart: () => kill().then(start), refunds: () => output.match(/Refunded \S+/g) ?? [] };
}

/** A Chat Completions server whose replies the test writes, piece by piece. */
async function startModel() {
  const waiting: ServerResponse[] = [];
  const server = createServer((request, response) => {
    request.resume();
    waiting.push(response.writeHead(200, { 'content-type': 'text/event-stream' }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  async function next() {
    await vi.waitUntil(() => waiting.length > 0, PATIENCE);
    const response = waiting.shift() as ServerResponse;
    const write = (choice: object) => response.write(`data: ${JSON.stringify({ choices: [choice] })}\n\n`);
    return {
      say: (content: string) => write({ delta: { content } }),
      cut: () => response.destroy(),
      end() {
        write({ delta: {}, finish_reason: 'stop' });
        response.end('data: [DONE]\n\n');
      },
    };
  }
  const BASE_URL = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return { next, settings: { MODEL: 'compatible/test', BASE_URL } };
}

async function signIn(url: string, customer: string, chat: string) {
  const page = await browser.newPage({ baseURL: url, viewport: { width: 640, height: 470 } });
  const errors: Error[] = [];
  page.on('pageerror', (error) => errors.push(error)).setDefaultTimeout(PATIENCE.timeout);
  onTestFinished(() => page.close().then(() => expect(errors).toEqual([])));
  await page.goto('/');
  await page.getByText(`Sign in as ${customer}`).click();
  await page.getByText(`Signed in as ${customer}`).waitFor();
  await page.goto(`/?chat=${chat}`);
  return page;
}

async function send(page: Page, text: string) {
  await page.getByLabel('Message').fill(text);
  await page.getByRole('button', { name: 'Send' }).click();
}

const shows = (page: Page, ...texts: string[]) =>
  expect.poll(() => page.locator('article p, .call small, [role=alert]').allTextContents(), PATIENCE).toEqual(texts);
const isIdle = (page: Page) => page.locator('main[aria-busy=false]').waitFor();

describe.each([
  ['files', { DATABASE_URL: '' }],
  ['Postgres', { DATABASE_URL }],
])('with sessions in %s', (_, store) => {
  test('a refund waits through a restart, and only its customer can read or approve it', async () => {
    const server = await startServer(store);
    const chat = crypto.randomUUID();
    const ada = await signIn(server.url, 'ada', chat);
    const orders = [
      'Where are my orders?',
      'Done',
      'Desk lamp (A-1042) is delivered. Notebook (A-1057) is on its way.',
    ];
    const asked = [...orders, 'Refund A-1042', 'I can refund that once you confirm.'];
    await send(ada, 'Where are my orders?');
    await shows(ada, ...orders);
    await send(ada, 'Refund A-1042');
    await ada.getByRole('button', { name: 'Approve' }).waitFor();
    await isIdle(ada);
    if (SCREENSHOT) await ada.screenshot({ path: SCREENSHOT });

    const ben = await signIn(server.url, 'ben', chat);
    await ben.locator('.hint').waitFor();
    const reply = (await (await ada.request.get(`/api/chat/${chat}/messages`)).json()).at(-1);
    Object.assign(reply.parts.at(-1), { state: 'approval-responded' }).approval.approved = true;
    expect(await (await ben.request.get(`/api/chat/${chat}/messages`)).json()).toEqual([]);
    expect((await ben.request.get(`/api/chat/${chat}/stream`)).status()).toBe(204);
    expect((await ben.request.post('/api/chat', { data: { id: chat, messages: [reply] } })).status()).toBe(409);
    expect((await ben.request.get(`/api/chat/ada:${chat}/messages`)).status()).toBe(400);
    expect((await fetch(`${server.url}/api/chat/${chat}/messages`)).status).toBe(403);

    await server.restart();
    expect(server.refunds()).toEqual([]);
    await ada.getByRole('button', { name: 'Approve' }).click();
    const refunded = [...asked, 'Done', 'Done: $49.00 is on its way back to your card.'];
    await shows(ada, ...refunded);
    await isIdle(ada);

    await send(ada, 'Refund A-1057');
    await ada.getByRole('button', { name: 'Decline' }).waitFor();
    await ada.reload();
    await ada.getByRole('button', { name: 'Decline' }).click();
    const declined = ['Declined', 'I have not refunded anything. What else can I do?'];
    const again = ['Refund A-1057', 'I can refund that once you confirm.'];
    await shows(ada, ...refunded, ...again, ...declined);

    await send(ada, 'Refund A-1057');
    await ada.getByRole('button', { name: 'Decline' }).waitFor();
    await send(ada, 'Where are my orders?');
    await shows(ada, ...refunded, ...again, ...declined, ...again, 'Declined', ...orders);
    expect(server.refunds()).toEqual(['Refunded A-1042']);
  });

  test('a reply streams, and goes on through a broken attempt, a reload and a crash', async () => {
    const model = await startModel();
    const server = await startServer({ ...store, ...model.settings });
    const page = await signIn(server.url, 'ada', crypto.randomUUID());
    await send(page, '<b>Hello</b>');
    const broken = await model.next();
    broken.say('Never mind');
    await shows(page, '<b>Hello</b>', 'Never mind');
    broken.cut();
    await shows(page, '<b>Hello</b>');

    const reply = await model.next();
    reply.say('Good ');
    await shows(page, '<b>Hello</b>', 'Good ');
    await page.reload();
    await shows(page, '<b>Hello</b>', 'Good ');
    reply.say('morning.');
    reply.end();
    const earlier = ['<b>Hello</b>', 'Good morning.', 'Still there?'];
    await shows(page, ...earlier.slice(0, 2));

    await send(page, 'Still there?');
    (await model.next()).say('Lost');
    await shows(page, ...earlier, 'Lost');
    await server.restart();
    await page.reload();
    const resumed = await model.next();
    resumed.say('Yes.');
    resumed.end();
    await shows(page, ...earlier, 'Yes.');

    await send(page, 'Go on.');
    (await model.next()).say('Once upon');
    await shows(page, ...earlier, 'Yes.', 'Go on.', 'Once upon');
    await page.getByRole('button', { name: 'Stop' }).click();
    await isIdle(page);
    await shows(page, ...earlier, 'Yes.', 'Go on.', 'Once upon');
  });
});
