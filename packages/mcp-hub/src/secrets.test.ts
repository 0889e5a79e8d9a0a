import { expect, test } from 'vitest';
import { secretsOf, secretsOfServer, targetOf } from './secrets.js';

test.each([
  [['--api-key', 'abc123', '--port', '80'], '--api-key [redacted] --port 80'],
  [['--key', 'abc123', '--password', 'a=b'], '--key [redacted] --password [redacted]'],
  [['--token=a+b(c)', '/srv/files'], '--token=[redacted] /srv/files'],
  [['--header', 'Authorization: Bearer abc123'], '--header Authorization: [redacted]'],
  [['--config', '{"apiKey": "a\\"bc", "team": "blue"}'], '--config {"apiKey": "[redacted]", "team": "blue"}'],
  [['Server=db;Password=hunter2;Port=1433'], 'Server=db;Password=[redacted];Port=1433'],
  [['--env=TOKEN=abc123'], '--env=TOKEN=[redacted]'],
  [['postgres://me:hunter2@db/app'], 'postgres://me:[redacted]@db/app'],
  [['https://mcp.example/s/0123456789abcdef01234/mcp?key=abc'], 'https://mcp.example/s/[redacted]/mcp?key=[redacted]'],
])('the arguments %j are shown without their secret', (args, shown) => {
  const config = { command: 'run', args };
  expect(secretsOf(config).hide(targetOf(config))).toBe(`run ${shown}`);
});

test('a secret is hidden in its encoded forms, and plain settings stay readable', () => {
  const { hide } = secretsOf({ command: 'run', env: { PASSWORD: 'a"b c', DEBUG: 'true', HOME: '/home/someone' } });
  expect(hide('a"b c, a\\"b c, a%22b%20c, true, /home/someone')).toBe(
    '[redacted], [redacted], [redacted], true, /home/someone',
  );
});

test('a token inside the JSON of a variable is hidden on its own', () => {
  const { hide } = secretsOf({ command: 'run', env: { HEADERS: '{"Authorization":"Bearer abc123"}' } });
  expect(hide('abc123 has expired')).toBe('[redacted] has expired');
});

test.each([
  [{ command: 'run', args: ['--token', 'abc123', '--root', '/srv/files'], env: { TEAM: 'team-12345678' } }, ['abc123']],
  [{ command: 'run', env: { GITHUB_PAT: 'abc123', DB: 'mysql://me:p%40ss@db' } }, ['abc123', 'p%40ss', 'p@ss']],
  [{ url: 'https://a.example/mcp?api_key=abc123&team=12345678', oauth: { clientSecret: 'def' } }, ['abc123', 'def']],
  [
    { url: 'https://a.example', headers: { Authorization: 'Bearer abc123', Team: '12345678' } },
    ['Bearer abc123', 'abc123'],
  ],
])('the credentials of %j are told from its other settings', (config, secrets) => {
  expect(secretsOfServer(config)).toEqual(secrets);
});
