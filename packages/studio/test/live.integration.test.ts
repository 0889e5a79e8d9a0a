import { readFileSync } from 'node:fs';
import { createAgent, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { createMemory } from '@x/memory';
import { expect, test } from 'vitest';
import { startStudio } from '../src/index.js';
import { soon, useChromium } from './browser.js';
import { openStudio, SCRIPT, shop } from './shop.js';

const open = useChromium();
const textIn = (page, selector) => () =>
  page
    .locator(selector)
    .allTextContents()
    .then((all) => all.join('\n'));
const button = (page, name) => page.getByRole('button', { name, exact: true });

test('lists sessions as they come, with filters and charts', async (t) => {
  const { options, store } = shop();
  const agent = createAgent(options);
  const page = await open(t, (await openStudio(t, { store })).url);
  await page.getByText('No sessions yet.').waitFor();
  await agent.run('A costly one', { session: 'a', owner: 'ann' });
  await agent.run('Hello', { session: 'b', owner: 'bob' });
  await agent.run('Fail', { session: 'c', owner: 'bob' }).catch(() => {});
  await soon(textIn(page, '.chart strong')).toBe('$0.1020\n1 run 1 request');
  await page.getByLabel('Owner').pressSequentially('bob');
  await page.getByLabel('Status').selectOption('failed');
  await soon(textIn(page, '.what')).toMatch(/^Failc · .*credit balance is too low\.$/);
  await page.keyboard.press('Tab');
  await page.getByRole('link', { name: 'Sessions' }).click();
  await page.getByLabel('Least cost in dollars').pressSequentially('0.05');
  await soon(textIn(page, '.what strong')).toBe('A costly one');
  await page.reload();
  await page.locator('.session-link').waitFor();
  await page.keyboard.press('j');
  await page.keyboard.press('Enter');
  await soon(textIn(page, '.row')).toContain('Heard');
});

test('gives no total of $0 for a model with no price', async (t) => {
  const { store } = shop();
  await createAgent({ model: scriptedModel(['Hi.']), store }).run('Hello', { session: 's' });
  const page = await open(t, (await openStudio(t, { store })).url);
  await soon(textIn(page, '.tally')).toBe('1 session, cost unknown');
  expect(await page.locator('.chart strong').first().textContent()).toBe('unknown');
});

test("shows no Approve over a call's arguments, and leads the keyboard into a step and back", async (t) => {
  const { options, store } = shop();
  const call = { name: 'refund', args: { order: 'A-7', cents: 1 } };
  await createAgent({ ...options, model: scriptedModel([{ calls: [call, call] }]) }).run('Twice', { session: 's' });
  const page = await open(t, `${(await openStudio(t, { store, agent: { options } })).url}#/sessions/s`);
  await soon(() => page.locator('.waiting').count()).toBe(2);
  for (const width of [375, 1280]) {
    await page.setViewportSize({ width, height: 720 });
    for (const card of await page.locator('.waiting').all()) {
      const [args, approve] = [await card.locator('pre').boundingBox(), await button(card, 'Approve').boundingBox()];
      expect(approve.y).toBeGreaterThanOrEqual(args.y + args.height);
    }
  }
  await page.keyboard.press('j');
  await page.locator('.row.input:focus').press('Enter');
  await page.locator('.panel:focus').press('Escape');
  await page.locator('.row.input:focus').waitFor();
});

test('approves, edits and denies from the inbox, by keyboard, on a phone', async (t) => {
  const { options, store, refunds, model } = shop();
  const agent = createAgent(options);
  for (const [session, text] of Object.entries({ a: 'Script', b: 'Refund', c: 'Refund' }))
    await agent.run(text, { session });
  const { url } = await openStudio(t, { store, agent: { options } });
  const page = await open(t, url, { viewport: { width: 375, height: 700 } });
  await page.getByRole('link', { name: 'Inbox 3' }).waitFor();
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press('i');
  await soon(() => page.locator('.waiting details pre').textContent()).toBe(SCRIPT);
  expect(await page.locator('main').evaluate((main) => main.scrollWidth)).toBe(375);

  await press('j', 'Tab', 'Tab', 'Tab', 'Enter');
  await page.getByText('Approved refund.').waitFor();
  await soon(() => page.locator('.waiting').count()).toBe(2);
  // The focus is on the next card.
  await press('Tab', 'Tab', 'Tab', 'Enter');
  await page.locator('textarea:focus').fill('{ "order": "A-7", "cents": "half" }');
  await press('Tab', 'Enter');
  await soon(textIn(page, '[role=alert]')).toMatch(/refuses them.*cents/s);
  await page.locator('textarea').fill('{ "order": "A-7", "cents": 2100 }');
  await press('Tab', 'Enter');
  await soon(() => page.locator('.waiting').count()).toBe(1);
  await press('Tab', 'Tab', 'Tab', 'Tab', 'Enter');
  await page.locator('input:focus').fill('It was delivered.');
  await press('Enter');
  await page.getByText('Nothing waits for you.').waitFor();
  await soon(() => refunds.map(({ cents }) => cents).sort()).toEqual([2100, 4200]);
  await soon(() => model.requests.map(({ messages }) => textOf(messages.at(-1).content)).join()).toContain(
    'It was delivered.',
  );
});

test('with no agent, says what an answer needs, and keeps the card while the studio is away', async (t) => {
  const { options, store } = shop();
  const agent = createAgent(options);
  for (const session of ['a', 'b']) await agent.run('Secret', { session });
  const studio = await startStudio({ store });
  t.onTestFinished(studio.close);
  const page = await open(t, `${studio.url}#/inbox`);
  await soon(textIn(page, '.waiting pre')).toContain('"password": "[redacted]"');
  await button(page, 'Show them').first().click();
  await soon(textIn(page, '.waiting pre')).toContain('made-up-secret');
  await button(page, 'Approve').first().click();
  await page.getByText('Its agent is not loaded here').waitFor();
  await soon(() => page.locator('.waiting').count()).toBe(1);
  await studio.close();
  await button(page, 'Approve').click();
  await soon(textIn(page, '.waiting [role=alert]')).toContain('The studio does not answer.');
});

test('chats, streams a reply, cancels it, and resumes', async (t) => {
  const { options, store, model } = shop();
  let isStuck = true;
  const generate = (request, { onDelta, signal }) => {
    if (!isStuck) return model.generate(request);
    onDelta({ type: 'text-delta', text: 'Let me think about' });
    return new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
  };
  const { url } = await openStudio(t, { store, agent: { options: { ...options, model: { id: model.id, generate } } } });
  const page = await open(t, `${url}#/new`);
  await page.getByLabel('Message').fill('Hello');
  await page.keyboard.press('Enter');
  await soon(textIn(page, '.transcript')).toContain('Let me think');
  await button(page, 'Cancel run').click();
  await soon(textIn(page, '.transcript')).toMatch(/stoppedLet me think about/);
  isStuck = false;
  await button(page, 'Resume').click();
  await soon(textIn(page, '.prose strong')).toBe('Hello');
  await page.getByLabel('Message').fill('Refund it');
  await page.keyboard.press('Enter');
  await button(page, 'Approve').click();
  await soon(textIn(page, '.transcript')).toContain('Refund 1 is made.');
});

test('forks at a step with another message, and saves a session as a test case', async (t) => {
  const { options, store, notes } = shop();
  await createAgent(options).run('Hello', { session: 's' });
  const toCase = async (_, name) => ({ name });
  const page = await open(t, `${(await openStudio(t, { store, agent: { options }, toCase })).url}#/sessions/s`);
  const [saved] = await Promise.all([page.waitForEvent('download'), button(page, 'Save as test case').click()]);
  expect([saved.suggestedFilename(), JSON.parse(readFileSync(await saved.path(), 'utf8'))]).toEqual([
    's.case.json',
    { name: 's' },
  ]);

  await page.locator('.row.input').click();
  await button(page, 'Fork here').click();
  await page.getByLabel('Message, in place of this one').fill('Note this');
  await button(page, 'Fork and run').click();
  await soon(textIn(page, '.waiting h2')).toBe('Run note?');
  expect([notes, await textIn(page, '.summary .about')()]).toEqual([[], expect.stringContaining('fork of s')]);
});

test("lists an owner's facts, leads to each one's source, and changes and deletes them", async (t) => {
  const { store } = shop();
  const memory = createMemory({ store });
  const model = scriptedModel([
    { calls: [{ name: 'remember', args: { topic: 'diet', fact: 'Eats no fish.' } }] },
    'Noted.',
  ]);
  await createAgent({ model, store, use: [memory] }).run('No fish, please.', { session: 's', owner: 'ann' });
  await memory.setFact('bob', 'diet', 'Eats all.');
  const page = await open(t, `${(await openStudio(t, { store, memory: createMemory({ store }) })).url}#/memory`);
  await button(page, 'ann').click();
  await soon(textIn(page, 'article')).toMatch(/^dietSaved by the model.*Eats no fish\./);
  await page.getByRole('link', { name: 'in s' }).click();
  await soon(textIn(page, '.panel')).toMatch(/remember.*Eats no fish\./s);
  await page.goBack();
  await button(page, 'Change').click();
  await page.getByLabel('Fact', { exact: true }).fill('Eats no meat.');
  await button(page, 'Save').click();
  await soon(() => memory.facts('ann')).toMatchObject([{ text: 'Eats no meat.' }]);
  await page.locator('article:focus').waitFor();
  await button(page, 'Delete').press('Enter');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await page.getByText('Nothing is remembered about ann.').waitFor();
  expect([await memory.facts('ann'), await memory.facts('bob')]).toMatchObject([[], [{ text: 'Eats all.' }]]);
});
