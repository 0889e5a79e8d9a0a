import { expect, test, vi } from 'vitest';
import { redactor } from './redact.js';

const { text, json } = redactor({}, 1000);
const filler = 'a1B2'.repeat(6);

test('hides the secret of a command, and keeps the command', () => {
  expect(text(`API_KEY_PROD=${filler} ./deploy && ls`)).toBe('API_KEY_PROD=[redacted] ./deploy && ls');
});

test('hides fields by name at any depth, and keeps odd names as data', () => {
  const given = JSON.parse('{"headers":[{"X-Api-Key":"k"}],"password":1234,"max_tokens":5,"__proto__":{"a":1}}');
  expect(JSON.stringify(json(given))).toBe(
    '{"headers":[{"X-Api-Key":"[redacted]"}],"password":"[redacted]","max_tokens":5,"__proto__":{"a":1}}',
  );
});

test("hides the application's secrets and the environment's, also when encoded", () => {
  vi.stubEnv('ACME_API_KEY', 'from/the/env');
  const own = redactor({ secrets: ['a"b', undefined, '', /card (\d+)/] }, 1000);
  vi.unstubAllEnvs();
  expect(own.text('from%2Fthe%2Fenv a\\"b card 42.')).toBe('[redacted] [redacted] [redacted].');
});

test('shows no part of a secret that the cut divides', () => {
  const secret = 'z'.repeat(400);
  expect(redactor({ secrets: [secret] }, 10).text(`it is ${secret}`)).toBe('it is [redacted][... 396 more characters]');
  expect(redactor({}, 10).text(`it is sk-${filler}`)).toBe('it is [redacted][... 23 more characters]');
});

test('bounds a large value, and marks what is left out', () => {
  const shown = JSON.stringify(json({ rows: Array.from({ length: 100_000 }, (_, n) => `row ${n}`), last: 1 }));
  expect(shown.length).toBeLessThan(5000);
  expect(shown).toMatch(/more items\]"\],"\.{3}":"1 more fields"/);
});

test.each([
  { headers: [{ name: 'Authorization', value: filler }] },
  { headers: [['x-api-key', filler]] },
  { headers: { Authorization: `Bearer ${filler}` } },
  { argv: ['login', '--password', filler] },
  { command: `login --password ${filler}` },
  { credentials: { id: filler } },
  { apiKeys: [filler] },
  { pass: filler },
  { columns: ['id', 'password'], rows: [[1, filler]] },
])('hides the secret of %j, also in the result', (args) => {
  const found = new Set<string>();
  expect(JSON.stringify(json(args, found))).not.toContain(filler);
  expect(text(`bad ${filler}`, found)).toBe('bad [redacted]');
});

test('hides a password that the environment holds inside a URL', () => {
  vi.stubEnv('DATABASE_URL', `postgres://app:${filler}@db/main`);
  const own = redactor({}, 1000);
  vi.unstubAllEnvs();
  expect(own.text(`bad ${filler}`)).toBe('bad [redacted]');
});
