import { expect, test } from 'vitest';
import { decodeBody } from './decode.js';

test.each([
  ['text/csv', 'Caf\xc3\xa9', 'Café', undefined],
  ['text/csv', 'Caf\xe9;\x805', 'Café;€5', 'read as Windows-1252'],
  ["application/csv; charset='ISO-8859-1'", 'Caf\xe9', 'Café', undefined],
  ['text/csv', '\xff\xfea\0\xe9\0', 'aé', undefined],
  ['text/csv', 'a\0b\0', 'a\0b\0', 'UTF-16'],
  ['text/csv; charset=utf-8', 'Caf\xe9', 'Caf\ufffd', 'not valid UTF-8'],
  ['text/plain; charset=latin1', '\xc3\xa9', 'Ã©', 'looks like UTF-8'],
  ['text/plain; charset=iso-2022-jp', '\x1b$B$"\x1b(B', 'あ', undefined],
  ['text/html', `${' '.repeat(9000)}<meta charset=koi8-r>\xc4\xc1`, '<meta charset=koi8-r>да', undefined],
])('body %# of type %s is decoded, with a note where that is a guess', (type, bytes, expected, note) => {
  const { text, charsetNote } = decodeBody(Buffer.from(bytes, 'latin1'), { 'content-type': type });
  expect(text.trim()).toBe(expected);
  expect(charsetNote).toEqual(note && expect.stringContaining(note));
});
