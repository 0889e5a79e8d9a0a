import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { startModel } from '../../packages/server/test/manual-models.js';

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
  return { url, start, kill, restart: () => kill().then(start), refunds: () => output.match(/Refunded \S+/g) ?? [] };
}

async function signIn(url: string, customer: string, chat: string) {
  const context = await browser.newContext({ baseURL: url, viewport: { width: 640, height: 470 } });
  const page = await context.newPage();
  const errors: Error[] = [];
  page.on('pageerror', (error) => errors.push(error)).setDefaultTimeout(PATIENCE.timeout);
  onTestFinished(() => context.close().then(() => expect(errors).toEqual([])));
  await page.goto(`/?chat=${chat}`);
  await page.getByText(`Sign in as ${customer}`).click();
  await page.getByText(`Signed in as ${customer}`).waitFor();
  expect(page.url()).toContain(`?chat=${chat}`);
  return page;
}

async function send(page: Page, text: string) {
  await page.getByLabel('Message').fill(text);
  await page.getByRole('button', { name: 'Send' }).click();
  // React empties the form in a later task, which would wipe the next message.
  await page.waitForFunction(() => !document.querySelector('input')?.value);
}

const shows = (page: Page, ...texts: string[]) =>
  expect.poll(() => page.locator('article p, article small, [role=alert]').allTextContents(), PATIENCE).toEqual(texts);
const isIdle = (page: Page) => page.locator('main[aria-busy=false]').waitFor();
const press = (page: Page, name: string) => page.getByRole('button', { name }).click();
const ASKED = ['Refund A-1042', 'I can refund that once you confirm.'];
const REFUNDED = [...ASKED, 'Done', 'Done: $49.00 is on its way back to your card.'];
const OFFLINE = 'We cannot reach the shop. Try again';
const SCRIPT = expect.stringContaining('I am a script');

async function startChat(settings = {}) {
  const server = await startServer({ DATABASE_URL: '', ...settings });
  const page = await signIn(server.url, 'ada', 'c');
  await isIdle(page);
  return { server, page };
}

async function askForRefund(page: Page) {
  await send(page, 'Refund A-1042');
  await page.getByRole('button', { name: 'Approve' }).waitFor();
  await isIdle(page);
}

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
    await shows(
      ada,
      ...refunded,
      ...again,
      ...declined,
      ...again,
      'Declined',
      ...orders.slice(0, 2),
      expect.stringContaining('is refunded'),
    );

    await server.restart();
    await ada.goto(`/?chat=${chat}-2`);
    await send(ada, 'Refund A-1042');
    await press(ada, 'Approve');
    await shows(ada, ...ASKED, 'Already refunded', 'That order was already refunded.');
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
    await shows(page, '<b>Hello</b>', 'Good');
    await page.reload();
    await shows(page, '<b>Hello</b>', 'Good');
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
    await shows(page, ...earlier, 'Yes.', 'Go on.', 'Once upon', 'Stopped');
    await page.reload();
    await shows(page, ...earlier, 'Yes.', 'Go on.', 'Once upon', 'Stopped');
  });
});

test('messages and an approval that the server missed are not lost', async () => {
  const { server, page } = await startChat();
  await server.kill();
  await send(page, 'One');
  await send(page, 'Two');
  await shows(page, 'One', 'Not sent', 'Two', 'Not sent', OFFLINE);
  await server.start();
  await press(page, 'Try again');
  const earlier = ['One', SCRIPT, 'Two', SCRIPT];
  await shows(page, ...earlier);

  await askForRefund(page);
  await server.kill();
  await press(page, 'Approve');
  await shows(page, ...earlier, ...ASKED, OFFLINE);
  await server.start();
  await press(page, 'Approve');
  await shows(page, ...earlier, ...REFUNDED);
});

test("a tab of an earlier customer writes nothing into the new one's chat, and Back does not show the old", async () => {
  const { page } = await startChat();
  await send(page, 'From Ada');
  await shows(page, 'From Ada', SCRIPT);
  await isIdle(page);
  const other = await page.context().newPage();
  await other.goto('/?chat=c');
  await shows(other, 'From Ada', SCRIPT);
  await press(other, 'Sign in as ben');
  await other.locator('.hint').waitFor();
  await other.goBack();
  await other.locator('.hint').waitFor();

  await send(page, 'Private');
  await page.getByText('You are now signed in as ben.').waitFor();
  expect(await (await page.request.get('/api/chat/c/messages')).json()).toEqual([]);
  await press(page, 'Sign in as ada');
  await shows(page, 'From Ada', SCRIPT, 'Private', SCRIPT);
});

test('an approval in an old tab shows where the chat stands', async () => {
  const { server, page } = await startChat();
  await askForRefund(page);
  const other = await page.context().newPage();
  await other.goto('/?chat=c');
  await send(other, 'No');
  const now = [...ASKED, 'Declined', 'No', SCRIPT];
  await shows(other, ...now);
  await press(page, 'Approve');
  await page.getByText('This chat had moved on').waitFor();
  await shows(page, ...now);
  expect(server.refunds()).toEqual([]);
});

test('spaces are not sent, and a lost cookie leads to the sign-in', async () => {
  const { page } = await startChat();
  await send(page, '   ');
  await page.context().clearCookies();
  await send(page, 'Hello');
  await expect.poll(() => page.locator('#root').innerText(), PATIENCE).toContain('You were signed out.');
  await press(page, 'Sign in as ada');
  await shows(page, 'Hello', SCRIPT);
});

test('on a phone, the card names the item and the amount, no word breaks, and the focus and the newest message stay', async () => {
  const { page } = await startChat();
  await page.setViewportSize({ width: 320, height: 400 });
  await askForRefund(page);
  expect(await page.locator('.call span').textContent()).toBe('Refund $49.00 for Desk lamp (A-1042)');
  const brokenWords = await page.locator('h1, button, .call span').evaluateAll((elements) =>
    elements.flatMap(({ childNodes }) =>
      [...childNodes].flatMap((node) =>
        [...node.textContent.matchAll(/\w+/g)].filter(({ 0: word, index }) => {
          const range = new Range();
          range.setStart(node, index);
          range.setEnd(node, index + word.length);
          return range.getClientRects().length > 1 || range.getBoundingClientRect().right > innerWidth;
        }),
      ),
    ),
  );
  expect(brokenWords).toEqual([]);
  if (SCREENSHOT) await page.screenshot({ path: SCREENSHOT.replace('.png', '-phone.png') });
  await press(page, 'Approve');
  await shows(page, ...REFUNDED);
  expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe('Message');

  const scrolled = () => page.locator('main').evaluate(({ scrollTop }) => scrollTop);
  await page.locator('main').evaluate((main) => main.scrollTo({ top: -1000 }));
  expect(await scrolled()).toBeLessThan(0);
  await send(page, 'Thanks');
  await shows(page, ...REFUNDED, 'Thanks', SCRIPT);
  expect(await scrolled()).toBe(0);
});

test('a failure is told in words and can be tried again, and Markdown loads nothing', async () => {
  const model = await startModel();
  const { page } = await startChat(model.settings);
  await send(page, 'Hi');
  (await model.next()).refuse();
  await shows(page, 'Hi', 'Sorry, the assistant could not answer. Try again');
  await press(page, 'Try again');
  const reply = await model.next();
  reply.say('**Bold** <i>text</i>![](/picture)');
  reply.end();
  await shows(page, 'Hi', 'Bold <i>text</i>');
  expect([await page.locator('strong').count(), await page.locator('main img, main i').count()]).toEqual([1, 0]);
});
