import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { callTool, defineTool, textOf, toolResult } from '@x/agent-base';
import { expect, onTestFinished, test } from 'vitest';
import { maskSecrets } from './index.js';

const KEY = 'Zq7madeUpV4lue9xZq7';

function setUp(files = {}, options = {}) {
  const base = mkdtempSync(join(tmpdir(), 'mask-'));
  onTestFinished(() => rmSync(base, { recursive: true }));
  const folder = join(base, 'project');
  const put = (path, text) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  };
  for (const [path, text] of Object.entries({ 'a.txt': '', ...files })) put(path, text);
  const mask = maskSecrets({ folders: [folder], env: {}, ...options });
  const run = (execute, args = {}, more = {}) =>
    callTool(defineTool({ name: 't', description: '', input: { type: 'object' }, execute }), args, {
      use: [mask],
      ...more,
    });
  const shown = async (execute, args = {}) => (await run(execute, args)).content[0].text;
  return { folder, put, run, shown };
}

test.each([
  ['.env', `\ufeffexport API_KEY="${KEY}" # mine\r\nPORT=80\r\n`, 'API_KEY'],
  ['a/b/.env.local~', `# OLD_TOKEN=${KEY}`, 'OLD_TOKEN'],
  ['.env', `DATABASE_URL=postgres://app:${KEY}@db/app`, 'DATABASE_URL'],
  ['.env', `HOOK=https://hooks.test/${KEY}`, 'HOOK'],
  ['.npmrc', `//r.test/:_authToken=${KEY}`, '_authToken'],
  ['.netrc', `machine a login b password ${KEY}`, '.netrc'],
  ['.pgpass', `db:5432:app:me:${KEY}`, '.pgpass'],
  ['id_rsa', `-----BEGIN PRIVATE KEY-----\n${KEY}\n-----END PRIVATE KEY-----`, 'id_rsa'],
  ['secrets.yaml', `keys:\n  - ${KEY} # old\n`, 'secrets.yaml'],
  ['secrets.json', `{"keys": ["made-up", "${KEY}"]}`, 'secrets.json'],
  ['secrets.toml', `keys = [\n  '${KEY}',\n]`, 'secrets.toml'],
  ['token.json', `{"refresh_token": "${KEY}"}`, 'refresh_token'],
  ['wp-config.php', `define('DB_PASSWORD', '${KEY}');`, 'wp-config.php'],
  ['.yarnrc.yml', `npmAuthToken: ${KEY}`, 'npmAuthToken'],
  ['.docker/config.json', `{"auths":{"r":{"auth":"${KEY}"}}}`, 'auth'],
  ['.mcp.json', `{"mcpServers":{"a":{"headers":{"Authorization":"Bearer ${KEY}"}}}}`, 'Authorization'],
  ['.mcp.json', `{"mcpServers":{"a":{"args":["--token", "${KEY}"]}}}`, 'token'],
])('masks the secret of %s, %j, wherever it shows', async (path, text, name) => {
  const { shown } = setUp({ [path]: text });
  expect(await shown(() => `a ${KEY} ${btoa(KEY)}`)).toBe(`a [masked:${name}] [masked:${name}]`);
});

test('masks the environment and named values, in a value and an error too', async () => {
  const { run } = setUp({}, { env: { A_TOKEN: KEY, HOME: '/home/me' }, secrets: { word: 'mydogspot' } });
  expect((await run(() => ({ a: KEY, b: '/home/me mydogspot' }))).value).toEqual({
    a: '[masked:A_TOKEN]',
    b: '/home/me [masked:word]',
  });
  const failed = await run(() => Promise.reject(new Error(`Bad ${KEY}`)));
  expect([failed.status, failed.value.message]).toEqual(['error', 'Bad [masked:A_TOKEN]']);
  const file = await run(() => toolResult([{ type: 'file', mediaType: 'text/plain', data: btoa(`A=${KEY}\n`) }]));
  expect(textOf(file.content)).toContain('left out');
});

test('leaves ordinary settings and examples, and masks a common word only beside its name', async () => {
  const env = 'NODE_ENV=development\nURL=http://localhost:3000\nDB_PASSWORD=postgres\nTEAM=purple-monkey';
  const { shown } = setUp({ '.env': env, '.env.example': `API_KEY=${KEY}` });
  const code = `image: postgres # development, http://localhost:3000, purple-monkey, ${KEY}`;
  expect(await shown(() => code)).toBe(code);
  expect(await shown(() => `${env}\npostgres://postgres:postgres@db`)).toBe(
    `${env.replace('postgres', '[masked:DB_PASSWORD]').replace('purple-monkey', '[masked:TEAM]')}\npostgres://postgres:[masked:DB_PASSWORD]@db`,
  );
});

test('follows files that the call itself makes, changes or deletes', async () => {
  const { shown, put, folder } = setUp({ '.env': `TOKEN=${KEY}` });
  expect(await shown(() => rmSync(join(folder, '.env')) ?? KEY)).toBe('[masked:TOKEN]');
  for (const value of ['made-up-one', 'made-up-two']) {
    expect(await shown(() => put('new/deep/.env', `SECRET=${value}`) ?? value)).toBe('[masked:SECRET]');
  }
  expect(await shown(() => 'made-up-one')).toBe('[masked:SECRET]');
});

test('reads a secret file elsewhere once a call, a result or a server names it', async () => {
  const { shown } = setUp({
    '../one/.env': 'A_KEY=made-up-one',
    '../two/.env': 'B_KEY=made-up-two',
    '.mcp.json': '{"mcpServers":{"a":{"envFile":"vars"}}}',
    vars: 'C_KEY=made-up-three',
  });
  expect(await shown(() => 'made-up-one', { command: 'ls\ncat ../one/.env' })).toBe('[masked:A_KEY]');
  expect(await shown(() => '../two/.env:1:made-up-two made-up-three')).toBe(
    '../two/.env:1:[masked:B_KEY] [masked:C_KEY]',
  );
});

test("refuses to write a mark in a secret's place, also in a process that never showed it", async () => {
  const { run, put, folder } = setUp({ '.env': `TOKEN=${KEY}`, 'config.js': KEY });
  const write = ({ text }) => put('config.js', text);
  expect(await run(write, { text: 'token = "[masked:TOKEN]"' })).toMatchObject({ status: 'invalid' });
  expect(readFileSync(join(folder, 'config.js'), 'utf8')).toBe(KEY);
  expect(await run(write, { text: 'Docs on [masked:NAME]' })).toMatchObject({ status: 'ok' });
});

test('masks progress', async () => {
  const { run } = setUp({ '.env': `TOKEN=${KEY}` });
  const heard = [];
  const onEvent = (event) => event.type === 'tool-progress' && heard.push(event.progress);
  await run((_, { progress }) => void progress({ line: KEY }), {}, { onEvent });
  expect(heard).toEqual([{ line: '[masked:TOKEN]' }]);
});

test('masks a variable that an MCP configuration uses as a credential', async () => {
  const config = '{"mcpServers":{"a":{"headers":{"Authorization":"Bearer $\x7bTRACKER}"}}}}';
  const { shown } = setUp({ '.mcp.json': config }, { env: { TRACKER: 'made-up-one' } });
  expect(await shown(() => `made-up-one ${config}`)).toBe(`[masked:TRACKER] ${config}`);
});

test.each([
  ['.netrc', 'machine a login b password madeup'],
  ['.netrc', 'machine a\n  password\tmadeupletters'],
  ['.pgpass', 'db:5432:app:me:madeup\n*:*:*:*:madeups'],
  ['.env', 'AUTH_SALT=madeupsalt\nFOO=madeupandlongword\nCODE=90017733'],
  ['secrets.yml', 'stripe: madeup-plain-words'],
  ['secrets.json', '{"stripe": "madeup-plain-words"}'],
  ['.mcp.json', '{"mcpServers":{"a":{"env":{"FOO":"madeup-words"},"headers":{"X-Team":"madeup-words2"}}}}'],
  ['prod.tfvars', 'db_password = "madeup123"'],
  ['.env', Buffer.from('\ufeffTOKEN=madeup123\r\n', 'utf16le')],
])('masks the values when %s is printed whole: %j', async (path, content) => {
  const { shown } = setUp({ [path]: content });
  expect((await shown(() => String(content))).replaceAll('\0', '')).not.toMatch(/madeup|90017733/);
});

test.each(['DB_PASSWORD=madeupword', 'FOO=Madeup!word', 'FOO=madeupword1234'])(
  'masks the value of %s without its name',
  async (line) => {
    const [name, value] = line.split('=');
    expect(await setUp({ '.env': line }).shown(() => `run -p ${value} now`)).toBe(`run -p [masked:${name}] now`);
  },
);

test("leaves a password that is also the project's name, and what a configuration needs", async () => {
  const files = {
    '.env': 'DB_USER=bookshop\nDB_PASSWORD=bookshop',
    '.mcp.json': '{"mcpServers":{"a":{"command":"./start-server","url":"https://mcp.test/mcp"}}}',
    'a.tfvars': 'ami = "ami-0abc123def456a789"',
  };
  const text = `import bookshop ${files['.mcp.json']} ${files['a.tfvars']}`;
  expect(await setUp(files).shown(() => `${text} DB_PASSWORD=bookshop`)).toBe(
    `${text} DB_PASSWORD=[masked:DB_PASSWORD]`,
  );
});
