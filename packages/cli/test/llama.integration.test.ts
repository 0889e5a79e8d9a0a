import { expect, test } from 'vitest';
import { world } from './world.js';

test('the command answers from llama.cpp', async (t) => {
  const { cli } = await world(t);
  expect(process.env.LLAMA_URL).toBeDefined();
  const { stdout, stderr, code } = await cli([
    'Hello',
    '--model',
    'compatible/tiny',
    '--base-url',
    process.env.LLAMA_URL,
  ]);
  expect(code, stderr).toBe(0);
  // The model knows nothing, so any text will do, if the server counted it.
  expect(stdout.trim()).not.toBe('');
  expect(JSON.parse((await cli(['sessions', '--json'])).stdout).usage.output).toBeGreaterThan(0);
});
