// The file, command and SQL tools through an agent, against their libraries. Set DATABASE_URL to include Postgres.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { appendFile, open, readdir, readFile, rename } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { bashTools } from '../../packages/tools-bash/dist/index.js';
import { fsTools } from '../../packages/tools-fs/dist/index.js';
import { sqlTools } from '../../packages/tools-sql/dist/index.js';
import { printHeader, timeImport, timeTool } from '../lib/tool-timing.mjs';

const library = (owner, name) => createRequire(new URL(`../../packages/${owner}/package.json`, import.meta.url))(name);
const run = promisify(execFile);
// For work that another process does, which CPU time would leave out.
const wall = { clock: 'wall' };
const root = mkdtempSync(join(tmpdir(), 'bench-'));
process.on('exit', () => rmSync(root, { recursive: true }));
const source = (lines) =>
  Array.from({ length: lines }, (_, i) => `export const value${i} = compute("${i}");\n`).join('');
const size = (text) => `${Math.round(text.length / 1000)} kB`;
const files = fsTools({ root });

async function replaceFile(path, text) {
  const file = await open(`${path}.tmp`, 'w');
  await file.writeFile(text);
  await file.datasync();
  await file.close();
  await rename(`${path}.tmp`, path);
}

function timeFileTool(name, prepare, note = '') {
  const prepared = (scale) => {
    const [path, lines] = [`${name}-${scale}`, 1000 * scale];
    const text = source(lines);
    return { tools: files, name, size: size(text), ...prepare({ path, real: join(root, path), text, lines, scale }) };
  };
  return timeTool(`\`${name}\`${note}`, prepared, name === 'search_files' ? wall : {});
}

function writeTree(real, count, depth) {
  for (let i = 0; i < count; i++) {
    const directory = depth ? join(real, `d${i % 50}`) : real;
    mkdirSync(directory, { recursive: true });
    writeFileSync(join(directory, `f${i}.ts`), depth ? source(100) + (i % 50 ? '' : '// needle\n') : '');
  }
}

printHeader();
await timeFileTool('read_file', ({ path, real, text, lines }) => {
  writeFileSync(real, text);
  const direct = async () => (await readFile(real, 'utf8')).split('\n').slice(-200).join('\n');
  return { args: { path, start_line: lines - 199 }, direct, expect: `value${lines - 1} ` };
});
for (const [name, write] of Object.entries({ write_file: replaceFile, append_file: appendFile })) {
  // No agent can avoid parsing the call's arguments once, so the second baseline does too.
  for (const parses of [false, true]) {
    const prepare = ({ path, real, text }) => {
      const args = JSON.stringify({ path, content: text });
      return { args, direct: () => write(real, parses ? JSON.parse(args).content : text), expect: '"success":true' };
    };
    await timeFileTool(name, prepare, parses ? ', baseline parses' : '');
  }
}
await timeFileTool('edit_file', ({ path, real, text }) => {
  writeFileSync(real, `${text}// end\n`);
  // The new text holds the old, so the edit can be repeated.
  const direct = async () => replaceFile(real, (await readFile(real, 'utf8')).replace('// end', '// end.'));
  return { args: { path, old_text: '// end', new_text: '// end.' }, direct, expect: '"success":true' };
});
await timeFileTool('list_files', ({ path, real, scale }) => {
  writeTree(real, 100 * scale, 0);
  const direct = () => readdir(real, { withFileTypes: true });
  return { size: `${100 * scale} entries`, args: { path }, direct, expect: 'f0.ts' };
});
await timeFileTool('search_files', ({ path, real, scale }) => {
  writeTree(real, 50 * scale, 1);
  const direct = () => run(library('tools-fs', '@vscode/ripgrep').rgPath, ['-n', 'needle', real]);
  return { size: `${50 * scale} files`, args: { path, pattern: 'needle' }, direct, expect: '// needle' };
});

await timeTool(
  '`execute_command`',
  (scale) => {
    const command = `seq ${20_000 * scale} | tr 0 o`;
    return {
      tools: bashTools({ deny: ['touch'] }),
      name: 'execute_command',
      args: { command },
      direct: () => run('bash', ['-c', command], { maxBuffer: Infinity }),
      expect: 'exit code 0',
      size: `${20_000 * scale} lines of output`,
    };
  },
  wall,
);

async function timeSql(label, database, query) {
  const tools = sqlTools({ database });
  const prepare = async (scale) => {
    const [table, rows] = [`bench_${process.pid}_${scale}`, 5000 * scale];
    await query(`CREATE TABLE ${table} AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${rows})
      SELECT i % 500 AS shop, i AS total FROM n`);
    const sql = `SELECT shop, sum(total) AS sales FROM ${table} GROUP BY shop`;
    return { tools, name: 'sql_query', args: { sql }, direct: () => query(sql), expect: ':500,', size: `${rows} rows` };
  };
  await timeTool(`\`sql_query\`, ${label}`, prepare, wall);
  for (const scale of [1, 100]) await query(`DROP TABLE bench_${process.pid}_${scale}`);

  const sql = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 10000000) SELECT i FROM n';
  const [before, started] = [process.memoryUsage.rss(), performance.now()];
  const { value } = await tools[1].execute({ sql }, {});
  const grown = ((process.memoryUsage.rss() - before) / 1e6).toFixed(1);
  return `${label}: ${value.rows.length} of 10,000,000 rows in ${(performance.now() - started).toFixed(0)} ms, ${grown} MB more memory`;
}

const sqlite = new (library('tools-sql', 'libsql'))(join(root, 'bench.db'));
const notes = [
  await timeSql('SQLite', join(root, 'bench.db'), (sql) =>
    /^SELECT/.test(sql) ? sqlite.prepare(sql).all() : sqlite.exec(sql),
  ),
];
const { DATABASE_URL } = process.env;
if (DATABASE_URL) {
  const pool = new (library('tools-sql', 'pg').Pool)({ connectionString: DATABASE_URL, allowExitOnIdle: true });
  notes.push(await timeSql('Postgres', DATABASE_URL, (sql) => pool.query(sql)));
}
console.log(`\n${notes.join('\n')}`);
for (const name of ['tools-fs', 'tools-bash', 'tools-sql']) timeImport(name);
