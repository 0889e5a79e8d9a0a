import { expect, test } from 'vitest';
import { cutText } from '../../text.js';
import { createRedactor, secretsIn } from './redactor.js';

const secret = 'made+Up/"p&ss" é\\9=';
const json = (text: string) => JSON.stringify(text).slice(1, -1);

test.each([
  ['plain', secret],
  ['JSON', json(secret)],
  ['JSON in JSON', json(json(secret))],
  ["PHP's JSON", json(secret).replace('/', '\\/').replace('é', '\\u00e9')],
  ["Go's JSON", json(secret).replace('&', '\\u0026')],
  ['a URL', encodeURIComponent(secret)],
  ['a URL in lower case', encodeURIComponent(secret).replace(/%../g, (code) => code.toLowerCase())],
  ['a URL in a URL', encodeURIComponent(encodeURIComponent(secret))],
  ['a path', encodeURI(secret)],
  ['a form', new URLSearchParams({ v: secret }).toString().slice(2)],
  ['HTML', secret.replace('&', '&amp;').replaceAll('"', '&#34;')],
  ['base64', Buffer.from(secret).toString('base64')],
])('hides a known secret as %s has it', (_, form) => {
  expect(createRedactor({ secrets: [secret] }).text(`a ${form} b`)).toBe('a [redacted] b');
});

test.each(['me:', 'you:', 'them:'])('hides a secret in the base64 of %s and the secret', (user) => {
  const shown = createRedactor({ secrets: [secret] }).text(Buffer.from(`${user}${secret}!`).toString('base64url'));
  expect(shown).toMatch(/^[\w-]{4,7}\[redacted\][\w-]{1,3}$/);
});

test('hides a short word only in messages, and only where it stands alone', () => {
  const { text, message } = createRedactor({ secrets: ['test', 'pw-123', undefined, ''] });
  expect(text('test tests pw-123')).toBe('test tests [redacted]');
  expect(message('test tests %20test')).toBe('[redacted] tests %20[redacted]');
});

test('hides secrets that overlap, are long, or are added later with a mark', () => {
  const long = Array.from({ length: 20_000 }, (_, n) => n).join('/');
  const redactor = createRedactor({ secrets: ['abcdefgh12', 'gh12345678\n', long] });
  redactor.add('added-later', '[x]');
  expect(redactor.text(`abcdefgh12345678 ${long} added-later`)).toBe('[redacted] [redacted] [x]');
  expect(redactor.json({ 'added-later': ['added-later', 1] })).toEqual({ '[x]': ['[x]', 1] });
});

test('finds the secrets of a setting', () => {
  expect(secretsIn('Authorization', 'Bearer abc')).toEqual(['Bearer abc', 'abc']);
  expect(secretsIn('DATABASE_URL', 'postgres://app:p%40ss@db/main')).toEqual(['p%40ss', 'p@ss']);
  expect(secretsIn('NODE_ENV', 'production')).toEqual([]);
  expect(secretsIn('GOOGLE_APPLICATION_CREDENTIALS', '/home/me/staging.json')).toEqual([]);
  expect(secretsIn('TOKEN', '$OTHER')).toEqual([]);
});

test.each([
  ['a Zq7made\n[… 9 of 99 bytes cut …]\nV4lue9x b', 'a §\n[… 9 of 99 bytes cut …]\n§ b'],
  ['[... from column 9] V4lue9x Zq7made [... 9 more characters]', '[... from column 9] § § [... 9 more characters]'],
  ['KEY=Zq7madeUpV4lu\nmadeUpV4lue9x b', 'KEY=§\n§ b'],
  ['Zq7\x1b[01;31m\x1b[Kmade\x1b[m\x1b[KUpV4lue9x', '§'],
  ['KEY=Zq7made\nV4lue9x b', 'KEY=§\n§ b'],
  ['{"a":"KEY=Zq7made","b":"V4lue9x b"}', '{"a":"KEY=§","b":"§ b"}'],
  ['| Zq7madeUpV4lu | ***deUpV4lue9x, Zq7madeUp... (more)', '| § | ***§, §... (more)'],
  ['Zq7ma\nlue9x and Zq7madeUpV4luOTHER too', 'Zq7ma\nlue9x and Zq7madeUpV4luOTHER too'],
])('hides what a cut or colour leaves of a secret in %j', (given, shown) => {
  expect(createRedactor({ secrets: ['Zq7madeUpV4lue9x'] }).text(given)).toBe(shown.replaceAll('§', '[redacted]'));
});

test.each(['Zq7madeUpV4lue9x', 'correcthorsebattery', 'abababcabababcab'])(
  'an output limit leaves at most two characters of %s, wherever it cuts',
  (value) => {
    const { text } = createRedactor({ secrets: [value] });
    for (let before = 0; before < 120; before++) {
      const cut = cutText(`${'.'.repeat(before)}${value}${'.'.repeat(120 - before)}`, 100);
      for (const form of [cut, json(cut)]) {
        const left = text(form).replace(/\[[^\]]*\]|\\n|[.\n]/g, '');
        expect(left.length, form).toBeLessThanOrEqual(2);
      }
    }
  },
);

test.each(['\n', '\r\n', '\\n', '\n    '])('hides a secret in base64 that is wrapped by %j, wherever it is', (gap) => {
  const value = 'Zq7madeUpV4lue9x'.repeat(8);
  const { text } = createRedactor({ secrets: [value] });
  for (let before = 0; before < 60; before++) {
    const encoded = btoa(`${'.'.repeat(before)}${value}${'.'.repeat(70)}`);
    const shown = text(encoded.replace(/.{76}/g, `$&${gap}`));
    expect(shown.replaceAll(gap, '')).toBe(text(encoded));
  }
});

test("a key's usual prefix is left within a line", () => {
  const { text } = createRedactor({ secrets: ['sk-ant-api03-Zq7madeUpV4lue9x', 'MyShopAdminPanel!77'] });
  const code = 'KEY=sk-ant-api03-... for MyShopAdminPanel too';
  expect(text(code)).toBe(code);
});

test('a word that a secret begins with is left at the end of a line', () => {
  expect(createRedactor({ secrets: ['postgres-prod-9x7'] }).text('image: postgres\n')).toBe('image: postgres\n');
});

test('a long text and many secrets give what a short text and one secret do', () => {
  const secrets = [secret, 'Zq7madeUpV4lue9x', 'pw-123', 'é😀-ü/ñ+ö-ß!', 'another0ne'];
  const filler = '.'.repeat(20_000);
  for (const one of secrets) {
    const forms = [
      one,
      json(one),
      encodeURIComponent(one),
      Buffer.from(one).toString('base64'),
      `${one.slice(0, 5)}[… …]${one.slice(-5)}`,
    ];
    const shown = createRedactor({ secrets: [one] }).text(forms.join(' '));
    expect(createRedactor({ secrets }).text(`${forms.join(' ')} ${filler}`)).toBe(`${shown} ${filler}`);
  }
});
