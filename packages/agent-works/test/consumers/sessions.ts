import assert from 'node:assert/strict';
import { fileStore, readTranscript } from '@x/sessions';
import { add, call } from './call.js';

await call({ tools: [add], store: fileStore('sessions') }, 'add', { a: 19, b: 23 });
assert.match(JSON.stringify(await readTranscript(fileStore('sessions'), 'one')), /"42"/);
