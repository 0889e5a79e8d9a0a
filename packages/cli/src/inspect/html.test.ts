import { expect, test } from 'vitest';
import { html } from './html.js';

test('spells out text that a model reads and a person would not see', () => {
  expect(html`${'a\u{e0041}\u200b\u202e<é😀'}`.markup).toBe('a\\u{e0041}\\u200b\\u202e&lt;é😀');
});
