import { expect, test } from 'vitest';
import { readableParts } from './media.js';

const read = (mediaType: string, bytes: string, accepted?: RegExp) =>
  readableParts([{ type: 'file', mediaType, name: 'f', data: btoa(bytes) }], accepted)[0];

test.each(['', 'application/octet-stream', 'application/vnd.ms-excel', 'video/mp2t', 'application/x-sh'])(
  'a text file of the type "%s" is read',
  (mediaType) => {
    const text = `[Attachment f (${mediaType})]\na,é\r\n`;
    expect(read(mediaType, '\xef\xbb\xbfa,\xc3\xa9\r\n', /^video\//)).toEqual({ type: 'text', text });
  },
);

test('a binary file is not taken for text', () => {
  expect(read('application/octet-stream', 'PK\x03\x04\x00')).toMatchObject({
    text: expect.stringContaining('left out'),
  });
  expect(read('video/mp2t', 'G@\x00\x10', /^video\//)).toMatchObject({ type: 'file' });
});
