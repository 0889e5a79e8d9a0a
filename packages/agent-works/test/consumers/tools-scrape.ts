import assert from 'node:assert/strict';
import { scrapeTools } from '@x/tools-scrape';
import { call } from './call.js';
import { serve } from './serve.js';

const url = await serve('text/html', '<h1>Light rain</h1>');
const tools = scrapeTools({ allowAddresses: ['127.0.0.1'], intervalMs: 0 });
assert.match(await call({ tools }, 'web_scrape', { url }), /# Light rain/);
