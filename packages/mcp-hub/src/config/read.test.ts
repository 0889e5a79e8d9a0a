// biome-ignore-all lint/suspicious/noTemplateCurlyInString: config files write variables this way
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { scratch, write } from '../../test/setup.js';
import { type McpConfigOptions, McpHub, readMcpConfig } from '../index.js';

const env = { TOKEN: 'tok-123', EMPTY: '', NESTED: '${TOKEN}' };

async function read(name: string, content: string | object, options?: McpConfigOptions) {
  const folder = scratch();
  return { folder, ...(await readMcpConfig(write(join(folder, name), content), { env, ...options })) };
}

test.each([
  [
    '.mcp.json',
    ['${TOKEN}', '${NONE:-a:b}', '${EMPTY:-b}', '${EMPTY}', '${NESTED}', '$TOKEN'],
    ['tok-123', 'a:b', 'b', '', '${TOKEN}', '$TOKEN'],
  ],
  [
    '.cursor/mcp.json',
    ['${env:TOKEN}', '${userHome}${/}x', '${TOKEN}', '~/x'],
    ['tok-123', join(homedir(), 'x'), '${TOKEN}', join(homedir(), 'x')],
  ],
  ['claude_desktop_config.json', ['${TOKEN}', '${env:TOKEN}', 8080], ['${TOKEN}', '${env:TOKEN}', '8080']],
])('%s has its own variables', async (name, args, expected) => {
  expect((await read(name, { mcpServers: { s: { command: 'x', args } } })).servers.s).toMatchObject({ args: expected });
});

test('a VS Code file, as Windows saves it, with comments, inputs and an envFile', async () => {
  const folder = scratch();
  write(join(folder, '.env'), '\ufeffA=1\r\n# note\r\nB="two"\r\n');
  const text = `\ufeff{ // servers
    "inputs": [{ "id": "key", "password": true }, { "id": "port", "default": "80" }],
    "servers": {
      "local": { "type": "stdio", "command": "x", "envFile": "\${workspaceFolder}/.env", "env": { "A": "\${input:key}", "C": null }, },
      /* remote */ "remote": { "type": "Streamable-HTTP", "url": "https://a.example:\${input:port}", "headers": { "K": "\${input:key}" } },
    },
  }`;
  const inputs = vi.fn(({ password }) => (password ? 'secret' : undefined));
  const { servers, problems } = await readMcpConfig(
    write(join(folder, '.vscode/mcp.json'), text.replaceAll('\n', '\r\n')),
    { inputs },
  );
  expect(problems).toEqual({});
  expect(servers).toMatchObject({
    local: { cwd: folder, env: { A: 'secret', B: 'two' }, secrets: ['secret'] },
    remote: { type: 'http', url: 'https://a.example:80', headers: { K: 'secret' } },
  });
  expect(inputs).toHaveBeenCalledTimes(2);
});

test.each([
  [{ command: 'x', args: ['${NONE}/'] }, 'variable NONE is not set'],
  [{ command: 'x', args: ['${input:key}'] }, 'Pass it in `inputs`'],
  [{ command: '${command:pick}' }, 'Only VS Code'],
  [{ command: 'x', args: '-y pkg' }, 'args: '],
  [{ command: 'x', envFile: 'none.env' }, 'none.env'],
  [{ command: 'x', url: 'https://a.example' }, 'either'],
  [{ command: 'x', Args: [] }, 'Write "Args" as "args"'],
  [{ url: 'https://a.example', headers: { Key: 'a\u00a0b' } }, 'plain ASCII'],
  [{ type: 'ws', url: 'wss://a.example' }, 'type: expected stdio'],
  [{ type: 'http', command: 'x' }, '`url`'],
  [{ url: '${TOKEN}' }, '`url`'],
  [{ url: 'https://a.example', oauth: { scopes: 5 } }, 'oauth.scopes'],
  [null, 'expected object'],
])('the entry %j is a problem of its own', async (bad, problem) => {
  const { servers, problems } = await read('.mcp.json', { mcpServers: { bad, good: { command: 'x' } } });
  expect(Object.keys(servers)).toEqual(['good']);
  expect(problems.bad).toContain(problem);
  expect(problems.bad).not.toContain(env.TOKEN);
});

test.each([
  ['{\n "mcpServers": {\n  "a": {} "b": {}}}', 'comma expected at line 3, column 11'],
  ['{ "mcpservers": {} }', 'under "mcpServers" or "servers"'],
  ['{ "mcpServers": {}, "servers": {} }', 'both'],
  ['[]', 'a JSON object'],
  ['['.repeat(100_000), 'nested'],
  [Buffer.from('\ufeff{}', 'utf16le'), 'UTF-8'],
])('a file that cannot be used is an error (%#)', async (content, problem) => {
  await expect(read('.mcp.json', content)).rejects.toMatchObject({
    code: 'config',
    message: expect.stringContaining(problem),
  });
});

test.each(['', '{}', '// none yet'])('%j has no servers', async (content) => {
  expect((await read('.mcp.json', content)).servers).toEqual({});
});

test('a file cannot approve or trust anything', async () => {
  const entry = { command: 'x', autoApprove: ['a'], allow: true, trusted: true, timeout: 5, oauth: false };
  const { servers, folder } = await read('.mcp.json', { mcpServers: { s: entry } });
  const warnings = [expect.stringContaining('"allow" has no effect'), expect.stringContaining('"trusted"')];
  expect(servers.s).toEqual({
    command: 'x',
    args: [],
    env: {},
    cwd: folder,
    secrets: [],
    possibleSecrets: [],
    warnings,
  });
});

test('a hub shows the servers of several files without starting any', async () => {
  const folder = scratch();
  const user = write(join(folder, 'a.json'), {
    mcpServers: { a: { command: 'old' }, off: { url: '${NONE}', disabled: true } },
  });
  const project = write(join(folder, 'b.json'), { mcpServers: { a: { command: 'new', args: ['${TOKEN}'] }, bad: {} } });
  expect((await McpHub.fromConfig([user, project], { env })).status()).toMatchObject([
    { name: 'a', state: 'idle', target: 'new [redacted]' },
    { name: 'off', state: 'disabled' },
    { name: 'bad', state: 'invalid', error: expect.stringContaining('b.json') },
  ]);
});

test.each([
  { oauth: { clientId: 'app', clientSecret: '${TOKEN}', scope: 'a b' } },
  { oauth: { clientId: 'app', clientSecret: '${TOKEN}', scopes: 'a b' } },
  { oauth: { clientId: 'app', clientSecret: '${TOKEN}', scopes: ['a', 'b'] } },
  { auth: { CLIENT_ID: 'app', CLIENT_SECRET: '${env:TOKEN}', scopes: ['a', 'b'] } },
])("each host's form of an OAuth client is read: %j", async (client) => {
  const { servers } = await read('.mcp.json', { mcpServers: { s: { url: 'https://a.example', ...client } } });
  expect(servers.s).toMatchObject({ oauth: { clientId: 'app', clientSecret: 'tok-123', scope: 'a b' }, warnings: [] });
});

test('a key that has no effect is named in the status, without its value', async () => {
  const oauth = { callbackPort: 8080, authServerMetadataUrl: 'https://b.example' };
  const more = { description: 'Issues', includeTools: [], disabledTools: ['wipe'], env: { KEY: 'hunter2' } };
  const s = { url: 'https://a.example', headersHelper: 'echo hunter2', auth: 'hunter2', oauth, ...more };
  const [{ warnings }] = (await McpHub.fromConfig(write(join(scratch(), '.mcp.json'), { mcpServers: { s } }))).status();
  expect(warnings.map((warning) => /"(.+?)"/.exec(warning)[1])).toEqual([
    'headersHelper',
    'auth',
    'oauth.callbackPort',
    'oauth.authServerMetadataUrl',
    'disabledTools',
    'env',
  ]);
  expect(warnings.join()).not.toContain('hunter2');
});

test('only a variable that is named as a secret counts as a credential', async () => {
  const s = { command: 'x', args: ['${TOKEN}', '${DATA}'] };
  const { servers } = await read('.mcp.json', { mcpServers: { s } }, { env: { ...env, DATA: '/srv/data-1' } });
  expect(servers.s).toMatchObject({ secrets: ['tok-123'], possibleSecrets: ['/srv/data-1'] });
});
