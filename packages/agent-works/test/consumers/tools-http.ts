import assert from 'node:assert/strict';
import { httpTools } from '@x/tools-http';
import { call } from './call.js';
import { serve } from './serve.js';

const url = await serve('text/plain', 'Light rain');
assert.match(await call({ tools: httpTools({ allowAddresses: ['127.0.0.1'] }) }, 'http_get', { url }), /Light rain/);
