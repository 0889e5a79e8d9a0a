import { expect, test } from 'vitest';
import { viewApproval } from './approval.js';

async function rowsOf(tool, args, before) {
  const { text } = await viewApproval({ tool, args: { path: 'a', ...args } }, {}, { readFile: async () => before });
  return text.trimEnd().replaceAll('│ ', '').split('\n').slice(2);
}

test('the diff is of what the tool will write', async () => {
  expect(await rowsOf('write_file', { content: 'a\nc\n' }, 'a\r\nb\r\n')).toEqual(['@@ line 1', ' a', '-b', '+c']);
  const all = await rowsOf('edit_file', { old_text: 'a', new_text: 'b', replace_all: true }, 'a\nx\na\n');
  expect(all).toEqual(['replace_all: true', '@@ line 1', '-a', '+b', ' x', '-a', '+b']);
});

test('a change of line ends is named', async () => {
  expect(await rowsOf('write_file', { content: 'a\n', line_ends: 'lf' }, 'a\r\n')).toContain('line ends: CRLF → LF');
  expect(await rowsOf('write_file', { content: 'a' }, 'a\n')).toContain('\\ No newline at end of file');
});

test('no line number is made up for a file that cannot be shown', async () => {
  expect(await rowsOf('edit_file', { old_text: 'a', new_text: 'b' }, undefined)).toEqual(['-a', '+b']);
});
