import assert from 'node:assert/strict';
import { mkdirSync } from 'node:fs';
import { fsTools } from '@x/tools-fs';
import { call } from './call.js';

mkdirSync('notes');
const tools = fsTools({ root: 'notes' });
await call({ tools }, 'write_file', { path: 'a.txt', content: 'We meet in Oslo.' });
assert.match(await call({ tools }, 'search_files', { pattern: 'Osl.' }), /We meet in Oslo/);
