import { expect, test } from 'vitest';
import { failureOf } from './failure.js';

const message = Array.from({ length: 100_000 }, (_, index) => `sk-abcdefghijklmnopqrst${index}`).join('\n');

test.each([
  ['a thrown message', {}],
  ["a server's body", { statusCode: 400, responseBody: JSON.stringify({ error: { message } }) }],
])('%s of megabytes is redacted and cut', (_, fields) => {
  const failure = failureOf('model', Object.assign(new Error(message), fields), false);
  expect(failure.message).toContain('[redacted] [redacted]');
  expect(failure.message).not.toContain('abcdef');
  expect(failure.message.length).toBeLessThan(1200);
});
