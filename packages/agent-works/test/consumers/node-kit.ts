import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { appendLines, withLockedFile } from '@x/node-kit';

await withLockedFile('events.jsonl', async (file) => appendLines(file, '{"v":1}\n'));
assert.match(readFileSync('events.jsonl', 'utf8'), /^\{"v":1\}$/m);
