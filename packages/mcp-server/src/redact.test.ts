import { expect, test } from 'vitest';
import { redactor } from './redact.js';

test('a short secret leaves results alone, and is taken out of failures as a word', () => {
  const redact = redactor(['pass']);
  expect(redact.text('All tests pass')).toBe('All tests pass');
  expect(redact.failure('Bad password: pass')).toBe('Bad password: [redacted]');
});

test('a secret that holds another goes whole', () => {
  expect(redactor(['12345678', '12345678.9']).text('12345678.9 12345678x9')).toBe('[redacted] [redacted]x9');
});

test('every form of frame goes, and the lines around them stay', () => {
  const frames = [
    'at run (/srv/app.js:1:2)',
    'at async file:///srv/app.js:10:20',
    'at eval (eval at f (C:\\srv\\app.js:1:2), <anonymous>:1:1)',
    'at async Promise.all (index 0)',
    'at new Promise (<anonymous>)',
  ];
  const text = `Failed${frames.map((frame) => `\r\n    ${frame}`).join('')}\n  at least one name is needed`;
  expect(redactor().failure(text)).toBe('Failed\n  at least one name is needed');
});

test('a frame goes whole when a Windows folder begins with n', () => {
  expect(redactor().failure('Failed\n    at run (C:\\srv\\node_modules\\a.js:1:2)')).toBe('Failed');
});

test('a short secret that is no word leaves results too, also after an escape', () => {
  const { text } = redactor(['hunter2', '123456', 'B12']);
  expect(text('PW=hunter2 a\\nhunter2 a%20hunter2')).toBe('PW=[redacted] a\\n[redacted] a%20[redacted]');
  expect(text('hunter23 123456 B12')).toBe('hunter23 123456 B12');
});
