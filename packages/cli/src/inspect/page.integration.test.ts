import { memoryStore } from '@x/agent-base';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { longSession, teamSession } from '../../test/inspect-sessions.js';
import { renderSession } from './page.js';

let browser;
beforeAll(async () => {
  if (!process.env.CHROMIUM) throw new Error('Set CHROMIUM to the path of a Chromium, or run .ci/suites/inspect.sh.');
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ['--disable-gpu', '--disable-quic'] });
});
afterAll(() => browser?.close());

async function show(store, session, options = {}) {
  const page = await browser.newPage({ offline: true, ...options });
  const noise = [];
  for (const event of ['request', 'dialog', 'console', 'pageerror']) page.on(event, () => noise.push(event));
  await page.setContent(await renderSession(store, session));
  return { page, noise };
}

test('shows totals, filters rows, and leads from the transcript to a result', async () => {
  const { page, noise } = await show(await teamSession(), 'build');
  const totals = await page.locator('.totals dd').allTextContents();
  expect(totals.slice(0, 6)).toEqual(['7', '4', '20,000', '50%', '400', '$0.0276']);
  await page.getByText('Approvals 1').click();
  expect(await page.locator('summary.row:visible').allTextContents()).toEqual([
    expect.stringMatching(/scout.*approve execute_command.*allow-once/),
  ]);
  await page.getByText('Compactions 1').click();
  expect(await page.locator('summary.row:visible').textContent()).toContain('sent a scout');
  await page.getByRole('link', { name: 'read_file' }).click();
  await page.getByText('"tasks"').waitFor();
  expect(noise).toEqual([]);
});

test('fits a phone', async () => {
  const { page } = await show(await teamSession(), 'build', { viewport: { width: 400, height: 800 } });
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(400);
});

test('keeps markup in every field as text, with the content policy off', async () => {
  const fields = [];
  const bad = (field) => {
    fields.push(
      `${field}"'></title></style></pre><script>alert(1)</script><img data-bad src=x onerror=alert(1)>&amp;<!--`,
    );
    return fields.at(-1);
  };
  const text = (field) => ({ type: 'text', text: bad(field) });
  const [id, callId, usage] = [bad('session'), 'c" data-bad="', { input: 1, output: 1, cachedInput: 0 }];
  const request = { type: 'request', purpose: bad('purpose'), model: bad('model'), usage, ms: 1 };
  const approval = { tool: bad('approved tool'), args: bad('approved args'), scope: bad('scope') };
  const call = { type: 'tool-call', id: callId, name: bad('tool'), arguments: bad('arguments') };
  const file = { type: 'file', mediaType: bad('media type'), name: bad('file name'), data: '' };
  const images = [
    { type: 'image', mediaType: bad('image type'), data: '' },
    { type: 'image', mediaType: 'image/png', data: '" data-bad="' },
  ];
  const bodies = [
    { type: 'start' },
    { type: 'input', source: bad('source'), content: [text('input'), file, ...images] },
    { type: 'queued', when: 'step', content: [text('steering')] },
    { type: 'setup', instructions: bad('instructions'), tools: [bad('tools')], digest: '', tokens: 0, shown: [] },
    request,
    { ...request, path: bad('path'), error: bad('error') },
    { type: 'reply', finish: bad('finish'), content: [text('reply'), { ...text('thought'), type: 'reasoning' }, call] },
    { type: 'question', question: { id: 'a', key: 'may', kind: 'approval', payload: approval, callId } },
    { type: 'answer', id: 'a', answer: bad('decision') },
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
  ];
  const store = memoryStore();
  await store.append(
    id,
    bodies.map((body, at) => ({ v: 1, at, ...body })),
    { at: 0 },
  );

  const { page, noise } = await show(store, id, { bypassCSP: true });
  const shown = await page.locator('body').textContent();
  expect(fields.filter((field) => !shown.includes(field))).toEqual([]);
  expect(shown).toContain('\\u202e\\u0000');
  expect(await page.title()).toContain(id);
  expect(await page.locator('script, [data-bad], [onerror]').count()).toBe(0);
  expect(noise).not.toContain('dialog');
});

test('opens, filters and reaches the end of 2,000 steps', async () => {
  const { page } = await show(await longSession(2000), 'long');
  expect(await page.locator('details.model').count()).toBe(2000);
  await page.locator('[for=show-tool]').click();
  const last = page.locator('details.tool').last();
  await last.locator('summary').click();
  expect(await last.locator('pre').last().innerText()).toContain('Page 1999.');
  const answer = page.locator('article').last();
  await answer.click();
  expect(await answer.innerText()).toContain('The last word.');
});
