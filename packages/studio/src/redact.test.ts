import { expect, test } from 'vitest';
import { redactors } from './redact.js';

const secret = 'made-up';
const { entry, value } = redactors((text) => text.replaceAll('known', '[masked:X]'));

test.each([
  { credentials: { id: secret } },
  { password: [secret, 123_456] },
  { headers: [{ name: 'Authorization', value: secret }] },
  { argv: ['login', '--password', secret] },
  { columns: ['user', 'password'], rows: [['ann', secret]] },
  { known: 1 },
])('hides the secret in %j', (args) => {
  expect(JSON.stringify([value(args), entry({ type: 'tool-start', args })])).not.toMatch(/made-up|123456|known/);
});

test.each([
  {
    parameters: {
      type: 'object',
      properties: { password: { type: 'string', minLength: 8 } },
      required: ['password', 'user'],
    },
  },
  { settings: { maxOutputTokens: 100, maxTokens: 5 }, tokens: 7, usage: { input: 1, cachedInput: 0 } },
  { type: 'file', mediaType: 'text/plain', data: null },
])('leaves %j as it is', (given) => {
  expect(value(given)).toEqual(given);
});
