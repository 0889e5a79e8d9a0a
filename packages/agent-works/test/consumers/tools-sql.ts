import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { sqlTools } from '@x/tools-sql';
import { call } from './call.js';

writeFileSync('shop.db', '');
assert.match(
  await call({ tools: sqlTools({ database: 'shop.db' }) }, 'sql_query', { sql: 'SELECT 6000 + 42' }),
  /6042/,
);
