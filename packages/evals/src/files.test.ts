import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readBaseline, readCases } from './files.js';

const good = { version: 1, name: 'a', input: 'Hi', checks: [{ check: 'calledTool', tool: 'pay' }] };

function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), 'cases-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(
      join(folder, name),
      typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  }
  return folder;
}

test('reads files as people save them, and passes over what is no case', async () => {
  const saved = `\ufeff// Why\r\n\r\n${JSON.stringify(good, null, 2).replaceAll('\n', '\r\n').replace(/\}$/, ',}')}`;
  const others = { 'baseline.json': {}, '.hidden.json': {}, 'notes.md': '' };
  const folder = folderOf({ 'A.JSON': saved, 'more/b.json': [{ ...good, name: 'b' }], ...others });
  expect(await readCases(folder)).toEqual([good, { ...good, name: 'b' }]);
});

test.each([
  [
    { ...good, checks: [{ check: 'calledTol' }] },
    'checks[0].check: There is no such check. Did you mean `calledTool`?',
  ],
  [{ ...good, checks: [{ check: 'stepsAtMost', steps: '3' }] }, 'checks[0].steps: Invalid input: expected number'],
  [{ ...good, checks: [{ check: 'textMatches', pattern: '(' }] }, 'checks[0].pattern: With its flags'],
  [{ ...good, checks: undefined, Checks: [] }, 'There is no field `Checks`. Did you mean `checks`?'],
  [{ ...good, input: undefined }, 'input: A case needs either'],
  [{ ...good, input: undefined, turns: ['a', { input: ' ' }] }, 'turns[1].input: It is empty.'],
  [
    { ...good, recorded: [{ tool: 'a', args: {}, result: 1, calls: [{ tool: 'b', args: {} }] }] },
    'recorded[0].calls[0].result: It is missing.',
  ],
  [{ ...good, approvals: [{ tool: 'a', decision: 'yes' }] }, 'approvals[0].decision: Invalid option'],
  [{ ...good, version: undefined }, 'version: It is missing.'],
  [{ ...good, version: 2, other: 1 }, 'has version 2. Upgrade'],
  [[good, good], 'case 2: name: '],
  ['{\n"name": "a"\n"input": ""}', 'line 3: It is not valid JSON: comma expected.'],
  ['{"checks": [],\n"checks": []}', 'line 2: The field "checks" is there twice.'],
  ['', 'line 1: It is not valid JSON'],
  ['['.repeat(100_000), 'nests more than 200 levels'],
  [Buffer.from('\ufeff{}', 'utf16le'), 'Save it as UTF-8.'],
])('names the file and the fault: %#', async (content, message) => {
  const error = await readCases(folderOf({ 'bad.json': content })).catch((thrown) => thrown);
  expect(error.message).toContain('bad.json');
  expect(error.message).toContain(message);
});

test('names the fault in a baseline', async () => {
  const folder = folderOf({ 'baseline.json': { version: 1, agents: { a: { c: { passed: -1, failed: 0 } } } } });
  await expect(readBaseline(join(folder, 'baseline.json'))).rejects.toThrow(
    'baseline.json: agents.a.c.passed: Too small',
  );
});
