import { expect, test } from 'vitest';
import { rowsOf, widthOf } from './text.js';

test.each(['👨‍👩‍👧‍👦', '👍🏽', '❤️', '🇳🇴', '😀', '日'])('%s takes two columns, and is never split', (character) => {
  expect(widthOf(`1${character}`)).toBe(3);
  expect(rowsOf(`ab${character}`, 3)).toEqual(['ab', character]);
});
