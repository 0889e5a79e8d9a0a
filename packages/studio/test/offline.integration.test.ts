import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createAgent } from '@x/agent-base';
import { afterAll, expect, test } from 'vitest';
import { renderSession, renderSessions, sessionLink } from '../src/index.js';
import { soon, useChromium } from './browser.js';
import { busySession, DIED_IN_TOOL, longSession, storeOf, teamSession } from './sessions.js';
import { shop } from './shop.js';

const open = useChromium();
const folder = mkdtempSync(join(tmpdir(), 'studio-'));
afterAll(() => rmSync(folder, { recursive: true }));

function fileWith(html) {
  const file = join(folder, `${crypto.randomUUID()}.html`);
  writeFileSync(file, html);
  return pathToFileURL(file).href;
}

async function show(t, store, session, options = {}) {
  const page = await open(t, fileWith(await renderSession(store, session)), { offline: true, ...options });
  await page.locator('.row').first().waitFor();
  return page;
}

const rowsOf = (page) => () => page.locator('.row').allTextContents();
const panelOf = (page) => () => page.locator('.panel').textContent();

test("shows totals, filters rows, and gives a retried request's message", async (t) => {
  const page = await show(t, await teamSession(), 'build');
  expect((await page.locator('.totals dd').allTextContents()).slice(0, 6)).toEqual([
    '$0.0276',
    '7',
    '4',
    '20,000',
    '50%',
    '400',
  ]);
  await page.getByLabel('Show').selectOption('approval');
  await soon(rowsOf(page)).toEqual([expect.stringMatching(/approve execute_command.*scout.*allow-once/)]);
  await page.locator('.totals').getByRole('link').click();
  await soon(rowsOf(page)).toEqual([expect.stringMatching(/server Overloaded\./)]);
  await page.locator('.row').click();
  await soon(panelOf(page)).toContain('Overloaded.');
});

test('shows the instructions, schemas and messages of a request, what was hidden, and the middle of a long result', async (t) => {
  const page = await show(t, (await busySession()).store, 'busy');
  await page.getByLabel('Show').selectOption('edit');
  await page.locator('.row', { hasText: 'pruning' }).first().click();
  const pruning = Number(await page.locator('.row[aria-current] .number').textContent());
  await page.locator('.panel .step-link', { hasText: 'page: 0' }).click();
  await page.getByRole('button', { name: /^Show all/ }).click();
  await soon(panelOf(page)).toContain('The middle of 0.');

  await page.getByLabel('Show').selectOption('model');
  const numbers = (await page.locator('.row .number').allTextContents()).map(Number);
  await page
    .locator('.row')
    .nth(numbers.findIndex((number) => number > pruning))
    .click();
  await page.getByRole('button', { name: 'Request', exact: true }).click();
  await soon(panelOf(page)).toMatch(/The cache broke\..*result of atlas hidden by pruning Page 0\./s);
  await page.locator('summary', { hasText: /^\d+ tools/ }).click();
  await page.locator('summary', { hasText: /^atlas/ }).click();
  await soon(panelOf(page)).toMatch(/Instructions +You read\..*"description": "Which page".*user +Read the atlas\./s);
});

test.for([960, 375])(
  'at %i px, shows whole names, durations and bars, and needs no sideways scrolling',
  async (width, t) => {
    const page = await show(t, await teamSession(), 'build', { viewport: { width, height: 800 }, colorScheme: 'dark' });
    const row = page.locator('.row.tool', { hasText: 'read_file' });
    expect(await row.locator('.time').innerText()).toMatch(/^\d+ ms$/);
    expect(await row.locator('.track i').isVisible()).toBe(true);
    const isCut = (element) => element.scrollWidth > element.clientWidth;
    expect(
      await page
        .locator('.name strong')
        .evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.textContent)),
    ).toEqual([]);
    await row.click();
    await soon(panelOf(page)).toContain('"tasks"');
    for (const part of ['html', 'main', '.panel']) expect(await page.locator(part).evaluate(isCut)).toBe(false);
  },
);

test('sorts by time, with a wait for a person last, and by cost', async (t) => {
  const request = (model, at, ms, usd) => ({
    type: 'request',
    purpose: 'step',
    model,
    at,
    ms,
    meta: { usd },
    usage: { input: 1, output: 1, cachedInput: 0 },
  });
  const store = await storeOf('s', [
    request('dear', 100, 100, 2),
    { type: 'question', at: 100, question: { id: 'q', key: 'k', kind: 'colour', payload: null } },
    { type: 'answer', at: 900_000, id: 'q', answer: 'Blue' },
    request('slow', 905_000, 5000, 1),
  ]);
  const page = await show(t, store, 's');
  await page.getByLabel('Order').selectOption('time');
  await soon(rowsOf(page)).toEqual(
    [/^3slow.*5\.0 s/, /^1dear/, /^2colour.*15\.0 minwaited/].map((one) => expect.stringMatching(one)),
  );
  await page.getByLabel('Order').selectOption('cost');
  await soon(rowsOf(page)).toEqual([/^1dear/, /^3slow/, /^2colour/].map((one) => expect.stringMatching(one)));
});

test('shows a process that died in a tool as a problem', async (t) => {
  const page = await show(t, await storeOf('s', DIED_IN_TOOL), 's');
  expect(await page.locator('.summary').textContent()).toMatch(/crashed.*Problems2/);
  await page.keyboard.press('p');
  await soon(panelOf(page)).toMatch(/pay.*may or may not have had its effect/);
});

test('leads from any call in a transcript of 5,000 steps to its row, and reaches the end by keyboard', async (t) => {
  const page = await show(t, await longSession(5000), 'long');
  for (let turn = 0; turn < 12; turn++) {
    await page.getByRole('button', { name: 'Transcript' }).click();
    const link = page.locator('.transcript .step-link').nth(turn * 17);
    const number = await link.locator('.number').textContent();
    await link.click();
    await soon(() => page.locator('.row[aria-current] .number').textContent()).toBe(number);
    const [row, list] = await Promise.all(
      ['.row[aria-current]', '.timeline'].map((one) => page.locator(one).boundingBox()),
    );
    expect([row.y >= list.y, row.y + row.height <= list.y + list.height]).toEqual([true, true]);
  }
  await page.keyboard.press('End');
  await soon(panelOf(page)).toContain('completed');
  await page.keyboard.press('k');
  await soon(panelOf(page)).toContain('The last word.');
  await page.keyboard.press('r');
  await soon(panelOf(page)).toMatch(/9,999 messages.*Page 4999\./s);
});

test('opens one of several sessions by its link', async (t) => {
  const { options, store } = shop();
  const ids = ['case one/100%+?#', 'two'];
  for (const session of ids) await createAgent(options).run(`I am ${session}`, { session });
  const logs = await Promise.all(ids.map(async (id) => ({ id, entries: await store.read(id) })));
  const page = await open(t, fileWith(await renderSessions(logs, { title: 'Failures' })) + sessionLink(ids[0]));
  await soon(() => page.locator('h1').textContent()).toBe(`I am ${ids[0]}`);
  await page.getByRole('link', { name: 'Sessions' }).click();
  await page.getByRole('link', { name: 'I am two' }).click();
  await soon(rowsOf(page)).toContainEqual(expect.stringContaining('Heard: **I am two**'));
});

test('keeps markup in every field as text, with the content policy off', async (t) => {
  const fields = [];
  const bad = (field) => {
    fields.push(
      `${field}"'></title></style></pre></script><script>alert(1)</script><img data-bad src=x onerror=alert(1)>&amp;<!--`,
    );
    return fields.at(-1);
  };
  const text = (field) => ({ type: 'text', text: bad(field) });
  const [id, callId, usage] = [bad('session'), 'c" data-bad="', { input: 1, output: 1, cachedInput: 0 }];
  const request = { type: 'request', purpose: bad('purpose'), model: bad('model'), usage, ms: 1 };
  const approval = { tool: bad('approved tool'), args: bad('approved args'), scope: bad('scope') };
  const call = { type: 'tool-call', id: callId, name: bad('tool'), arguments: bad('arguments') };
  const file = { type: 'file', mediaType: bad('media type'), name: bad('file name'), data: '' };
  const images = [{ type: 'image', mediaType: bad('image type'), data: '' }];
  const markdown = { type: 'text', text: '![a](picture.png) [b](javascript:alert(1))' };
  const store = await storeOf(id, [
    { type: 'start' },
    { type: 'input', source: bad('source'), content: [text('input'), file, ...images] },
    { type: 'queued', when: 'step', content: [text('steering')] },
    { type: 'setup', instructions: bad('instructions'), tools: [bad('tools')], digest: '', tokens: 0, shown: [] },
    request,
    { ...request, path: bad('path'), error: bad('error'), message: bad('failure') },
    { type: 'reply', finish: bad('finish'), content: [text('reply'), markdown, call] },
    { type: 'question', question: { id: 'a', key: 'may', kind: 'approval', payload: approval, callId } },
    { type: 'answer', id: 'a', answer: bad('decision'), by: bad('by'), reason: bad('why') },
    { type: 'question', question: { id: 'q', key: 'what', kind: bad('kind'), payload: bad('payload') } },
    { type: 'answer', id: 'q', answer: bad('answer') },
    {
      type: 'tool-result',
      callId,
      status: bad('status'),
      content: [text('result'), { type: 'text', text: '\u202e\0' }],
    },
    {
      type: 'edit',
      edit: { reason: bad('reason'), summary: bad('summary'), rewrite: [{ id: 1, text: bad('rewrite') }] },
    },
    { type: 'stop', outcome: bad('outcome'), code: bad('code'), message: bad('message') },
  ]);

  const page = await show(t, store, id, { bypassCSP: true, viewport: { width: 1400, height: 1200 } });
  let shown = '';
  async function look() {
    shown += await page.locator('#app').textContent();
    expect(await page.locator('#app :is(script, img, [onerror], a:not([href^="#"]))').count()).toBe(0);
  }
  for (const [index, row] of (await page.locator('.row').all()).entries()) {
    await row.click();
    await page
      .getByLabel(`Step ${index + 1}`, { exact: true })
      .locator('.about')
      .waitFor();
    await look();
  }
  await page.keyboard.press('t');
  await page.locator('.prose').first().waitFor();
  await look();
  expect(fields.filter((field) => !shown.includes(field))).toEqual([]);
  expect(shown).toContain('\\u202e\\u0000');
  expect(await page.title()).toContain(id);
});
