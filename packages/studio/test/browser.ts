import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect } from 'vitest';

/** Runs Chromium for a file's tests. Gives a function that opens a page, which must raise no error and load nothing from elsewhere. */
export function useChromium() {
  let browser;
  beforeAll(async () => {
    if (!process.env.CHROMIUM) throw new Error('Set CHROMIUM to the path of a Chromium, or run .ci/suites/studio.sh.');
    browser = await chromium.launch({
      executablePath: process.env.CHROMIUM,
      args: ['--disable-gpu', '--disable-quic'],
    });
  });
  afterAll(() => browser?.close());

  return async function open({ onTestFinished }, url, options = {}) {
    const page = await browser.newPage(options);
    const noise = [];
    const own = url.startsWith('file:') ? url.split('#')[0] : new URL(url).origin;
    page.on('request', (request) => request.url().startsWith(own) || noise.push(request.url()));
    page.on('console', (message) => message.text().startsWith('Failed to load resource') || noise.push(message.text()));
    for (const event of ['dialog', 'pageerror']) page.on(event, (what) => noise.push(`${event}: ${what}`));
    onTestFinished(async () => {
      await page.close();
      expect(noise).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}

/** Waits until an assertion on the page holds. */
export const soon = (read) => expect.poll(read, { timeout: 30_000 });
