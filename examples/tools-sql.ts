// An agent that answers from an SQLite database, which it can only read.
// Offline, it prints: "rows":[["Oslo",42]]
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createAgent, textOf } from '@x/agent-base';
import { openSqlDatabase, sqlTools } from '@x/tools-sql';
import { exampleModel } from './model.js';

const directory = await mkdtemp(join(tmpdir(), 'example-'));
const database = join(directory, 'shop.db');
await writeFile(database, '');
const setup = openSqlDatabase({ database, allowWrites: true });
await setup.execute('CREATE TABLE orders (city text, total integer)');
await setup.execute("INSERT INTO orders VALUES ('Oslo', 30), ('Lima', 25), ('Oslo', 12)");

const sql = 'SELECT city, sum(total) AS sales FROM orders GROUP BY city ORDER BY sales DESC LIMIT 1';
const model = exampleModel([
  { calls: [{ name: 'sql_schema' }] },
  { calls: [{ name: 'sql_query', args: { sql } }] },
  ({ messages }) => textOf(messages.at(-1)?.content ?? []),
]);

const result = await createAgent({ model, tools: sqlTools({ database }) }).run('Which city buys the most?');
if (result.status === 'completed') console.log(result.text);
await rm(directory, { recursive: true });
