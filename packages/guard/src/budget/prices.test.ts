import { presets } from '@x/agent-base/providers';
import { expect, test } from 'vitest';
import { priceOf } from './prices.js';

const input = (tokens: number, more = {}) => ({ input: tokens, output: 0, cachedInput: 0, ...more });

test("prices each vendor's default model", async () => {
  for (const { name, model } of presets().filter(({ name, model }) => model && name !== 'openrouter'))
    expect(await priceOf(`${name}/${model}`, input(1000)), name).toBeGreaterThan(0);
});

test('prices a write to the one-hour cache at twice the input', async () => {
  const usage = input(100_000, { cacheWrite: 100_000, cacheWrite1h: 60_000 });
  expect(await priceOf('anthropic/claude-sonnet-5-5', usage)).toBeCloseTo(0.04 * 2.5 + 0.06 * 4, 8);
  expect(await priceOf('m', usage, { m: { input: 1, output: 1, cacheWrite1h: 5 } })).toBeCloseTo(0.04 + 0.06 * 5, 8);
});

test('prices all of a long prompt at the higher rate', async () => {
  expect(await priceOf('openai/gpt-6.2-sol', input(272_000))).toBeCloseTo(0.544, 8);
  expect(await priceOf('openai/gpt-6.2-sol', input(300_000))).toBeCloseTo(1.2, 8);
});

test('prices a host that has no preset', async () => {
  expect(await priceOf('azure/gpt-4.1', input(1_000_000))).toBeCloseTo(2, 8);
  const usage = input(100_000, { cacheWrite: 100_000, cacheWrite1h: 100_000 });
  expect(await priceOf('anthropic/claude-sonnet-4-5-latest', usage)).toBeCloseTo(0.6, 8);
});
