import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import { beforeEach, expect, test, vi } from 'vitest';
import { seed } from '../../../../scripts/seed.mjs';
import { viewApproval } from './approval.js';
import { CliEventPrinter } from './printer.js';
import { widthOf } from './text.js';

beforeEach(() => {
  vi.stubEnv('TERM', 'xterm');
  vi.stubEnv('NO_COLOR', '');
});

function printed(events, output = {}) {
  let text = '';
  const { print } = new CliEventPrinter({ ...output, write: (part) => (text += part) });
  for (const event of [...events, { type: 'run-finished', outcome: 'completed' }]) print({ session: 's', ...event });
  return text;
}
const deltas = (...pieces) => pieces.map((text) => ({ type: 'text-delta', text }));
const TERMINAL = { isTTY: true, columns: 30 };
const rendered = (...pieces) => stripVTControlCharacters(printed(deltas(...pieces), TERMINAL));

const SOURCE = `# Title

Some **bold words** and \`a_b * c\`, in *one* [link](https://x.test).

- src/**/*.ts and 2 * 3 * 4 stay as they are
10. Ten

| A | B |
|---|---|
| 日本 | **x** |

\`\`\`sh
# not a **heading**, and never wrapped at all
\`\`\`
`;

test('Markdown is rendered and wrapped, the same however it is split', () => {
  const whole = rendered(SOURCE);
  expect(whole).toBe(`Title

Some bold words and a_b * c,
in one link (https://x.test).

• src/**/*.ts and 2 * 3 * 4
  stay as they are
10. Ten

A     B
────  ─
日本  x

\`\`\`sh
# not a **heading**, and never wrapped at all
\`\`\`
`);
  fc.assert(
    fc.property(fc.array(fc.nat(SOURCE.length), { maxLength: 150 }), (cuts) => {
      const ends = [...cuts.sort((a, b) => a - b), SOURCE.length];
      expect(rendered(...ends.map((end, at) => SOURCE.slice(ends[at - 1] ?? 0, end)))).toBe(whole);
    }),
    { seed },
  );
});

test('rendering loses no letter', () => {
  const piece = fc.constantFrom('a', 'bc', '語', ' ', '\n', '*', '**', '`', '```', '#', '- ', '>', '[', ']', '1.', '|');
  const letters = (text) => text.replace(/\P{L}/gu, '');
  fc.assert(
    fc.property(
      fc.array(piece, { maxLength: 30 }),
      (pieces) => letters(rendered(...pieces)) === letters(pieces.join('')),
    ),
    { seed, numRuns: 2000 },
  );
});

test('text without spaces, and a wide table, fit the width', () => {
  const lines = rendered(
    ...'語'.repeat(40),
    `\n| Name | Note |\n|-|-|\n| ${'a'.repeat(20)} | ${'b'.repeat(20)} |`,
  ).split('\n');
  expect(Math.max(...lines.map(widthOf))).toBeLessThan(30);
  expect(lines).toContain(`Note: ${'b'.repeat(20)}`);
});

test('there is colour only on a terminal, and not with NO_COLOR', () => {
  expect(printed(deltas('**a**'), TERMINAL)).toBe('\x1b[1ma\x1b[22m\n');
  expect(printed(deltas('**a**'))).toBe('**a**\n');
  vi.stubEnv('NO_COLOR', '1');
  expect(printed(deltas('**a**'), TERMINAL)).toBe('**a**\n');
});

test('control characters stay text in every field', async () => {
  const text = 'a\x1b]0;x\x07\x9b2J\rb\u202ec';
  const content = [{ type: 'text', text }];
  const events = [
    ...deltas(text),
    { type: 'attempt-discarded', text, reason: text },
    { type: 'tool-started', id: '1', name: text, args: { command: text }, path: text },
    { type: 'tool-finished', id: '2', name: text, status: 'error', content },
    { type: 'reply', text, path: text },
    { type: 'warning', message: text },
    { type: 'custom', name: 'plan', data: { plan: [{ step: text, status: 'pending' }] } },
  ];
  const view = await viewApproval({ id: '1', tool: text, path: text, args: { [text]: text, deep: [text] } }, {});
  expect((printed(events) + view.text).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
});

test("children's events are labelled, and their words are not mixed", () => {
  const child = (path, text) => [
    { type: 'text-delta', path, text },
    { type: 'reply', path, text },
  ];
  expect(printed([...deltas('Mine'), ...child('root/a', 'One'), ...child('root/b', 'Two')])).toBe(
    'Mine\n[root/a] One\n[root/b] Two\n',
  );
});

test('an approval shows all of a command, and says when a diff is cut or the old text unknown', async () => {
  const command = `${'echo a\n'.repeat(200)}rm\u200b x`;
  expect((await viewApproval({ tool: 'execute_command', args: { command } }, {})).text).toContain('rm\\u{200b} x');
  const write = { tool: 'write_file', args: { path: 'a', content: 'line\n'.repeat(100) } };
  expect(await viewApproval(write, {})).toMatchObject({
    isCut: true,
    text: expect.stringMatching(/replaces.*40 more lines/s),
  });
  expect((await viewApproval(write, {}, { whole: true })).text.match(/\+line/g)).toHaveLength(100);
});

test('a reply is followed by its sources, each once', () => {
  const page = { url: 'https://a.test/tides', title: 'Tide\ntables' };
  const reply = {
    type: 'reply',
    text: 'At nine.',
    finish: 'stop',
    meta: { citations: [page, page, { title: 'a.pdf' }] },
  };
  expect(printed([...deltas('At nine.'), reply])).toBe(
    'At nine.\nSources:\n- Tide tables: https://a.test/tides\n- a.pdf\n',
  );
});
