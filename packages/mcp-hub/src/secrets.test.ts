import { expect, test } from 'vitest';
import { secretsOf, targetOf } from './secrets.js';

test.each([
  [['--api-key', 'abc123', '--port', '80'], '--api-key [redacted] --port 80'],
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
